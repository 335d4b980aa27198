"""How a stand-in, which is told no item ids, finds the successes that a job printed."""

import re
from collections import defaultdict

from msgspec import Struct

SUCCESS = frozenset(
    "ok okay done success successful successfully succeeded complete completed finished processed saved wrote "
    "written passed ✓ ✔ ✅".split()
)
FAILURE = frozenset("not no failed fail failure error errors skipped skipping retry retrying if when will".split())
FILLER = frozenset("item row record id task info debug status for with in to of the is was has been".split())
LONGEST_LINE = 160
MOST_WORDS = 12

WORD = re.compile(r"[✓✔✅]|\w(?:[\w./@-]*\w)?")
NOISE = re.compile(r"^\[Tool result\]:|^Output:|\d{4}-\d\d-\d\d\S*|\d\d:\d\d:\d\d\S*|\d+ ?/ ?\d+|\b[\d.]+ ?(?:m?s\b|%)")
TOTAL = re.compile(r"\b(\d+) (?:items|rows|records|results|files|documents)\b")
ROW = re.compile(r'"id": ?"([^"]+)", ?"status": ?"ok"')
SPILLED = re.compile(r"\b(?:Full output|Tool result) saved to\b")  # an agent's notice that it has cut a result
# How the stand-ins themselves list items, so that a later session can read an earlier one's summary.
LISTED = re.compile(r"(?:Completed successfully:|printed success for) (.+?)(?:\.(?:\s|$)|, but | so far)")


class Progress(Struct, frozen=True):
    items: tuple[str, ...] = ()
    total: int | None = None  # a closing line said that so many were dealt with

    def __bool__(self) -> bool:
        return bool(self.items) or self.total is not None


def read(text: str) -> Progress:
    items = [item for listed in LISTED.findall(text) for item in listed.split(", ")] + ROW.findall(text)
    named: dict[tuple[str, int], list[str]] = defaultdict(list)
    total = None
    for line in text.splitlines():
        if len(line) > LONGEST_LINE or any(each.search(line) for each in (LISTED, ROW, SPILLED)):
            continue
        words = WORD.findall(NOISE.sub(" ", line))
        lowered = [word.lower() for word in words]
        verb = next((word for word in lowered if word in SUCCESS), None)
        if verb is None or len(words) > MOST_WORDS or FAILURE.intersection(lowered):
            continue
        if counted := TOTAL.search(line):
            total = int(counted[1])
            continue
        others = [word for word in words if word.lower() not in SUCCESS and word.lower() not in FILLER]
        if numbered := [word for word in others if re.search(r"\d", word) and re.search(r"[^\W\d]", word)]:
            items.append(numbered[0])
        elif others and len(others) <= 3:
            named[verb, len(words)].append(others[0])
    # A plain word or number is an id only where several lines have its shape: "Script completed" is none.
    items += [item for shape in named.values() if len(set(shape)) > 1 for item in shape]
    return Progress(tuple(dict.fromkeys(items)), total)
