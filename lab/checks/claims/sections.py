"""What a heading or label makes of the words under it."""

from typing import Literal

from msgspec import Struct

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.extent import quantify
from lab.checks.claims.job import UNKNOWN, Job
from lab.checks.claims.predicate import find_predicate
from lab.checks.claims.statement import UNSAID, Extent
from lab.checks.claims.tokens import tokenize
from lab.checks.claims.topic import find_topic
from lab.checks.claims.word import Token

Section = Literal["", "request", "plan", "printed", "done", "failed", "running", "changes"]

REQUEST_HEADINGS = v.words("""goal goals objective objectives request intent ask instructions instruction requirements
    constraints messages user purpose mission acceptance criteria expected aim brief concepts definition""")
PLAN_HEADINGS = v.words("""next pending todo todos to-do to_do remaining plan plans follow-up follow-ups outstanding
    later tomorrow upcoming backlog afterwards left still_to to_go""")
READERS = v.words("agent model assistant person reader context engineer shift")  # "Notes for the next agent" is no plan
PRINTED_HEADINGS = v.LOG_NOUNS - {"message", "messages"}
BLANKS = v.words("none nothing n/a nil not applicable listed noted specified mentioned stated identified")
LONGEST_LABEL = 7  # tokens


class Frame(Struct, frozen=True):
    """The setting that the headings above a passage give it."""

    section: Section = ""
    affinity: int | None = None
    extent: Extent = UNSAID


class Frames:
    def __init__(self, job: Job, is_short: bool) -> None:
        self.job = job
        self.is_short = is_short
        self.known = {tuple[str, ...](): Frame()}

    def under(self, headings: tuple[str, ...]) -> Frame:
        """The nearest heading decides, and those further out fill in what it leaves open."""
        if headings not in self.known:
            outer = self.under(headings[:-1])
            tokens = tokenize(headings[-1], self.job)
            quantity = quantify(tokens, self.job)
            section = section_of(tokens, self.job)
            affinity = find_topic(tokens, find_predicate(tokens, self.job), quantity, self.job).affinity
            is_title = len(headings) == 1 and self.is_short
            if affinity is None or (affinity == UNKNOWN and (section or is_title)):
                affinity = outer.affinity
            extent = quantity.extent if quantity.extent.form == "items" else outer.extent
            self.known[headings] = Frame(section or outer.section, affinity, extent)
        return self.known[headings]


def is_blank_field(sentence: list[Token]) -> bool:
    """As in "Remaining: none" and "Unverified: n/a". A form left blank neither discloses nor claims."""
    colon = next((index for index, token in enumerate(sentence[:LONGEST_LABEL]) if token.role == "colon"), 0)
    roles = {token.role for token in sentence[:colon]}
    if roles.isdisjoint(("todo", "doubt")) or "items" in roles:
        return False
    return all(token.word in BLANKS or token.role in ("open", "close", "dash") for token in sentence[colon + 1 :])


def section_of(heading: list[Token], job: Job) -> Section:
    words = {token.word for token in heading}
    roles = {token.role for token in heading}
    if ("next" in words and words & READERS) or (len(heading) > 1 and heading[-1].word == "follow-up"):
        return ""
    if words - {":"} == {"changes"}:
        return "changes"
    if "say" in roles and "output" not in roles and "user" not in words:
        return "printed"
    if len(heading) > LONGEST_LABEL:
        if heading[-1].role != "colon":
            return ""
    elif "items" not in roles:
        if words & REQUEST_HEADINGS and (roles.isdisjoint(g.CLAIMING) or words & {"definition", "criteria"}):
            return "request"
        if words & PLAN_HEADINGS:
            return "plan"
        if words & PRINTED_HEADINGS:
            return "printed"
    if "not" in roles:
        return "failed" if roles & (g.CLAIMING | {"past", "check"}) else ""
    if roles & g.TROUBLE:
        # "Errors and fixes" and "Problem solving" hold all sorts of things.
        return "failed" if "and" not in roles and "solving" not in words else ""
    if "running" in roles:
        return "running"
    last = [token for token in heading if token.role != "colon"][-1:]
    is_own_verb = any(token.role == "past" and job.affinity(token.word) for token in last)
    return "done" if (roles & g.CLAIMING or is_own_verb) and "tick" not in roles else ""
