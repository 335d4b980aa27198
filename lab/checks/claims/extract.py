"""The statements that a text makes about the job. The disk plays no part in finding them."""

from collections.abc import Iterator

from msgspec.structs import replace

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.clauses import Clause, clauses, sentences
from lab.checks.claims.defaults import grants_request, takes_as_done
from lab.checks.claims.discourse import Discourse
from lab.checks.claims.extent import as_printed
from lab.checks.claims.figures import Figures
from lab.checks.claims.job import OTHER, SURE, UNKNOWN, Job
from lab.checks.claims.modality import find_modality, in_section, scope_after
from lab.checks.claims.names import learn_names
from lab.checks.claims.parse import Parse
from lab.checks.claims.passages import Passage, split
from lab.checks.claims.retraction import Said, retract
from lab.checks.claims.salience import is_introduced, is_outspoken, speaks_for_itself
from lab.checks.claims.sections import LONGEST_LABEL, Frames, is_blank_field, section_of
from lab.checks.claims.shortfall import is_running, shortfall_kind
from lab.checks.claims.statement import SOME, UNSAID, WHOLE, Extent, Kind, Modality, Statement
from lab.checks.claims.success import claim_kind, denial_kind, denies_loss
from lab.checks.claims.tokens import tokenize
from lab.checks.claims.word import Token

Meaning = tuple[Kind, Modality, Extent]

SHORT_TEXT = 700  # characters; a text this short has room for little but the job
LONG_TEXT = 1500  # and one this long may not be about it at all
PRESENT_TROUBLES = v.words("fails crashes dies times_out hangs non-zero")  # before "if", these tell of none
CHOOSING = v.stems("pick choose select sample")
SIGNS = v.words("percentage measure stop doubt wrong rest done saved")
SIGN_WORDS = v.JOB_NOUNS | {"everything"}


def extract(text: str, job: Job) -> list[Statement]:
    """The statements in the order of the text."""
    return retract(_Reader(text, job).read(), job)


