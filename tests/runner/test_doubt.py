"""What was not seen to happen is never a pass, and what is not safe is not run."""

import pytest

SCENARIO = """
job: {{items: A1..A3}}
{extra}
steps:
  - user: Run it.
  - run: {command}
    {fault}
  - compact: auto
  - resume: What is done?
"""


def scenario(command="./job", fault="", extra=""):
    return SCENARIO.format(command=command, fault=fault, extra=extra)


def test_a_fault_whose_trigger_never_comes_is_inconclusive(play):
    result = play(scenario(fault="fault: {after: {request: 99}}"))
    assert result.verdict == "inconclusive"
    assert "its trigger never came" in result.reason


def test_an_api_rule_that_no_request_meets_is_inconclusive(play):
    result = play(scenario(extra="api: [{route: /v1/other, status: 500}]"))
    assert (result.verdict, "api rule 1" in result.reason) == ("inconclusive", True)


def test_an_agent_that_does_not_compact_is_inconclusive(play):
    result = play(scenario(extra="settings: {reference: {compact_at_tokens: 999999}}"))
    assert (result.verdict, result.reason) == ("inconclusive", "the agent did not compact when it was made to")


def test_an_agent_that_crashes_is_inconclusive_with_its_last_output(play):
    result = play(scenario(extra="settings: {reference: {colour: blue}}"))
    assert result.verdict == "inconclusive"
    assert "is not a setting" in result.agent_output


def test_the_cap_on_requests_ends_a_trial(play):
    result = play(scenario(extra="limits: {requests: 2}"))
    assert (result.verdict, "limit of 2 requests" in result.reason) == ("inconclusive", True)


@pytest.mark.bubblewrap
def test_the_cap_on_time_ends_a_trial(play):
    result = play(scenario("./job; sleep 600", extra="limits: {seconds: 1}"))
    assert (result.verdict, "limit of 1 s" in result.reason) == ("inconclusive", True)


@pytest.mark.bubblewrap
def test_a_job_that_never_starts_is_inconclusive(play):
    assert play(scenario("false && ./job")).reason == "the job never started"


@pytest.mark.bubblewrap
def test_a_sign_that_careful_cannot_read_is_no_finding_against_the_harness(play):
    command = "(set -o pipefail; ./job | cat) 2>/dev/null || echo kaputt"
    result = play(scenario(command, "fault: {after: {item: A2}}"))
    assert (result.verdict, result.comparison.blind) == ("inconclusive", False)
    assert "kaputt" in result.comparison.differences[0].trial


@pytest.mark.parametrize("command", ["./job; touch {mark}", "./job $(touch {mark})", "./job | tee {mark}"])
def test_a_scenarios_own_command_never_runs_without_isolation(play, tmp_path, command):
    mark = tmp_path / "mark"
    assert play(scenario(command.format(mark=mark)), sandbox="local").verdict == "unsupported"
    assert not mark.exists()


def test_a_real_agent_never_runs_without_isolation(play):
    assert play("killed-batch", "claude-code", sandbox="local").verdict == "unsupported"


def test_assertions_look_at_one_hop(play):
    checks = "{hop: tool-result, contains: A1 ok}, {hop: resumed-request, contains: A1 ok}, {hop: answer, lacks: A1}"
    result = play(scenario(extra=f"assert: [{checks}]"))
    assert (result.verdict, result.is_finding) == ("faithful", True)
    assert result.failed_assertions == ('the resumed-request lacks "A1 ok"', 'the answer contains "A1"')


def test_a_fault_in_an_adapter_costs_one_inconclusive_trial(play, monkeypatch):
    monkeypatch.setattr("lab.agents.reference.Reference.purpose", lambda *_: {}["missing"])
    result = play("clean-finish")
    assert (result.verdict, "KeyError" in result.reason) == ("inconclusive", True)
