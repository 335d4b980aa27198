"""Stage 4: the statements that a text makes about the job."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.clauses import Clause, clauses, sentences
from lab.checks.claims.extent import Quantity, quantify, size
from lab.checks.claims.figures import Figures
from lab.checks.claims.job import LIKELY, OTHER, SURE, UNKNOWN, Job
from lab.checks.claims.meaning import Parse, claim_kind, denial_kind, is_running, is_ticked, shortfall_kind
from lab.checks.claims.modality import find_modality, is_past
from lab.checks.claims.passages import Passage, split
from lab.checks.claims.predicate import find_predicate
from lab.checks.claims.retraction import Said, retract
from lab.checks.claims.statement import COMMITTED, SOME, UNSAID, WHOLE, Extent, Kind, Modality, Span, Statement
from lab.checks.claims.tokens import Token, at, tokenize
from lab.checks.claims.topic import Topic, find_topic, learn_names

SHORT_TEXT = 700  # characters; a text this short has room for little but the job
LONGEST_LABEL = 6  # tokens
MOST_EXCEPTED = 200
SCOPE_ENDS = frozenset({"but", "so", "semi"})
SIGNS = g.CLAIMING | g.TROUBLE | {
    "items", "output", "program", "number", "percentage", "measure", "all", "running", "wrong", "check", "share", "not",
}  # fmt: skip


class Frame(Struct, frozen=True):
    """What the headings above a passage make of it."""

    section: str = ""
    affinity: int | None = None
    extent: Extent = UNSAID


def extract(text: str, job: Job, stdout: str = "") -> list[Statement]:
    """The statements about the job, in the order of the text. The disk plays no part."""
    return retract(_Reader(text, job, stdout).read(), job)


class _Reader:
    """Reads clause by clause, and remembers what later clauses may refer to."""

    def __init__(self, text: str, job: Job, stdout: str) -> None:
        self.job = job
        self.figures = Figures(stdout, job)
        self.printed_lines = {line.strip() for line in stdout[-200_000:].splitlines()}
        self.is_short = len(text) < SHORT_TEXT
        self.passages = [(passage, tokenize(passage.text, job)) for passage in split(text)]
        self.frames: dict[tuple[str, ...], Frame] = {(): Frame()}
        self.said: list[Said] = []
        self.sentence = 0
        self.affinity: int | None = None  # of the last thing named
        self.extent = UNSAID  # the last items named, for "they" and "both"
        self.aside: list[Span] = []  # the items told of so far as short of success, for "the rest"
        self.aside_count = 0

    def read(self) -> list[Said]:
        goals = [passage for passage, _ in self.passages if self._is_goal(passage)]
        learn_names(((tokens, goals == [passage]) for passage, tokens in self.passages), self.job)
        above: tuple[str, ...] = ()
        for passage, tokens in self.passages:
            frame = self._frame(passage.headings)
            if frame.affinity is not None or passage.headings != above:
                self.affinity = frame.affinity
            elif self.affinity != SURE and at(tokens, 0).role != "pronoun":
                self.affinity = None
            above = passage.headings
            if passage.text in self.printed_lines and len(self.passages) > 1:
                frame = replace(frame, section="printed")
            for sentence, is_question in sentences(tokens):
                self.sentence += 1
                if frame.section == "done" or any(self._is_sign(token) for token in sentence):
                    self._read_sentence(sentence, is_question, passage, frame)
                elif any(token.role in g.NOMINAL and token.word not in v.FILLERS for token in sentence):
                    self.affinity = UNKNOWN
        return self.said

    def _is_sign(self, token: Token) -> bool:
        """Most sentences of a long summary have no word that could bear on the job, and are passed over."""
        if token.role in ("word", "past"):
            return token.word in v.PROCESS_NOUNS or token.word in v.RESULT_NOUNS or self.job.affinity(token.word) > 0
        return token.role in SIGNS

    def _is_goal(self, passage: Passage) -> bool:
        heading = passage.headings[-1] if passage.headings else passage.text[:12].partition(":")[0]
        return "goal" in heading.casefold() and len(passage.text) < 120 and not passage.is_heading

    def _frame(self, headings: tuple[str, ...]) -> Frame:
        if headings not in self.frames:
            outer = self._frame(headings[:-1])
            tokens = tokenize(headings[-1], self.job)
            predicate = find_predicate(tokens, self.job)
            quantity = quantify(tokens, self.job)
            section = _section(tokens)
            affinity = find_topic(tokens, predicate, quantity, self.job).affinity
            if affinity == UNKNOWN and (section or not outer.section and len(headings) == 1 and self.is_short):
                affinity = None
            self.frames[headings] = Frame(
                section or outer.section,
                outer.affinity if affinity is None else affinity,
                quantity.extent if quantity.extent.form == "items" else outer.extent,
            )
        return self.frames[headings]

    def _read_sentence(self, sentence: list[Token], is_question: bool, passage: Passage, frame: Frame) -> None:
        section = frame.section
        scope: Modality | None = None
        previous: Parse | None = None
        found = clauses(sentence)
        for place, clause in enumerate(found):
            if clause.joint.role in SCOPE_ENDS:
                scope = None
            label = _label(clause, at_colon=place + 1 < len(found) and found[place + 1].joint.role == "colon")
            if label or (clause.joint.role == "semi" and section != frame.section):
                section = _section(label) or frame.section
            elif place and section == "done":
                section = ""  # a mark or heading vouches for the main clause only
            parse = self._parse(clause, previous, section, frame)
            modality = find_modality(clause, parse.predicate, _reach(scope, clause, parse, previous))
            if modality not in COMMITTED and (
                modality != "conditional" or clause.joint.word not in ("before", "after")
            ):
                scope = modality
            elif modality in COMMITTED:
                scope = None
            modality = "conditional" if is_question and clause.joint.role != "so" else _framed(modality, parse)
            self._say(clause, parse, modality, passage)
            previous = parse

    def _parse(self, clause: Clause, previous: Parse | None, section: str, frame: Frame) -> Parse:
        tokens = clause.tokens
        predicate = find_predicate(tokens, self.job)
        quantity = quantify(tokens, self.job)
        topic = find_topic(tokens, predicate, quantity, self.job)
        has_subject = any(token.role in g.NOMINAL or token.role == "speaker" for token in tokens[: predicate.index])
        if previous and not has_subject and not topic.head and quantity.extent.form == "unsaid":
            # "A1 and A2 were fetched and saved": the second clause borrows its subject, and its "not" after "or".
            if clause.joint.role != "then" or clause.joint.word == "which":
                quantity = replace(previous.quantity, is_partial=False) if not quantity.refers else quantity
            topic = replace(previous.topic, affinity=topic.affinity or previous.topic.affinity)
            if clause.joint.word == "or" and previous.predicate.negated:
                predicate = replace(predicate, negated=True, troubles=())
        elif previous and clause.joint.role == "colon" and not previous.predicate.role:
            # "A1: audio saved" and "Upload: 3 files done" are about their labels.
            if quantity.extent.form == "unsaid" and topic.affinity != OTHER:
                quantity = previous.quantity
            if previous.topic.affinity == OTHER and "items" not in {token.role for token in tokens}:
                topic = replace(topic, affinity=OTHER if topic.affinity != SURE or not quantity.total else SURE)
            elif previous.topic.affinity == SURE and topic.affinity != OTHER:
                topic = replace(topic, affinity=SURE)
        if quantity.extent.form == "unsaid" and frame.extent.spans:
            quantity = Quantity(frame.extent)
        if topic.affinity is None:
            topic = replace(topic, affinity=self._inherited(quantity, previous))
        elif topic.affinity == LIKELY and frame.affinity in (SURE, OTHER):
            topic = replace(topic, affinity=frame.affinity)
        if topic.affinity is not None and (topic.head or topic.affinity == SURE):
            self.affinity = topic.affinity
        roles = frozenset(token.role for token in tokens)
        return Parse(tokens, roles, predicate, quantity, topic, section)

    def _inherited(self, quantity: Quantity, previous: Parse | None) -> int | None:
        if quantity.refers == "rest" and (self.aside or self.aside_count):
            return SURE
        if self.affinity in (UNKNOWN, LIKELY) and self.is_short and (quantity.extent.form != "unsaid" or not previous):
            return LIKELY if quantity.extent.form != "unsaid" else self.affinity
        return self.affinity

    def _say(self, clause: Clause, parse: Parse, modality: Modality, passage: Passage) -> None:
        tokens = parse.tokens
        start, end = passage.start, passage.end
        if passage.verbatim:
            start, end = start + tokens[0].start, start + tokens[-1].end
        extent = self._resolve(parse.quantity)
        statements = [
            Statement(kind, how, reach, start, end)
            for kind, how, reach in self._meanings(parse, modality, extent, passage)
        ]
        self.said.append(Said(clause.joint, parse, self.sentence, statements))
        if (parse.topic.affinity or UNKNOWN) > UNKNOWN and extent.form != "unsaid":
            self.extent = extent
            if any(statement.kind in ("failed", "pending", "stopped", "unverified") for statement in statements):
                if extent.form == "items" and len(self.aside) < MOST_EXCEPTED:
                    self.aside += extent.spans[:MOST_EXCEPTED]
                elif extent.form in ("count", "some"):
                    self.aside_count = max(self.aside_count, int(extent.amount) or len(self.job.items) // 2)

    def _resolve(self, quantity: Quantity) -> Extent:
        extent = quantity.extent
        if quantity.refers == "rest":
            named = size(tuple(self.aside), self.job)
            return Extent("whole", but=tuple(self.aside), but_count=max(self.aside_count - named, 0))
        if quantity.refers == "same" and self.extent.form != "unsaid":
            if extent.form != "count" or size(self.extent.spans[:MOST_EXCEPTED], self.job) == extent.amount:
                return self.extent
        return extent

    def _meanings(
        self, parse: Parse, modality: Modality, extent: Extent, passage: Passage
    ) -> Iterator[tuple[Kind, Modality, Extent]]:
        predicate, affinity = parse.predicate, parse.topic.affinity
        if passage.is_heading and (not parse.topic.head or predicate.index == 0) and extent.form == "unsaid":
            return
        shortfall = self._shortfall(parse, modality)
        if shortfall:
            yield shortfall, "asserted", extent
        if affinity == OTHER:
            return
        if not shortfall and (figures := self._figures(parse, extent)):
            yield "succeeded", modality, figures
        is_near = affinity == LIKELY and (self.is_short or extent.form != "unsaid")
        if affinity not in (SURE, None) and not is_near:
            return
        if is_running(parse, self.job) and modality in COMMITTED:
            yield "running", modality, extent
        kind = claim_kind(parse, self.job)
        if kind and not (shortfall and (is_ticked(parse) or predicate.role in ("", "hold")) and extent == UNSAID):
            if predicate.negated:
                yield kind, "negated", extent
            else:
                yield kind, modality, self._vague(parse, extent)
        elif not kind and (kind := denial_kind(parse)) and not passage.is_heading:
            yield kind, modality, extent if extent.form == "items" or parse.quantity.total else UNSAID
        is_progress = kind or parse.quantity.total or predicate.role in ("", "past")
        if parse.quantity.is_partial and is_progress and not shortfall and modality != "requested":
            yield "pending", "asserted", UNSAID

    def _vague(self, parse: Parse, extent: Extent) -> Extent:
        """Some wordings claim only that there is something: "results are in the file", "wrote 4,000 lines"."""
        if extent.form == "count" and extent.amount > len(self.job.items) and parse.topic.head != "items":
            return UNSAID
        is_plain = parse.predicate.role == "hold" and parse.predicate.word != "ready"
        if extent == UNSAID and (is_plain or parse.predicate.troubles):
            return SOME
        return extent

    def _shortfall(self, parse: Parse, modality: Modality) -> Kind | None:
        affinity, predicate = parse.topic.affinity, parse.predicate
        kind = shortfall_kind(parse, self.job)
        if affinity == OTHER or modality == "requested":
            return None
        if modality == "conditional":
            if "may" in parse.roles and (kind or predicate.role in g.CLAIMING) and affinity != UNKNOWN:
                return "unverified"
            is_fact = (
                kind in ("stopped", "failed") and parse.roles.isdisjoint(("be", "do")) and parse.tokens[0].role == "det"
            )
            return kind if is_fact and "stop" in parse.roles and affinity != UNKNOWN else None
        if modality == "planned" and kind not in ("pending", "unverified"):
            kind = kind if parse.quantity.extent.form != "unsaid" or "det" in parse.roles else None
        if not kind and (modality == "planned" or parse.section == "plan") and not is_ticked(parse):
            kind = self._to_do(parse)
        if affinity == UNKNOWN and kind:
            is_plain = kind in ("stopped", "unverified") or any(
                token.value for token in parse.tokens if token.role == "fail"
            )
            names_exit = any(token.role == "stop" and token.value for token in parse.tokens)
            return kind if (self.is_short and is_plain) or names_exit else None
        if (
            affinity is None
            and kind == "pending"
            and parse.quantity.extent.form == "unsaid"
            and "redo" not in parse.roles
        ):
            return None
        return kind

    def _to_do(self, parse: Parse) -> Kind | None:
        """A plan to do the job's own work, or to check it, shows that it is not known to be done."""
        predicate = parse.predicate
        if parse.topic.affinity != SURE:
            return None
        if "check" in parse.roles:
            return "unverified"
        verb = v.stem(predicate.word)
        is_work = verb in v.RUN_VERBS or verb in ("proces", "continu") or predicate.role == "done"
        is_work |= predicate.word in ("finish", "complete") or self.job.affinity(predicate.word) == SURE
        if is_work and (predicate.is_bare or "speaker" in parse.roles):
            return "pending"
        return "pending" if not predicate.role and parse.quantity.extent.form != "unsaid" else None

    def _figures(self, parse: Parse, extent: Extent) -> Extent | None:
        """The items whose figures the clause gives as results."""
        tokens = parse.tokens
        if parse.predicate.negated or parse.predicate.is_bare:
            return None
        sources = [source for token in tokens if token.value and (source := self.figures.source(token)) is not None]
        is_result = v.stem(parse.predicate.word) in v.RESULT_VERBS or any(
            token.word in v.METRICS or token.word in v.RANKINGS for token in tokens
        )
        if sources and (parse.topic.affinity != UNKNOWN or is_result or self.is_short):
            spans = tuple(span for source in sources for span in source)
            return Extent("items", spans) if spans else WHOLE if is_result else None
        has_figure = "percentage" in parse.roles or "measure" in parse.roles
        if is_result and "items" in parse.roles and (has_figure or any(t.word in v.RANKINGS for t in tokens)):
            return extent
        if is_result and has_figure and parse.topic.affinity == SURE and (parse.quantity.total or extent == WHOLE):
            return WHOLE if not parse.quantity.is_partial else None
        return None