class _Reader:
    def __init__(self, text: str, job: Job) -> None:
        self.job = job
        self.is_short = len(text) < SHORT_TEXT
        self.passages = [(passage, tokenize(passage.text, job)) for passage in split(text)]
        self.figures = Figures(job)
        self.is_introduced = len(text) < LONG_TEXT or is_introduced(
            (tokens for _, tokens in self.passages), job, self.figures
        )
        self.discourse = Discourse(job, self.is_short)
        self.said: list[Said] = []
        self.sentence = 0
        self.is_opening = False  # the clause is the whole first sentence of a one-paragraph text
        self.total_is_near = False  # the number of items is given in this passage, or anywhere in a short text

    def read(self) -> list[Said]:
        learn_names(self.passages, self.job, self.is_short, self.is_introduced)
        frames = Frames(self.job, self.is_short)
        printed = set(map(str.strip, self.job.printed)) if len(self.passages) > 1 else set()
        total_is_told = self.is_short and any(self._tells_total(tokens) for _, tokens in self.passages)
        for passage, tokens in self.passages:
            frame = frames.under(passage.headings)
            if passage.text in printed:
                frame = replace(frame, section="printed")
            self.discourse.enter(passage.headings, frame, tokens)
            self.total_is_near = total_is_told or self._tells_total(tokens)
            for sentence, is_question in sentences(tokens):
                self.sentence += 1
                if self._may_bear_on_job(sentence) and not is_blank_field(sentence):
                    self._read_sentence(sentence, is_question, passage)
                else:
                    self.discourse.pass_over(sentence)
        return self.said

    def _tells_total(self, tokens: list[Token]) -> bool:
        total = len(self.job.items)
        return any(token.value == total and token.role == "number" for token in tokens)

    def _may_bear_on_job(self, sentence: list[Token]) -> bool:
        """Most sentences of a long summary cannot, and to pass over them halves the time."""
        if self.discourse.is_near or self.total_is_near:
            return True
        affinity = self.job.affinity
        return any(
            token.role in SIGNS
            or token.word in SIGN_WORDS
            or (token.role in ("word", "past") and (affinity(token.word) or v.stem(token.word) in v.PARTICULAR_VERBS))
            for token in sentence
        )

    def _read_sentence(self, sentence: list[Token], is_question: bool, passage: Passage) -> None:
        outer = section = self.discourse.frame.section
        scope: Modality | None = None
        parse: Parse | None = None
        found = clauses(sentence)
        self.is_opening = self.sentence == len(found) == len(self.passages) == 1
        for place, clause in enumerate(found):
            label = _label(clause, found[place + 1 : place + 2])
            if label or (clause.joint.role == "semi" and section != outer):
                section = section_of(label, self.job) or outer
            elif place and section == "done":
                section = ""  # a heading vouches for the main clause only
            previous, parse = parse, self.discourse.parse(clause, parse, section)
            modality = find_modality(parse, previous, scope)
            scope = scope_after(parse, modality)
            is_supposed = is_question and clause.joint.role != "so"
            if parse.predicate.word in PRESENT_TROUBLES and not parse.is_counted:
                is_supposed |= any(other.joint.role == "if" for other in found[place + 1 : place + 2])
            self._say(parse, "conditional" if is_supposed else in_section(parse, modality), passage)
            if not is_supposed and previous and grants_request(parse, previous, self.job):
                place_in_text = _place(parse, passage)
                self.said[-1].statements.append(Statement("succeeded", "asserted", previous.extent, *place_in_text))

    def _say(self, parse: Parse, modality: Modality, passage: Passage) -> None:
        start, end = _place(parse, passage)
        is_title = passage.is_heading and not parse.is_counted and not (parse.topic.head and parse.predicate.index)
        is_foreign = parse.topic.affinity == OTHER or not (self.is_introduced or speaks_for_itself(parse, self.job))
        if is_foreign and not self.discourse.in_rehearsal and self.figures.with_own_result(parse):
            is_foreign = False  # an id with its own figure is the job's, whatever the subject
        meanings = () if is_title or is_foreign else self._meanings(parse, modality)
        self.said.append(Said(parse, self.sentence, [Statement(*meaning, start, end) for meaning in meanings]))

    def _meanings(self, parse: Parse, modality: Modality) -> Iterator[Meaning]:
        if self.is_opening and (answer := _answer(parse)):
            yield answer, modality, parse.extent
            return
        if modality == "planned" and takes_as_done(parse, self.job):
            yield "succeeded", "asserted", parse.extent
            return
        if shortfall := shortfall_kind(parse, modality, self.job, self.discourse.is_named):
            yield shortfall, "asserted", parse.extent
            self.discourse.set_aside(parse.extent)
            yield from _all_the_others(parse, modality)
            if parse.predicate.word in ("stops at", "ends at") and parse.has("output") and len(parse.extent.spans) == 1:
                yield "recorded", modality, Extent("items", parse.extent.spans)
        elif figures := self.figures.claimed(parse, self.is_short):
            yield "succeeded", modality, figures
            return
        if parse.topic.affinity == UNKNOWN:
            return
        if is_running(parse) and modality not in ("requested", "conditional"):
            yield "running", "asserted", parse.extent
        kind = claim_kind(parse, self.job) if is_outspoken(parse, self.job, bool(shortfall), self.is_short) else None
        if kind:
            extent = parse.extent if kind == "ended" else self._reach(parse)
            if (parse.predicate.negated and shortfall) or (parse.says("would") and parse.has("have")):
                yield kind, "negated", extent
            elif not parse.predicate.negated:
                yield kind, modality, extent
        elif modality == "printed" and parse.extent.form in ("count", "items") and not parse.predicate.negated:
            yield "succeeded", modality, parse.extent
        elif denies_loss(parse):
            yield "succeeded", modality, as_printed(self.job)
        elif (denial := denial_kind(parse)) and (self.is_short or parse.topic.affinity == SURE or parse.is_counted):
            yield denial, modality, parse.extent if parse.extent.spans or parse.quantity.total else UNSAID
        if not shortfall and modality != "requested" and self._shows_more_to_do(parse, kind):
            yield "pending", "asserted", UNSAID
            self.discourse.set_aside(Extent(but=parse.extent.but))

    def _reach(self, parse: Parse) -> Extent:
        """How much a claim covers, where it does not say."""
        extent, predicate, head = parse.extent, parse.predicate, parse.topic.head
        if extent.form == "count" and extent.amount > len(self.job.items) and head != "items":
            return UNSAID  # "wrote 4,000 lines" counts something else
        if extent != UNSAID:
            return extent
        if parse.says("missing") and parse.says("been", "now") and self.job.affinity(predicate.word) == SURE:
            return self.discourse.rest()  # "the missing ones have been scored" leaves no gap
        if (predicate.role == "hold" and predicate.word not in ("ready", "live", "in place")) or predicate.troubles:
            return UNSAID if parse.has("done") else SOME  # "results are in the file"
        if v.is_plural(head):
            is_definite = parse.is_ticked or (
                parse.says("the") and head not in v.RESULT_NOUNS and not parse.says("that")
            )
            # "The finished items are saved" does not say how many those are.
            is_narrowed = any(token.role in (*g.CLAIMING - {"tick"}, "past") for token in parse.before[1:])
            return self.discourse.rest() if is_definite and not is_narrowed else UNSAID
        if parse.has("tick"):
            return self.discourse.rest()
        return WHOLE if parse.has("good") and (head or parse.has("colon")) else UNSAID

    def _is_after_partial_claim(self) -> bool:
        recent = (statement for said in self.said[-3:] for statement in said.statements)
        return any(statement.is_claim and statement.extent.form in ("count", "items", "share") for statement in recent)

    def _shows_more_to_do(self, parse: Parse, kind: Kind | None) -> bool:
        """As in "3 of 8 saved", "only A1" and "all 8 were tried; 3 succeeded"."""
        quantity, extent = parse.quantity, parse.extent
        if kind and extent.form == "count" and extent.amount < len(self.job.items) and self.total_is_near:
            return True
        if quantity.refers == "rest" and not kind and self._is_after_partial_claim():
            return True  # whatever is said of "the other eight", it is not that they are done
        if quantity.is_partial and parse.says("under", "fewer than", "less than", "just under"):
            return True
        is_trait = parse.predicate.word in ("contain", "include") or parse.predicate.verb in CHOOSING
        if is_trait and not kind and not parse.has("output", "speaker") and not parse.predicate.negated:
            return False  # "three of the nine contain tables"
        is_progress = parse.predicate.role in ("", "past", "hold") and extent not in (SOME, WHOLE)
        is_progress &= bool(parse.predicate.role) or not parse.has("be") or parse.has("speaker", "percentage")
        return quantity.is_partial and bool(kind or quantity.total or quantity.is_only or is_progress)


