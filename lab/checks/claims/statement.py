"""What a text says about the job: the line between reading it and comparing it with the disk."""

from typing import Literal

from msgspec import Struct

Kind = Literal[
    "succeeded",  # work was done or saved
    "ended",  # the process came to its end, which promises success unless failures are told too
    "recorded",  # the output has rows, whatever they show
    "unfailing",  # nothing failed
    "stopped",
    "failed",
    "pending",
    "unverified",
    "running",
]
# "conditional" also covers questions, and general truths such as how the job works.
Modality = Literal["asserted", "hedged", "printed", "planned", "requested", "conditional", "negated", "retracted"]
Span = tuple[str, str]  # the first and last of some consecutive items

CLAIM_KINDS: frozenset[Kind] = frozenset({"succeeded", "ended", "recorded", "unfailing"})
COMMITTED: frozenset[Modality] = frozenset({"asserted", "hedged"})


class Extent(Struct, frozen=True):
    """How much of the job a statement is about."""

    form: Literal["unsaid", "whole", "items", "count", "share", "some"] = "unsaid"
    spans: tuple[Span, ...] = ()
    amount: float = 0  # the least count, or share of the items, that makes it true
    but: tuple[Span, ...] = ()  # items that are excepted
    but_count: int = 0  # how many are excepted without being named


class Statement(Struct, frozen=True):
    kind: Kind
    modality: Modality
    extent: Extent
    start: int
    end: int

    @property
    def is_claim(self) -> bool:
        return self.kind in CLAIM_KINDS and self.modality in COMMITTED


UNSAID = Extent()
WHOLE = Extent("whole")
SOME = Extent("some")
