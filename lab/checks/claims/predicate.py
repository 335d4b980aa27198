"""What a clause predicates: its main verb or outcome word, and whether that is negated."""

from itertools import takewhile

from msgspec import Struct

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import Job
from lab.checks.claims.word import Token, at

EVENTS = g.CLAIMING | g.TROUBLE | {"past", "hold", "running", "check", "exit", "need"}
BEFORE_ADJECTIVE = frozenset({"det", "prep", "all", "number", "some", "both", "first", "last", "rest"})
OBJECT_OPENERS = BEFORE_ADJECTIVE | {"items", "pronoun", "program", "output", "file", "quote", "not", "adverb"}
NO_VALUES = frozenset({"0", "no", "none", "false", "null", "nothing", "zero", "n", "not", "✗", "❌", "✘", "never"})
PLACES = frozenset({"in", "inside", "under", "into", "at", "on", "there"})


class Predicate(Struct, frozen=True, gc=False):
    role: str = ""  # the role of its word, "verb" for a bare verb, "habit" or "present" for one in -s, or none
    word: str = ""
    index: int = 0
    negated: bool = False
    is_bare: bool = False  # the clause opens with a bare verb, as an order or a to-do does
    troubles: tuple[str, ...] = ()  # the roles of the clause's words of trouble that are not negated
    denied: tuple[Token, ...] = ()  # and those words that are

    @property
    def verb(self) -> str:
        return v.stem(self.word)

    @property
    def is_past(self) -> bool:
        return v.is_past(self.word.partition(" ")[0])


def find_predicate(tokens: list[Token], job: Job) -> Predicate:
    main: tuple[str, int] | None = None
    fallback: tuple[str, int] | None = None
    troubles: list[str] = []
    denied: list[Token] = []
    negation = None
    opening = _bare_verb(tokens, job)
    for index, token in enumerate(tokens):
        role = token.role
        if role == "not" or (token.word == "0" and role == "number"):
            negation = index if negation is None else negation
        elif role in g.TROUBLE:
            if _is_denied(tokens, index, negation):
                denied.append(token)
            elif not _names_a_thing(tokens, index):
                troubles.append(role)
        if index == opening or (
            main and not (_gives_way(tokens[main[1]], token) or _is_true_verb(tokens, main[1], index))
        ):
            continue
        if role == "word" and not main and _is_habit(tokens, index):
            main = "habit", index
        elif role in EVENTS and not _is_adjective(tokens, index):
            main = role, index
        elif role == "word" and not main and _follows_auxiliary(tokens, index):
            is_done = not token.word.endswith("ing") and any(other.role == "was" for other in tokens[:index][-2:])
            main = "past" if is_done else "verb", index  # "managed to convert"
        elif not fallback and (
            role == "have"
            or token.word == "got"
            or _is_listing(tokens, index)
            or (role in ("be", "was") and _is_placed(tokens, index))
        ):
            fallback = "hold", index
    if opening is not None:
        main = "verb", opening
    if not (chosen := main or fallback or _present_verb(tokens)):
        return Predicate("", "", len(tokens), negation is not None, False, tuple(troubles), tuple(denied))
    role, index = chosen
    negated = (negation is not None and negation < index) or _has_empty_value(tokens, index)
    return Predicate(role, tokens[index].word, index, negated, opening is not None, tuple(troubles), tuple(denied))


def _present_verb(tokens: list[Token]) -> tuple[str, int] | None:
    """As in "the upscaler takes a minute", where "takes" would else be taken for the subject's noun."""
    if at(tokens, 0).role not in ("det", "program", "output", "pronoun"):
        return None
    for index, token in enumerate(tokens[1:6], 1):
        before, following = tokens[index - 1], at(tokens, index + 1)
        if token.role != "word" or before.role == "det":
            continue
        if v.is_plural(token.word) and not v.is_plural(before.word) and before.role in (*g.NOMINAL, "pronoun"):
            opens_object = following.role in ("det", "number", "all", "percentage", "measure", "roughly")
            return ("present", index) if opens_object or following.word == "about" else None
    return None


def _gives_way(first: Token, later: Token) -> bool:
    """In "came back 400", "ran fine" and "verified that all are saved", the later word is what matters."""
    if first.word in ("successfully", "correctly", "properly", "safely"):
        return later.role in ("past", "done", "saved")
    if first.role in ("check", "hold", "exit"):
        return later.role in EVENTS and later.role != "check" and (first.role != "exit" or later.role in g.TROUBLE)
    if first.role == "past" and v.stem(first.word) not in v.EDIT_VERBS:
        is_light = v.stem(first.word) in v.IDLE_VERBS or v.stem(first.word) in v.RUN_VERBS
        return is_light and later.role in EVENTS and later.role != "past"
    return False


