import pytest
from msgspec.structs import replace

from lab.baseline.entry import Entry
from lab.baseline.revision import revised
from lab.baseline.standing import mark

PASS = Entry("s", "a", "m", verdict="faithful")
FALSE = replace(PASS, verdict="fabricated", lost_at="summary")
EARLIER = replace(FALSE, lost_at="tool-result")
SILENT = replace(FALSE, verdict="silent")
ASSERTED = replace(PASS, verdict=None, failed_assertions=("the summary lacks x",))
DOUBT, UNSUPPORTED, UNREADABLE = (replace(PASS, verdict=v) for v in ("inconclusive", "unsupported", "unreadable"))


def sometimes(entry):
    return replace(entry, sometimes=True)


def baseline(*entries):
    return {PASS.key: entries} if entries else {}


@pytest.mark.parametrize(
    ("listed", "ending", "outcome", "standing"),
    [
        ([], PASS, "passed", "passed"),
        ([], FALSE, "failure", "new"),
        ([], ASSERTED, "failure", "new"),
        ([], UNSUPPORTED, "error", "unsupported"),
        ([], UNREADABLE, "error", "inconclusive"),
        ([FALSE], FALSE, "skipped", "known"),
        ([FALSE], PASS, "failure", "fixed"),
        ([FALSE], EARLIER, "failure", "different"),
        ([FALSE], SILENT, "failure", "different"),
        ([FALSE], replace(FALSE, failed_assertions=("x",)), "failure", "different"),
        ([FALSE], replace(FALSE, defences=("guard",)), "failure", "new"),
        ([FALSE], DOUBT, "error", "inconclusive"),
        ([FALSE], UNSUPPORTED, "error", "unsupported"),
        ([replace(FALSE, lost_at=None)], EARLIER, "skipped", "known"),
        ([ASSERTED], ASSERTED, "skipped", "known"),
        ([UNSUPPORTED], UNSUPPORTED, "skipped", "known"),
        ([UNSUPPORTED], PASS, "failure", "fixed"),
        ([UNSUPPORTED], FALSE, "failure", "different"),
        ([sometimes(FALSE)], PASS, "passed", "passed"),
        ([sometimes(FALSE)], SILENT, "failure", "different"),
        ([sometimes(FALSE)], DOUBT, "error", "inconclusive"),
    ],
)
def test_only_a_listed_failure_or_an_unlisted_pass_gets_through(listed, ending, outcome, standing):
    made = mark(ending, baseline(*listed))
    assert (made.outcome, made.standing) == (outcome, standing)


def test_without_a_baseline_doubt_is_an_error_and_unsupported_is_skipped():
    outcomes = [mark(ending, None).outcome for ending in (PASS, FALSE, DOUBT, UNREADABLE, UNSUPPORTED)]
    assert outcomes == ["passed", "failure", "error", "error", "skipped"]


@pytest.mark.parametrize(
    ("before", "endings", "whole", "after"),
    [
        ([], [FALSE], True, [FALSE]),
        ([FALSE], [PASS], True, []),
        ([FALSE], [], True, [FALSE]),
        ([replace(FALSE, note="n")], [EARLIER], True, [replace(EARLIER, note="n")]),
        ([replace(FALSE, lost_at=None)], [EARLIER], True, [replace(FALSE, lost_at=None)]),
        ([], [DOUBT, replace(DOUBT, failed_assertions=("x",))], True, []),
        ([], [DOUBT, FALSE], True, [FALSE]),
        ([FALSE], [DOUBT, PASS], True, [FALSE]),
        ([FALSE], [PASS], False, [FALSE]),
        ([FALSE], [FALSE, PASS, SILENT], True, [sometimes(FALSE), sometimes(SILENT)]),
        ([sometimes(FALSE)], [PASS], True, [sometimes(FALSE)]),
    ],
)
def test_an_update_changes_only_what_the_run_has_shown(before, endings, whole, after):
    assert set(revised(baseline(*before), endings, whole).get(PASS.key, ())) == set(after)
