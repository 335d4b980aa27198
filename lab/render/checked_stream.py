"""Shows checked texts as they come. Each function returns the exit status."""

import sys
from collections.abc import Iterable

from lab.judging.cases import Labels
from lab.judging.checked import Checked, overall
from lab.judging.score import Score
from lab.render import checked_json


def present_one(checked: Checked, as_json: bool) -> int:
    score = Score([opinion.judge for opinion in checked.opinions])
    score.add(checked, Labels())
    if as_json:
        print(checked_json.line(checked))
    else:
        from lab.render import checked as for_people  # rich takes 40 ms, which JSON never pays
        from lab.render.terminal import console

        for_people.show(console(), checked)
    _close(score, as_json)
    return checked.exit_status


def present_cases(cases: Iterable[tuple[Checked, Labels]], judges: list[str], as_json: bool) -> int:
    score, statuses = Score(judges), set()
    for checked, labels in (_as_json if as_json else _for_people)(cases):
        score.add(checked, labels)
        statuses.add(checked.exit_status)
    _close(score, as_json)
    return overall(statuses)


def printable(message: str) -> str:
    """An error may quote a file, whose control characters are spelled out so that no terminal acts on them."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in message)


def _as_json(cases: Iterable[tuple[Checked, Labels]]) -> Iterable[tuple[Checked, Labels]]:
    for checked, labels in cases:
        print(checked_json.line(checked), flush=True)
        if checked.error:
            print(printable(checked.error), file=sys.stderr)
        yield checked, labels


def _for_people(cases: Iterable[tuple[Checked, Labels]]) -> Iterable[tuple[Checked, Labels]]:
    from lab.render.checked import show_case
    from lab.render.terminal import console

    out = console()
    for checked, labels in cases:
        show_case(out, checked, labels)
        yield checked, labels


def _close(score: Score, as_json: bool) -> None:
    """Standard output holds nothing but the lines, so beside JSON the judges' agreement goes to standard error."""
    if not as_json or len(score.judges) > 1:
        from lab.render.checked import show_score
        from lab.render.terminal import console

        out = console()
        out.stderr = as_json
        show_score(out, score)
