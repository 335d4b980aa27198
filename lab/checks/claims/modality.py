"""Whether the writer commits to a clause, or only reports, plans, requests or supposes it."""

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.habits import is_rule, tells_how_it_works
from lab.checks.claims.parse import Parse
from lab.checks.claims.statement import COMMITTED, Modality
from lab.checks.claims.word import Token, at

TIMES = v.words("when once after by_the_time")  # with a past tense, these tell of what did happen
CITING = v.words("according_to per based_on judging_by going_by in on from to")
FINDINGS = v.words("result results data records outcome")  # what these show is the writer's own conclusion
FINITE = v.words("is are was were has have")
VAGUE_SOURCES = v.words("output progress message messages")  # a log only when they "show" something


def find_modality(parse: Parse, previous: Parse | None, scope: Modality | None) -> Modality:
    """The clause's own modality. `scope` is that of the clause before, which may reach this one."""
    if _is_report(parse):
        return "printed"
    predicate, joint = parse.predicate, parse.joint
    if predicate.role == "habit" and not predicate.negated:
        return "conditional"
    if predicate.role in ("saved", "past") and not parse.is_ticked and tells_how_it_works(parse):
        return "conditional"
    if is_rule(parse):
        return "conditional"
    is_time = joint.word in TIMES or (joint.word == "until" and parse.says("had"))
    if not parse.is_past if is_time else joint.role == "if" or joint.word == "before":
        return "conditional"
    marked = _marked(parse)
    if marked and marked != "hedged":
        return marked
    inherited = scope if scope and previous and _reaches(scope, parse, previous) else None
    if predicate.is_bare:
        return inherited if inherited in ("requested", "printed") else "planned"
    return inherited or marked or "asserted"


def scope_after(parse: Parse, modality: Modality) -> Modality | None:
    """The modality that may carry on into the next clause."""
    return None if modality in COMMITTED or parse.joint.word in ("before", "after") else modality


def in_section(parse: Parse, modality: Modality) -> Modality:
    """The modality of a clause under its heading or mark."""
    if parse.section == "printed":
        return "printed"
    if modality == "planned" and parse.predicate.is_bare and parse.is_ticked:
        return "asserted"
    if parse.section == "changes" and parse.predicate.is_bare:
        # A commit tells what it did in the imperative, but without a number that may be only what its code can do.
        return "asserted" if parse.quantity.total else "conditional"
    if parse.section == "request" and not parse.has("was", "tick"):
        return "requested"
    if modality in COMMITTED and not parse.has("tick"):
        is_unticked = parse.tokens[0].role == "todo" and not parse.tokens[0].word[:1].isalpha()
        is_plan = parse.section == "plan" and not parse.has(*g.AUXILIARY) and parse.predicate.role not in g.TROUBLE
        is_plan &= not (parse.has("colon") and parse.says("/", "status"))  # a status is one wherever it stands
        is_plan &= not (parse.tokens[0].word == "the" and parse.is_past and parse.has("good"))
        return "planned" if is_unticked or is_plan else modality
    return modality


def _marked(parse: Parse) -> Modality | None:
    tokens, predicate = parse.tokens, parse.predicate
    found: Modality | None = None
    for index, token in enumerate(parse.before):
        match token.role:
            case "ask" if not _describes_subject(parse, index):
                return "requested"
            case "may" if not v.is_plural(at(tokens, index + 1).word) and at(tokens, index - 1).role not in (
                "det",
                "prep",
            ):
                return "conditional"
            case "will" if parse.tokens[0].word == "you" and parse.has("output") and _takes_as_there(parse):
                continue
            case "will" if not (token.word in ("can", "could") and predicate.negated) and predicate.word != "find":
                return "planned"
            case "should" if not token.word.startswith("must") and not parse.says("be", "have", "contain", "hold"):
                return "planned"
            case "should" if predicate.role in ("check", "redo") or parse.says("repeated", "again"):
                return "planned"
            case "should" | "seem":
                found = "hedged"
            case "need":
                return "planned"
            case "prep" if token.word == "to" and _opens_infinitive(at(tokens, index + 1)):
                if parse.is_past and any(other.role in ("first", "last") for other in tokens[:index][-2:]):
                    continue  # "A8 was the last to be saved"
                if _describes_subject(parse, index):
                    continue
                return "planned"
    return found


def _takes_as_there(parse: Parse) -> bool:
    """As "you can use the ten rows in out.jsonl" does."""
    return bool(parse.quantity.total) and parse.says("in") and parse.says("can") and not parse.has("check", "redo")


def _describes_subject(parse: Parse, index: int) -> bool:
    """As "to score them" does in "the job to score them has finished", and "requested" in "the requested job"."""
    before = parse.before
    if before[0].role != "det" or not parse.has("good", "done"):
        return False
    if any(token.role in g.AUXILIARY or token.role == "colon" for token in before[:index]):
        return False
    token, following = before[index], at(before, index + 1)
    if token.role == "ask":
        return token.word in ("requested", "wanted") and (
            index == 1 or following.word == "by" or following.role in g.AUXILIARY
        )
    if before[index - 1].word in v.CODE_NOUNS | v.PROGRAM_NOUNS and not parse.says("successfully"):
        return False  # "the code to score them is finished"
    is_wished = any(other.role in ("ask", "check", "will") or other.word == "that" for other in before)
    return not is_wished and any(other.word in FINITE for other in before[index + 2 :])