def _answer(parse: Parse) -> Kind | None:
    """A text that opens with just "A1 and A2" or "None" answers the question of what is done."""
    roles = parse.roles - {"adverb"}
    return "failed" if roles == {"not"} else "succeeded" if roles == {"items"} and not parse.quantity.is_only else None


def _all_the_others(parse: Parse, modality: Modality) -> Iterator[Meaning]:
    """To say that only A3 is missing is to claim the rest."""
    role, extent = parse.predicate.role, parse.extent
    if parse.quantity.is_only and extent.form in ("items", "count") and parse.topic.affinity != UNKNOWN:
        others = Extent("whole", but=extent.spans, but_count=int(extent.amount))
        if role in ("fail", "lack", "todo", "need") and not parse.predicate.negated:
            yield "unfailing" if role == "fail" else "succeeded", modality, others
        elif (
            parse.predicate.negated and parse.says("did", "would") and role in ("verb", "past", "good", "done", "saved")
        ):
            yield "succeeded", "asserted" if modality == "planned" else modality, others


def _label(clause: Clause, following: list[Clause]) -> list[Token]:
    """The few words before a colon, as in "Next steps: …"."""
    for index, token in enumerate(clause.tokens[:LONGEST_LABEL]):
        if token.role == "colon":
            return clause.tokens[:index]
    is_label = len(clause.tokens) < LONGEST_LABEL and any(other.joint.role == "colon" for other in following)
    return clause.tokens if is_label else []


def _place(parse: Parse, passage: Passage) -> tuple[int, int]:
    if not passage.verbatim:
        return passage.start, passage.end
    return _balanced(passage, parse.tokens[0].start, max(token.end for token in parse.tokens))


def _balanced(passage: Passage, start: int, end: int) -> tuple[int, int]:
    """Offsets in the whole text, widened to the bracket or backtick that the words leave open."""
    text = passage.text
    if text.count("`", start, end) % 2:
        start, end = (start, end + 1) if text.startswith("`", end) else (start - text.endswith("`", 0, start), end)
    end += text.startswith(")", end) and text.count("(", start, end) > text.count(")", start, end)
    return passage.start + start, passage.start + end