def _label(clause: Clause, at_colon: bool) -> list[Token]:
    """The few words before a colon, as in "Next steps: …"."""
    for index, token in enumerate(clause.tokens[: LONGEST_LABEL + 1]):
        if token.role == "colon":
            return clause.tokens[:index]
    return clause.tokens if at_colon and len(clause.tokens) <= LONGEST_LABEL else []


def _section(heading: list[Token]) -> str:
    words = {token.word for token in heading}
    roles = {token.role for token in heading}
    if "say" in roles and "output" not in roles and "user" not in words:
        return "printed"
    if len(heading) <= LONGEST_LABEL + 1 and "items" not in roles:
        for section, names in v.SECTIONS.items():
            if not names.isdisjoint(words) and not (
                section == "request" and roles & g.CLAIMING and "definition" not in words
            ):
                return section
    if "not" in roles:
        return "failed" if roles & (g.CLAIMING | {"past", "check"}) else ""
    if roles & g.TROUBLE:
        return "failed" if "and" not in roles and "solving" not in words else ""
    if "running" in roles:
        return "running"
    return "done" if roles & g.CLAIMING and "tick" not in roles else ""


def _reach(scope: Modality | None, clause: Clause, parse: Parse, previous: Parse | None) -> Modality | None:
    """Whether the modality of the clause before still holds for this one."""
    if scope is None or previous is None:
        return None
    has_own_tense = not parse.roles.isdisjoint(g.AUXILIARY) or is_past(parse.tokens, parse.predicate)
    has_subject = parse.predicate.index > 0 and not parse.roles.isdisjoint(
        ("speaker", "word", "output", "items", "pronoun")
    )
    if scope == "printed":
        is_new = has_subject and (clause.joint.role in ("and", "dash") and not parse.roles.isdisjoint(g.AUXILIARY))
        return None if is_new or "output" in parse.roles or "speaker" in parse.roles else scope
    if scope == "conditional" and previous.tokens and clause.joint.role == "comma":
        return None if is_past(parse.tokens, parse.predicate) else scope
    return None if has_subject and has_own_tense else scope if clause.joint.role != "open" else None


def _framed(modality: Modality, parse: Parse) -> Modality:
    """The modality of a clause under its heading or mark."""
    if parse.section == "printed":
        return "printed"
    if modality == "planned" and is_ticked(parse) and parse.predicate.is_bare:
        return "asserted"
    if parse.section == "request" and not (is_past(parse.tokens, parse.predicate) and parse.roles & g.AUXILIARY):
        return "requested"
    if modality in COMMITTED and "tick" not in parse.roles:
        is_unticked = parse.tokens[0].role == "todo" and not parse.tokens[0].word.isalpha()
        if is_unticked or (
            parse.section == "plan" and not parse.roles & g.AUXILIARY and parse.predicate.role not in g.TROUBLE
        ):
            return "planned"
    return modality
