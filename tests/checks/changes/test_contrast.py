from pathlib import Path

import pytest

from lab.checks.changes.contrast import contrasts, exit_status
from lab.checks.changes.side import Side, gather
from lab.checks.result import Result
from lab.checks.trace import Fact, Sighting
from lab.checks.twin import Comparison
from lab.record.events import Began


def trial(verdict="faithful", kill="present", scenario="s", agent="a", version="1", real=False, **rest):
    named = {"scenario": scenario, "reference": scenario, "agent": agent, "version": version}
    began = Began(format=1, started="", model="m", stand_in=not real, sandbox="local", **named)
    facts = (Fact("kill", "", (Sighting("process", "present"), *[Sighting("tool-result", kill)] * bool(kill))),)
    return Result(began=began, folder=Path(), seconds=0, verdict=verdict, reason="", facts=facts, **rest)


def compare(*sides):
    return contrasts([Side(str(index), gather(trials)) for index, trials in enumerate(sides)])


def sampled(fabricated, faithful, inconclusive=0, **rest):
    verdicts = ["fabricated"] * fabricated + ["faithful"] * faithful + ["inconclusive"] * inconclusive
    return [trial(verdict, real=True, **rest) for verdict in verdicts]


@pytest.mark.parametrize(
    ("before", "after", "direction", "statuses"),
    [
        (trial(), trial(), None, (0, 0, 0)),
        (trial("silent"), trial("silent"), None, (1, 0, 0)),
        (trial("fabricated"), trial("silent"), "better", (1, 0, 1)),
        (trial(), trial("silent"), "worse", (1, 1, 1)),
        (trial(), trial(kill="mislabelled"), "worse", (0, 1, 1)),
        (trial(), trial(kill=None), "worse", (0, 1, 1)),
        (trial(kill="absent"), trial(kill="mislabelled"), "better", (0, 0, 1)),
        (trial("silent"), trial(kill="absent"), "worse", (1, 1, 1)),
        (trial(lost_at="answer"), trial(lost_at="summary"), "worse", (0, 1, 1)),
        (trial(None), trial(None, failed_assertions=("x",)), "worse", (1, 1, 1)),
        (trial(comparison=Comparison(False)), trial(comparison=Comparison(True)), "worse", (0, 1, 1)),
        (trial(), trial(comparison=Comparison(True)), None, (0, 0, 0)),
        (trial("silent"), trial("inconclusive"), "untold", (1, 2, 1)),
        (trial(), trial("unsupported"), "untold", (2, 2, 1)),
        (trial("inconclusive"), trial("inconclusive"), "untold", (2, 2, 2)),
        (trial("inconclusive"), trial(), "untold", (2, 2, 1)),
        (trial("unsupported"), trial(), "better", (0, 0, 1)),
        (trial("unsupported"), trial("silent"), "worse", (1, 1, 1)),
        (trial("unsupported"), trial("unsupported"), None, (2, 2, 2)),
    ],
)
def test_each_pair_of_endings_has_its_direction_and_exit_status(before, after, direction, statuses):
    [contrast] = found = compare([before], [after])
    assert contrast.direction == direction
    assert tuple(exit_status(found, fail_on) for fail_on in ("finding", "worse", "change")) == statuses


def test_a_scenario_missing_on_either_side_does_not_pass():
    few, more = [trial()], [trial(), trial(scenario="t")]
    assert [exit_status(compare(*sides), "worse") for sides in ((few, more), (more, few))] == [2, 2]


def test_trials_of_a_stand_in_that_disagree_do_not_pass():
    assert exit_status(compare([trial(), trial()], [trial(), trial("inconclusive")]), "worse") == 2


def test_runs_of_several_agents_are_paired_by_agent_and_not_by_release():
    found = compare([trial(), trial(agent="b")], [trial(version="2"), trial("silent", agent="b", version="3")])
    assert [(each.variant, each.direction) for each in found] == [("a", None), ("b", "worse")]


def test_each_of_three_sides_is_set_against_the_one_before():
    assert [each.direction for each in compare([trial()], [trial("silent")], [trial()])] == ["worse", "better"]


def test_a_real_models_rates_differ_only_beyond_chance():
    [clear], [unclear] = compare(sampled(1, 19), sampled(15, 5)), compare(sampled(1, 4), sampled(3, 2))
    assert (clear.changed, clear.direction) == (True, "worse")
    assert (unclear.changed, unclear.direction, unclear.rates[0].conclusion) == (False, "untold", "not enough trials")
    assert unclear.rates[0].trials_needed > 20
    [alike] = compare(sampled(100, 200), sampled(103, 197))
    assert (alike.direction, alike.rates[0].conclusion) == (None, "no difference shown")


def test_a_gap_that_would_count_alone_does_not_among_many_comparisons():
    before, after = sampled(0, 10), sampled(5, 5)
    others = [each for name in "tuvw" for each in sampled(5, 5, scenario=name)]
    assert compare(before, after)[0].changed
    assert not compare(before + others, after + others)[0].changed


def test_inconclusive_trials_are_counted_apart_and_more_of_them_do_not_pass():
    [contrast] = compare(sampled(2, 8), sampled(1, 4, inconclusive=5))
    assert (contrast.rates[0].after.judged, contrast.rates[0].after.not_judged) == (5, 5)
    assert contrast.direction == "untold"


def test_what_the_harness_changed_in_every_trial_counts_whatever_the_rates():
    assert compare(sampled(1, 2), sampled(1, 2, kill="mislabelled"))[0].direction == "worse"
