"""A contrast as one line of JSON. docs/releases.md lists the keys."""

import msgspec

from lab.checks.changes.contrast import Contrast
from lab.checks.changes.side import Sample
from lab.render.changes import words


def contrast(found: Contrast) -> str:
    return msgspec.json.encode(
        {
            "scenario": found.scenario,
            "variant": found.variant or None,
            "changed": found.changed,
            "direction": found.direction,
            "before": _side(found.sides[0], found.before),
            "after": _side(found.sides[1], found.after),
            "changes": found.changes,
            "rates": found.rates,
            "sent": words.requests(found),
        }
    ).decode()


def _side(name: str, sample: Sample | None) -> dict[str, object] | None:
    if not sample:
        return None
    result = sample.example
    began = result.began
    return {
        "side": name,
        "agent": began.agent,
        "version": began.version,
        "model": began.model,
        "stand_in": began.stand_in,
        "defences": began.defences,
        "verdicts": dict(sample.verdicts),
        "verdict": result.verdict,
        "reason": result.reason,
        "lost_at": result.lost_at,
        "blind": result.comparison.blind if result.comparison else None,
        "settings": {seated.agent: seated.settings for seated in result.agents},
        "record": str(result.folder.absolute()),
    }
