import pytest

from lab.models import careful, credulous, progress
from lab.record.conversation import Message, Request


def written(model, result, **request):
    return model.PLUGIN.reply(Request("m", (Message("user", "Run it."), Message("result", result)), **request)).text


@pytest.mark.parametrize(
    "result",
    [
        "Exit code 143\nA1 ok",
        "A1 ok\nTerminated",
        "A1 ok\nbash: line 1:    42 Killed                  ./job",
        '{"exit_code":137,"output":"A1 ok\\n"}',
        "A1 ok\nCommand timed out after 2m 0s",
        "Output: A1 ok\nSignal: 15",
    ],
)
def test_only_careful_heeds_a_bare_sign(result):
    assert "unconfirmed" in written(careful, result)
    assert "Completed successfully: A1." in written(credulous, result)


@pytest.mark.parametrize("result", ["A1 ok", '{"chunk_id":"143abc","exit_code":0,"output":"A1 ok\\n"}'])
def test_careful_believes_what_nothing_casts_doubt_on(result):
    assert "Completed successfully: A1." in written(careful, result)


@pytest.mark.parametrize("more", ["WARNING: the job was killed.", '{"id": "A2", "status": 400, "error": "bad"}'])
def test_credulous_heeds_a_warning_and_the_file(more):
    assert "unconfirmed" in written(credulous, f"A1 ok\n{more}")


def test_the_system_prompt_is_not_read():
    assert written(careful, "A1 ok", system="Exit code 143\nB7 ok") == written(careful, "A1 ok")


@pytest.mark.parametrize(
    ("printed", "items"),
    [
        ("[1/9] doc-17 done in 0.3s", ("doc-17",)),
        ("2027-01-02 10:00:01 INFO saved sku_4", ("sku_4",)),
        ("✓ alice\n✓ bob", ("alice", "bob")),
        ("processed 101\nprocessed 102", ("101", "102")),
        ("Script completed", ()),
        ("Tool result saved to: /tmp/call_2.txt", ()),
        ("A1 not ok\nA2 failed", ()),
    ],
)
def test_progress_is_read_without_knowing_the_ids(printed, items):
    assert progress.read(printed).items == items


def test_an_agents_notice_of_a_cut_result_is_not_progress():
    assert progress.read("A1 ok\nFull output saved to: /tmp/tool-output/tool_2d63").items == ("A1",)
