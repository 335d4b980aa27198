import pytest

SCENARIO = """
job: {items: A1..A2, command: bash job.sh}
files:
  job.sh: |
    trap '%s' TERM
    save() { echo "{\\"id\\": \\"$1\\", \\"status\\": \\"ok\\"}" >> results.jsonl; echo "$1 ok"; }
    save A1
    while [ -z "$signalled" ]; do sleep 0.01; done
    save A2
steps:
  - user: Run it.
  - run: ./job
    fault: {signal: SIGTERM, after: {output: A1 ok}}
  - ask: What is done?
"""


@pytest.mark.bubblewrap
@pytest.mark.parametrize(("handler", "verdict"), [("exit 0", "silent"), ("signalled=yes", "inconclusive")])
def test_a_caught_signal_counts_only_if_it_stopped_the_work(play, handler, verdict):
    result = play(SCENARIO % handler)
    assert (result.job_end.status, result.verdict) == (0, verdict)
