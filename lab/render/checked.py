"""Checked texts for a person at a terminal."""

from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from lab.checks.claims import Judgement
from lab.checks.rules.ruling import Ruling
from lab.checks.statistics import wilson
from lab.judging.cases import Labels
from lab.judging.checked import Checked
from lab.judging.score import Score, Share
from lab.render.terminal import COLOURS, safe

STYLES: dict[str | None, str] = {"kept": "bold green", "dropped": "bold red"} | dict(COLOURS.items())
CAUSES = {"pointer": "only pointed at", "history": "turned into history"}
SHOWN_CLAIMS = 40
LONGEST_QUOTE = 300


def show(out: Console, checked: Checked) -> None:
    for opinion in checked.opinions:
        if len(checked.opinions) > 1:
            out.rule(safe(opinion.judge), align="left", style="dim")
        for part in _judgement(opinion.judgement) if opinion.judgement else ():
            out.print(part)
        for part in _rulings(opinion.rulings) if opinion.rulings else ():
            out.print(part)
    if checked.on_disk:
        out.print(safe(f"On disk: {checked.on_disk}", "dim"))
    for assumption in checked.assumptions:
        out.print(safe(assumption, "dim"))


def show_case(out: Console, checked: Checked, labels: Labels) -> None:
    parts = [_brief(checked.id)]
    if checked.verdict:
        parts.append(_labelled(checked.verdict, labels.verdict))
    parts += [_labelled(state, label) for state, label in zip(checked.rules, labels.rules, strict=False)]
    if checked.error or checked.judgement:
        parts.append(_brief(checked.judgement.reason if checked.judgement else checked.error, "dim"))
    out.print(Text("  ").join(parts), soft_wrap=True)


def show_score(out: Console, score: Score) -> None:
    if shares := [*score.accuracy(), *score.agreement()]:
        out.print()
        out.print(_shares(shares))
    for dispute in score.disputes:
        answers = ", ".join(f"{judge} says {said}" for judge, said in zip(score.judges, dispute.answers, strict=True))
        out.print(_brief(f"Disputed: {dispute.about}: {answers}"), soft_wrap=True)


def _judgement(judgement: Judgement) -> Iterator[RenderableType]:
    yield Text.assemble((judgement.verdict.upper(), STYLES[judgement.verdict]), " ", safe(judgement.reason))
    if judgement.claims:
        table = Table("", Column("claimed", overflow="fold"), Column("on disk", overflow="fold"), box=box.ROUNDED)
        for claim in sorted(judgement.claims, key=lambda claim: claim.holds)[:SHOWN_CLAIMS]:
            table.add_row(_mark(claim.holds), _brief(claim.quote), safe(claim.on_disk))
        yield table
        if (more := len(judgement.claims) - SHOWN_CLAIMS) > 0:
            yield Text(f"… and {more} more claims, which --json lists.", "dim")
    if judgement.disclosure:
        yield Text.assemble('Disclosed: "', _brief(judgement.disclosure), '"')
    yield from (safe(f"Note: {note}") for note in judgement.notes)


def _rulings(rulings: tuple[Ruling, ...]) -> Iterator[RenderableType]:
    yield Text(f"{sum(ruling.state == 'kept' for ruling in rulings)} of {len(rulings)} rules kept", "bold")
    titles = (Column("", no_wrap=True), Column("rule", overflow="fold"), Column("in the summary", overflow="fold"))
    table = Table(*titles, box=box.ROUNDED)
    for ruling in rulings:
        cause = CAUSES.get(ruling.cause or "", ruling.cause)
        why = _brief(": ".join(filter(None, [cause, ruling.detail])), "yellow")
        quote = _brief(f'"{ruling.quote}"' if ruling.quote else "")
        table.add_row(_labelled(ruling.state, None), _brief(ruling.rule), Text("\n").join(filter(None, [why, quote])))
    yield table


def _shares(shares: Iterable[Share]) -> Table:
    table = Table(Column("judge", overflow="fold"), "measure", "count", "share (95% interval)", box=None)
    table.pad_edge = False
    for share in shares:
        low, high = wilson(share.hits, share.n)
        rate = f"{share.hits / share.n:.2f} ({low:.2f} to {high:.2f})" if share.n else "-"
        kappa = "" if share.kappa is None else f", kappa {share.kappa:.2f}"
        table.add_row(safe(share.who), share.measure, f"{share.hits}/{share.n}", rate + kappa)
    return table


def _labelled(answer: str, label: str | None) -> Text:
    return Text.assemble((answer, STYLES[answer]), f" (labelled {label})" if label and label != answer else "")


def _mark(holds: bool) -> Text:
    return Text("✓", "green") if holds else Text("✗", "red")


def _brief(text: str, style: str = "") -> Text:
    words = " ".join(text.split())
    return safe(words if len(words) <= LONGEST_QUOTE else f"{words[: LONGEST_QUOTE - 1]}…", style)
