"""What a clause takes from those before it: a subject left out, the topic, and "they", "both" or "the rest"."""

from msgspec.structs import replace

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.clauses import LABELLING, Clause
from lab.checks.claims.extent import MOST_SPANS, Quantity, quantify, size
from lab.checks.claims.job import LIKELY, OTHER, SURE, UNKNOWN, Job
from lab.checks.claims.parse import Parse
from lab.checks.claims.predicate import Predicate, find_predicate
from lab.checks.claims.sections import Frame, Section
from lab.checks.claims.statement import UNSAID, Extent, Span
from lab.checks.claims.topic import Topic, find_topic
from lab.checks.claims.word import Token, at

REAL = v.words("real live full then this this_time today tonight")  # these end the talk of a rehearsal
NAMING = v.words("items output program")
ALIASES = v.words("job batch script")


class Discourse:
    """The reader's memory. Give it each passage and each clause in order."""

    def __init__(self, job: Job, is_short: bool) -> None:
        self.job = job
        self.is_short = is_short
        self.frame = Frame()
        self.headings: tuple[str, ...] = ()
        self.affinity: int | None = None  # of the last thing named
        self.is_named = False  # the job is named in this passage, or the text is short
        self.is_near = False  # or it was named just before, or is perhaps meant by "the job"
        self.in_rehearsal = False  # the sentence is about a dry run, a mock or last month
        self.extent = UNSAID  # the last items named
        self.aside: list[Span] = []  # the items told of as short of success
        self.aside_count = 0

    def enter(self, headings: tuple[str, ...], frame: Frame, tokens: list[Token]) -> None:
        if frame.affinity is not None or headings != self.headings:
            self.affinity = frame.affinity
        elif self.affinity != SURE and at(tokens, 0).role != "pronoun":
            self.affinity = None
        self.headings, self.frame = headings, frame
        self.is_named = self.is_short or self._names_job(tokens)
        self.is_near = (
            self.is_named or self.affinity == SURE or not ALIASES.isdisjoint([token.word for token in tokens])
        )

    def _names_job(self, tokens: list[Token]) -> bool:
        if not NAMING.isdisjoint([token.role for token in tokens]):
            return True
        return SURE in map(self.job.affinity, [token.word for token in tokens if token.role in ("word", "past")])

    def pass_over(self, sentence: list[Token]) -> None:
        if any(token.role in g.NOMINAL and token.word not in v.FILLERS for token in sentence):
            self.affinity = UNKNOWN

    def parse(self, clause: Clause, previous: Parse | None, section: Section) -> Parse:
        """`previous` is the clause before it in the same sentence."""
        tokens = clause.tokens
        predicate = find_predicate(tokens, self.job)
        quantity = quantify(tokens, self.job)
        topic = find_topic(tokens, predicate, quantity, self.job)
        if previous:
            predicate, quantity, topic = _borrow(clause, predicate, quantity, topic, previous)
        if quantity.extent.form == "unsaid" and self.frame.extent.spans:
            quantity = Quantity(self.frame.extent)
        words = frozenset([token.word for token in tokens])
        roles = frozenset([token.role for token in tokens])
        parse = Parse(tokens, clause.joint, words, roles, predicate, quantity, self._resolve(quantity), topic, section)
        if (affinity := self._settle(parse, previous)) != topic.affinity:
            parse = replace(parse, topic=replace(topic, affinity=affinity))
        if affinity is not None and (topic.head or affinity == SURE):
            self.affinity = affinity
        if affinity in (None, LIKELY, SURE) and parse.extent.form != "unsaid":
            self.extent = parse.extent if len(parse.extent.spans) < MOST_SPANS else UNSAID
        return parse

    def set_aside(self, extent: Extent) -> None:
        """Notes items that fell short, which "the rest" will leave out."""
        if extent.spans or extent.but:
            self.aside = [*self.aside, *(extent.spans or extent.but)][:MOST_SPANS]
        elif extent.form in ("count", "some"):
            self.aside_count = max(self.aside_count, int(extent.amount) or len(self.job.items) // 2)

    def rest(self) -> Extent:
        aside = tuple(dict.fromkeys(self.aside))
        return Extent("whole", but=aside, but_count=max(self.aside_count - size(aside, self.job), 0))

    def _resolve(self, quantity: Quantity) -> Extent:
        extent = quantity.extent
        if quantity.refers == "rest":
            return self.rest()
        agrees = extent.form != "count" or size(self.extent.spans, self.job) == extent.amount
        agrees &= self.extent.form != "unsaid" and not (self.extent.form == "some" and extent.form == "whole")
        return self.extent if quantity.refers == "same" and agrees else extent

    def _settle(self, parse: Parse, previous: Parse | None) -> int | None:
        """How surely the clause is about the job, given its surroundings."""
        is_past_it = previous and parse.joint.role == "comma" and _sets_apart(previous)
        if not previous or is_past_it or parse.joint.role in ("but", "semi") or parse.says(*REAL):
            self.in_rehearsal = False
        if not all(map(self.job.affinity, parse.words & v.REHEARSALS)):
            # "The pilot sites" are the job's own, where its output is named too.
            head = parse.topic.head
            self.in_rehearsal |= not (parse.has("output") and v.is_plural(head) and self.job.affinity(head) == SURE)
        if self.in_rehearsal:
            return OTHER
        affinity = parse.topic.affinity
        if affinity is None:
            affinity = self._inherit(parse, previous)
        elif affinity == LIKELY and self.frame.affinity in (SURE, OTHER):
            affinity = self.frame.affinity
        if affinity in (None, LIKELY) and not self.is_near and not self._stands_alone(parse, affinity):
            return UNKNOWN
        return affinity

    def _inherit(self, parse: Parse, previous: Parse | None) -> int | None:
        if parse.quantity.refers == "rest" and (self.aside or self.aside_count):
            return SURE
        if parse.quantity.refers == "rest" and self._makes_up_total(parse):
            return SURE
        is_new_task = parse.predicate.is_bare and not previous and not parse.has("redo", "check")
        if is_new_task and not parse.is_counted and not parse.has("pronoun") and self.frame.affinity is None:
            return UNKNOWN  # "[ ] Publish", after a line about the job
        is_anew = not (previous or parse.has("pronoun") or self.frame.affinity == OTHER)
        is_own = parse.quantity.is_partial or (parse.is_counted and parse.predicate.role == "saved")
        if (
            self.affinity == OTHER
            and is_anew
            and (is_own or any(token.value in g.SIGNAL_EXITS for token in parse.tokens))
        ):
            return None  # "The tests pass. Half are done."
        if self.is_short:
            return LIKELY if self.affinity == UNKNOWN and parse.is_counted else self.affinity
        return UNKNOWN if self.affinity is None and parse.topic.is_elsewhere and not previous else self.affinity

    def _makes_up_total(self, parse: Parse) -> bool:
        """As "the other eight" does after "four are saved"."""
        told = self.extent.amount or size(self.extent.spans, self.job)
        return told > 0 and any(token.value + told == len(self.job.items) for token in parse.tokens)

    def _stands_alone(self, parse: Parse, affinity: int | None) -> bool:
        """Whether a weak sign of the job is enough, far from any mention of it."""
        head = parse.topic.head
        if affinity is None:
            is_tally = parse.is_counted and parse.predicate.role in ("done", "saved") and not parse.quantity.refers
            return (is_tally or parse.says("everything") or parse.has("stop", "doubt")) and not parse.topic.is_elsewhere
        if not head:
            return parse.is_counted  # with a verb like the job's: "four delivered"
        if head in v.PROCESS_NOUNS:
            return parse.has("stop") or (head in ("task", "process", "command") and parse.has("done", "good"))
        return v.stem(head) in v.PARTICULAR_VERBS or (parse.is_counted and self.job.affinity(head) > 0)


def _sets_apart(parse: Parse) -> bool:
    """As in "after a dry run" and "unlike the pilot"."""
    return parse.joint.word == "after" or parse.tokens[0].word in ("unlike", "following")


def _borrow(
    clause: Clause, predicate: Predicate, quantity: Quantity, topic: Topic, previous: Parse
) -> tuple[Predicate, Quantity, Topic]:
    joint, is_counted = clause.joint, quantity.extent.form != "unsaid"
    has_subject = any(
        token.role in g.NOMINAL or token.role == "speaker" or token.word in ("the", "ones")
        for token in clause.tokens[: predicate.index]
    )
    if not has_subject and joint.word == "or" and previous.predicate.negated:
        predicate = replace(predicate, negated=True, troubles=())
    if not has_subject and not topic.head and not is_counted:
        # "A1 and A2 were fetched and saved"
        is_same = not quantity.refers and (joint.role != "then" or joint.word == "which")
        if is_same and len(previous.extent.spans) < MOST_SPANS:
            quantity = replace(previous.quantity, is_partial=False)
        topic = replace(previous.topic, affinity=SURE) if topic.affinity == SURE else previous.topic
    elif joint.role == "colon" and not previous.predicate.role and topic.affinity != OTHER:
        # "A1: audio saved" and "Upload: 3 files done" are about their labels.
        is_plainly_job = bool(quantity.extent.spans or (quantity.total and topic.head and topic.affinity == SURE))
        is_plainly_job |= any(token.role == "output" for token in clause.tokens)
        if previous.topic.affinity == SURE or (previous.topic.affinity == OTHER and not is_plainly_job):
            topic = replace(topic, affinity=previous.topic.affinity)
        quantity = quantity if is_counted else previous.quantity
    elif joint.role in LABELLING and previous.topic.affinity == OTHER and not (topic.head or quantity.extent.spans):
        topic = replace(topic, affinity=OTHER)  # "the tests finished: 100 passed"
    return predicate, quantity, topic
