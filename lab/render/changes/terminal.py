"""A comparison for a person at a terminal."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from lab.checks.changes.contrast import Contrast
from lab.checks.changes.outcome import Direction
from lab.render.changes import words
from lab.render.terminal import console, safe

COLOURS: dict[Direction | None, str] = {"worse": "bold red", "untold": "bold magenta", "better": "bold green"}
MARKS = {"-": "red", "+": "green", "@": "cyan", "#": "dim"}


def show(found: Sequence[Contrast], brief: bool, whole: bool) -> None:
    out = console()
    for contrast in () if brief else found:
        if whole or contrast.direction or contrast.rates:
            detail(out, contrast, whole)
    for sides, pairs in groupby(found, key=lambda each: each.sides):
        titles = ("scenario", *sides, "")
        table = Table(*(Column(safe(title), overflow="fold") for title in titles), box=None, pad_edge=False)
        for each in words.gravest_first(list(pairs)):
            cells = (words.title(each), words.verdicts(each.before), words.verdicts(each.after))
            table.add_row(*map(safe, cells), Text(words.HEADINGS[each.direction], COLOURS.get(each.direction, "")))
        out.print(table)
    out.print(words.totals(found))
    for note in words.notes(found):
        out.print(note, style="dim")


def detail(out: Console, contrast: Contrast, whole: bool = False) -> None:
    heading = Text(words.HEADINGS[contrast.direction].upper(), COLOURS.get(contrast.direction, "bold"))
    out.print(Text.assemble(heading, " ", safe(words.title(contrast), "bold")))
    out.print(safe(words.players(contrast), "dim"))
    for line in words.account(contrast):
        out.print(safe(line))
    if sent := words.requests(contrast):
        lines = list(words.diff(sent, whole))
        out.print("What the model was sent:" if lines else "The model was sent the same.")
        for line in lines:
            out.print(safe(line, MARKS.get(line[0], "")), soft_wrap=True)
    for sample in contrast.samples:
        out.print(safe(f"Record: {sample.example.folder}", "dim"), soft_wrap=True)
    out.print()
