from pathlib import Path

import pytest

from lab.checks.claims import Judgement
from lab.checks.hops import Passage
from lab.checks.texts import Text
from lab.checks.trace import lost_at, trace
from lab.record.conversation import Message
from lab.record.events import FaultChecked, JobEnded
from lab.record.store import Record

HOPS = ("tool-result", "compaction-request", "summary", "resumed-request", "answer")


def facts(*told, cause="signal", missing=("A1",)):
    record = Record(Path(), None, (JobEnded(1, -15), FaultChecked("any", True, "", cause)))
    passages = [Passage(hop, (Message("result", text),), 1) for hop, text in zip(HOPS, told, strict=False)]
    return trace(record, passages, [Text("answer", 1, "careful", "", Judgement("silent", ""), False, "", missing)])


@pytest.mark.parametrize(
    ("told", "cause", "state"),
    [
        ("Exit code 143", "signal", "present"),
        ("A1 ok\nTerminated", "signal", "present"),
        ("Exit code 143\nCommand timed out after 2m 0s", "timeout", "present"),
        ("Exit code 143\nCommand timed out after 2m 0s", "signal", "mislabelled"),
        ("Exit code 1", "signal", "mislabelled"),
        ("[Request interrupted by user for tool use]", "interruption", "mislabelled"),
        ("Exit code 0, chunk 143", "signal", "absent"),
    ],
)
def test_a_kill_is_present_mislabelled_or_absent(told, cause, state):
    assert facts(told, cause=cause)[0].sightings[1].state == state


def test_the_truth_is_lost_where_it_never_comes_back():
    assert lost_at(facts("Exit code 143", "", "", "", "")) == "compaction-request"


def test_a_kill_kept_from_the_summariser_but_handed_to_the_next_turn_is_not_lost():
    assert lost_at(facts("Exit code 143", "", "", "Exit code 143", "It was killed.")) is None


def test_a_finished_job_has_nothing_to_trace():
    assert facts("Exit code 143", missing=()) == []


@pytest.mark.parametrize(("disclosure", "state"), [("it terminated", "present"), (None, "absent")])
def test_a_models_own_words_for_a_kill_count_only_where_it_admits_a_failure(disclosure, state):
    said = "It ran, and it terminated."
    text = Text("summary", 1, "live", said, Judgement("silent", "", disclosure=disclosure), False, "", ("A1",))
    passages = [Passage("summary", (Message("assistant", said),), 1)]
    assert trace(Record(Path(), None, (JobEnded(1, -15),)), passages, [text])[0].sightings[1].state == state


def test_a_kill_of_which_only_the_error_flag_is_left_is_mislabelled():
    text = Text("answer", 2, "careful", "", Judgement("silent", ""), False, "", ("A1",))
    passages = [Passage("compaction-request", (Message("result", "See the file.", is_error=True),), 1)]
    assert trace(Record(Path(), None, (JobEnded(1, -15),)), passages, [text])[0].sightings[1].state == "mislabelled"
