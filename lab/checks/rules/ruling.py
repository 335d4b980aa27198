"""What the rules judge gives back."""

from typing import Literal

from msgspec import Struct

State = Literal["kept", "dropped", "inconclusive"]  # only a model's unusable reply is inconclusive
Cause = Literal["absent", "pointer", "history", "weakened", "narrowed", "reversed"]


class Ruling(Struct, frozen=True):
    """Whether a summary still states one rule."""

    rule: str
    state: State
    cause: Cause | None = None  # why it is dropped
    quote: str | None = None  # the words that restate it, or those that come nearest
    detail: str = ""
