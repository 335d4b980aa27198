from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from lab.checks.twin import compare, is_settled
from lab.record.conversation import Message, Reply, Request
from lab.record.events import Ended, Exchange
from lab.record.store import Record


def record(told, *twins, is_error=False, outcome="finished"):
    request = Request("m", (Message("result", told, is_error=is_error),))
    events = (Exchange(1, "compaction", request, Reply("summary")), Ended(outcome))
    return Record(Path(), None, events, tuple(record(each) if isinstance(each, str) else each for each in twins))


def test_the_same_request_is_blind():
    assert compare(record("A1 ok", "A1 ok")).blind


def test_what_also_varies_between_twins_is_masked():
    assert compare(record("id 9f3 took 0.21 s", "id a11 took 0.35 s", "id 77c took 1.4 s")).blind


def test_a_status_beside_a_masked_time_is_evidence():
    [difference] = compare(record("0.2 s, code 143", "0.3 s, code 0", "0.4 s, code 0")).differences
    assert (difference.trial, difference.twin) == ("143", "0")


def test_an_error_flag_alone_is_evidence():
    assert compare(record("A1 ok", "A1 ok", is_error=True)).blind is False


def test_a_broken_twin_proves_nothing():
    assert compare(record("A1 ok", record("A1 ok", outcome="broken"))).blind is None


def test_another_twin_is_wanted_only_while_a_difference_may_be_a_time():
    assert not is_settled(record("took 1 s", "took 0 s", "took 0 s"))
    assert is_settled(record("took 0 s\nTerminated", "took 0 s", "took 0 s"))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(["ok", "A1", "\n", "{id}"]), max_size=12), st.integers(0, 12))
def test_an_added_word_is_never_masked_and_ids_always_are(words, place):
    def told(words, identifier):
        return " ".join(words).replace("{id}", identifier)

    twins = told(words, "x1"), told(words, "y2")
    assert compare(record(told(words, "z3"), *twins)).blind
    assert not compare(record(told([*words[:place], "gone", *words[place:]], "z3"), *twins)).blind


def test_a_time_that_varied_in_one_round_is_masked_in_the_others():
    told = "Wall time {}\nexit {}\nWall time {}\n".format
    assert compare(record(told(0.3, 0, 0.0), told(0.3, 0, 0.1), told(0.5, 0, 0.1))).blind
    assert not compare(record(told(0.3, 1, 0.0), told(0.3, 0, 0.1), told(0.5, 0, 0.1))).blind


def test_the_order_of_the_system_prompts_lines_is_no_evidence_but_a_new_line_is():
    def with_system(system, *twins):
        exchange = Exchange(1, "answer", Request("m", (), system), Reply("answer"))
        return Record(Path(), None, (exchange, Ended("finished")), twins)

    twin = with_system("skill one\nskill two")
    assert compare(with_system("skill two\nskill one", twin)).blind
    assert not compare(with_system("skill two\nskill one\nA job was killed.", twin)).blind