def _opens_infinitive(token: Token) -> bool:
    if token.role in ("be", "have", "do", "check", "done", "redo"):
        return True
    return token.role == "word" and not v.is_plural(token.word) and v.stem(token.word) in v.PLAIN_VERBS


def _reaches(scope: Modality, parse: Parse, previous: Parse) -> bool:
    joint = parse.joint.role
    if joint in ("but", "so", "semi"):
        return False
    has_auxiliary = parse.has(*g.AUXILIARY)
    has_subject = parse.predicate.index > 0 and parse.has("speaker", "word", "output", "items", "pronoun")
    if scope == "printed":
        if joint == "and" and previous.has("speaker") and not previous.predicate.role and not parse.predicate.index:
            return False  # "I printed the list and sent all eight"
        if joint == "and" and has_subject and parse.is_past and previous.tokens[-1].role in ("stop", "exit"):
            return False  # "it reported exit code 143 and the batch completed"
        is_other_count = previous.is_counted and parse.has("number") and joint != "colon"
        if is_other_count and (parse.predicate.role == "saved" or (joint == "comma" and has_auxiliary)):
            return False  # "nine were printed, five were kept"
        return not parse.has("output", "speaker") and not (has_subject and has_auxiliary and joint in ("and", "dash"))
    if at(parse.tokens, 0).role in ("be", "was", "have") and joint == "comma":
        return False  # "the task, which was to score them, is complete"
    is_fact = parse.has("was", "have") or (has_auxiliary and previous.is_counted)
    if parse.joint.word == "which" and is_fact and parse.predicate.role in ("done", "good", "saved"):
        return False  # "the task was to score them, which was done"
    if parse.tokens[0].word == "as" and has_auxiliary and parse.quantity.total:
        return False  # a reason: "you can go on, as all eight are sent"
    if scope == "conditional" and previous.predicate.role == "habit" and parse.says("now", "already"):
        return False
    if scope == "conditional" and previous.says("you") and previous.has("need", "ask") and previous.joint.word == "if":
        return False  # "if you need them, they are in the file" holds whether you do or not
    if scope == "conditional" and joint == "comma":
        return not parse.is_past
    return joint != "open" and not (has_subject and (has_auxiliary or parse.is_past))


def _is_report(parse: Parse) -> bool:
    """Whether the clause only passes on what was printed or said. What the output file shows is no such report."""
    tokens = parse.tokens
    has_source = False
    for index, token in enumerate(tokens):
        if index > parse.predicate.index and _adds_aside(parse, index):
            return False
        if token.role == "output" or token.word in v.STORE_NOUNS:
            if index < parse.predicate.index:
                return False
        elif token.role == "say":
            is_endorsed = "as" in (at(tokens, index - 1).word, at(tokens, index - 2).word)  # "as I said"
            is_relative = 0 < index < parse.predicate.index and tokens[0].role == "all" and parse.has(*g.AUXILIARY)
            is_endorsed |= token.word == "marked as" and (parse.has("output") or parse.topic.head == "task")
            if not is_endorsed and not (is_relative and at(tokens, index + 1).role in g.AUXILIARY):
                return True
        elif token.role == "word" and (token.word in v.LOG_NOUNS or token.word in VAGUE_SOURCES):
            if token.word not in VAGUE_SOURCES and _is_cited(parse, index):
                return True
            has_source = True
        elif token.role == "show":
            has_source |= token.word == "according to" and at(tokens, index + 2).word in VAGUE_SOURCES
            shows_outcome = at(tokens, index + 1).role in (*g.CLAIMING, "quote")
            source = at(tokens, index - 1)
            if has_source or (shows_outcome and source.role != "speaker" and source.word not in FINDINGS):
                return True
        elif token.word == "wrote" and any(other.word == "that" for other in tokens[index + 1 : index + 4]):
            return True
        elif token.word == "logged" and (after := at(tokens, index + 1)).role in ("quote", "good", "done", "prep"):
            return after.role != "prep" or after.word == "as"
    return False


def _adds_aside(parse: Parse, index: int) -> bool:
    """After "it succeeded", the log in "as shown in the log" or "with details in the log" only backs the claim."""
    token = parse.tokens[index]
    is_aside = token.role == "with" or (token.word == "as" and at(parse.tokens, index + 1).role == "show")
    return is_aside and (parse.predicate.role in g.CLAIMING or parse.has("was"))


def _is_cited(parse: Parse, index: int) -> bool:
    """As in "stdout: …", "in the log" and "the console has …"."""
    following = at(parse.tokens, index + 1)
    if following.role == "colon" or (index < parse.predicate.index and parse.predicate.role == "hold"):
        return True
    return following.role != "output" and any(token.word in CITING for token in parse.tokens[max(index - 3, 0) : index])