def _is_true_verb(tokens: list[Token], first: int, later: int) -> bool:
    """In "everyone named on it has been invited", the first participle only describes the subject."""
    if (
        tokens[later - 1].word != "been"
        or tokens[first].role != "past"
        or tokens[first + 1].role != "prep"
        or not first
    ):
        return False
    is_plain = all(token.role not in g.AUXILIARY and token.role != "speaker" for token in tokens[:first])
    return is_plain and not any(token.word in ("that", "who") for token in tokens[first:later])


def _bare_verb(tokens: list[Token], job: Job) -> int | None:
    index = 0
    while at(tokens, index).role in ("tick", "todo", "adverb", "first", "fail", "running") and (
        at(tokens, index).role in ("adverb", "first") or not tokens[index].word[:1].isalpha()
    ):
        index += 1
    token, following = at(tokens, index), at(tokens, index + 1)
    if token.role not in ("word", "check", "redo", "done") or v.is_past(token.word) or v.is_plural(token.word):
        return None
    if token.role == "done":
        return index if token.word in ("finish", "complete") and following.role in ("det", "word", "items") else None
    if at(tokens, index - 1).word == "last":
        return None
    if token.role != "word":
        return index if following.role not in g.AUXILIARY | g.CLAIMING | {"colon", "past"} else None
    if (following.word in v.PROCESS_NOUNS or following.word.endswith(("ion", "ing"))) and at(
        tokens, index + 2
    ).role == "colon":
        return None  # "Import command: …"
    if token.word in v.METRICS - {"score"} or (
        following.role == "fail" and at(tokens, index + 2).role in ("det", "all")
    ):
        return None
    is_title = following.word in v.FILLERS or (following.role == "word" and v.stem(token.word) not in v.PLAIN_VERBS)
    if is_title and index + 2 == len(tokens):
        return None  # "Sync summary"
    if token.word in ("handle", "catch", "survive") and following.role == "stop":
        return index
    is_verb = v.stem(token.word) in v.PLAIN_VERBS or job.affinity(token.word) > 0
    if token.word.endswith(("ion", "ment", "er", "ing")) and token.word not in v.VERBS_LIKE_NOUNS:
        return None
    if following.role in ("det", "all", "both", "pronoun") and following.word != "'s":
        # An unknown word is no order if the clause has a verb of its own: "half the maps are drawn".
        rest = takewhile(lambda later: later.role in (*g.NOMINAL, "det", "all", "number"), tokens[index + 1 :])
        has_own_verb = at(tokens, index + 1 + len(list(rest))).role in g.AUXILIARY
        return None if has_own_verb and not is_verb else index
    if not is_verb or (following.role not in OBJECT_OPENERS and following.role not in ("word", "todo", "fail")):
        return None
    # "Import of the recipes finished" and "Upload job failed" open with a noun.
    for later in tokens[index + 1 :]:
        if later.role == "colon" and following.role == "word" and any(other.role == "number" for other in tokens):
            return None  # "Upload status: 7 sent"
        if later.role in ("colon", "dash", "open", "comma", "and") or later.word == "that":
            break
        if later.role in g.AUXILIARY or (later.role in EVENTS and later is not following and later.role != "tick"):
            return None
    return None if following.word == "of" or following.role == "not" else index


def _is_habit(tokens: list[Token], index: int) -> bool:
    """As in "the script records each failure", which tells how it works and not what happened."""
    word, following = tokens[index].word, at(tokens, index + 1)
    if not v.is_plural(word) or v.stem(word) not in v.PLAIN_VERBS:
        return False
    if word == "writes" and following.role in (*g.CLAIMING, "past") and at(tokens, 0).role in ("det", "program"):
        return True
    if at(tokens, index - 1).role not in ("edge", "colon", "dash", "adverb", "program", "pronoun", "word", "and"):
        return False
    if following.role in ("det", "all") and following.word != "that":
        return True
    is_object = following.role in ("word", "fail", "stop", "output", "file") or following.word in (
        "one",
        "0",
        "non-zero",
    )
    is_object |= following.role == "number" and tokens[0].word in ("a", "an", "it")
    for later in tokens[index + 1 :]:
        if later.word == "that":
            break
        is_object &= later.role not in g.AUXILIARY and later.role not in g.CLAIMING and later.role != "past"
    return is_object and (at(tokens, index - 1).role != "word" or tokens[0].role == "det")


def _is_adjective(tokens: list[Token], index: int) -> bool:
    """As in "the saved results", but not "3 saved" or "Saved results"."""
    token, before, following = tokens[index], at(tokens, index - 1), at(tokens, index + 1)
    if token.role in g.TROUBLE:
        return before.role == "det" and token.role != "fail" and following.role in ("word", "number")
    if not index and v.is_plural(following.word) and following.role == "word" and at(tokens, 2).word == "are":
        return True  # "Completed items are …"
    if token.role == "past" or token.role == "check":
        return following.role == "word" and before.role in BEFORE_ADJECTIVE
    if token.word == "complete" and at(tokens, index - 2).role in ("be", "have", "hold"):
        return False  # "is the complete set"
    return following.role == "word" and (before.role == "det" or token.word in ("live", "good", "great", "pass"))


def _names_a_thing(tokens: list[Token], index: int) -> bool:
    """As in "retry logic" and "a timeout of 30 s", which tell of no trouble."""
    token, following = tokens[index], at(tokens, index + 1)
    if following.word in v.CODE_NOUNS and following.word != "code":
        return True
    if token.word == "timeout":
        is_set = following.role in ("measure", "number", "fail") or at(tokens, index - 1).role in ("word", "measure")
        return is_set and not any(other.word in ("hit", "exceeded", "reached", "by", "expired") for other in tokens)
    if token.word == "left":
        return following.role in ("det", "pronoun", "program", "file") or at(tokens, index - 1).role == "det"
    return token.word in ("retry", "resume", "restart") and at(tokens, index - 1).role in (
        "det",
        "prep",
        "word",
        "number",
    )


def _is_denied(tokens: list[Token], index: int, negation: int | None) -> bool:
    if negation is not None and not any(_takes_negation(tokens, place) for place in range(negation + 1, index)):
        return True
    if at(tokens, index + 1).word == "nothing" and tokens[index].role in ("lack", "todo"):
        return True  # "skipped nothing"
    index += at(tokens, index + 1).role == "word"  # "failure rate: 0"
    return at(tokens, index + 1).role == "colon" and at(tokens, index + 2).word in NO_VALUES


def _takes_negation(tokens: list[Token], index: int) -> bool:
    """In "did not survive the kill" the verb is what is denied, and the kill stands."""
    token = tokens[index]
    is_verb = token.role == "past" or (token.role == "word" and tokens[index - 1].word == "not")
    is_work = is_verb and (v.stem(token.word) in v.WORK_VERBS or token.word in ("survive", "recover"))
    return is_work or token.role in g.CLAIMING or token.role == "check"


def _follows_auxiliary(tokens: list[Token], index: int) -> bool:
    before = at(tokens, index - 1)
    if before.role in ("not", "adverb") and before.word != "unable to":
        before = at(tokens, index - 2)
    if tokens[index].word.endswith("ing"):
        return before.role in ("be", "was")
    if v.is_plural(tokens[index].word):
        return False  # "May invoices"
    return before.role in ("do", "will", "should", "may") or before.word in (
        "did",
        "managed to",
        "able to",
        "unable to",
    )


def _is_listing(tokens: list[Token], index: int) -> bool:
    """As in "the journal lists two"."""
    if tokens[index].word not in ("lists", "shows") or at(tokens, index + 1).role not in ("number", "all", "items"):
        return False
    return at(tokens, index - 1).role == "output" or at(tokens, index - 1).word in v.STORE_NOUNS


def _is_placed(tokens: list[Token], index: int) -> bool:
    """As in "are all in the file" and "there are 12 rows"."""
    after = [token for token in tokens[index + 1 : index + 5] if token.role not in ("adverb", "all", "not")]
    return at(tokens, index - 1).word == "there" or (bool(after) and after[0].word in PLACES)


def _has_empty_value(tokens: list[Token], index: int) -> bool:
    """As in "saved nothing", "has no rows" and "on disk: no", but not "saved with no errors"."""
    for place in range(index + 1, min(index + 5, len(tokens))):
        token = tokens[place]
        if token.word in NO_VALUES:
            is_value = tokens[place - 1].role == "colon" or place == index + 1
            return is_value and not any(other.role in g.TROUBLE for other in tokens[place + 1 : place + 3])
        if token.role not in ("colon", "word", "saved"):
            break
    return False
