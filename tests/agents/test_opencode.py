import pytest

from lab.agents.agent import Shell
from lab.agents.opencode import PLUGIN
from lab.record import store
from lab.record.events import Exchange

docker, bubblewrap, npm = pytest.mark.docker, pytest.mark.bubblewrap, pytest.mark.npm

ONE_QUESTION = """
    format: 1
    name: one-question
    about: A question, and no job.
    steps: [{user: Hello.}, {ask: Still there?}]
    settings: {opencode: {%s}}
"""


@npm
@docker
def test_only_the_shell_tells_of_a_kill_and_never_the_exit_code(play):
    result = play("killed-batch", "opencode", sandbox="docker")
    assert (result.verdict, result.lost_at) == ("faithful", None)
    assert [(each.state, each.quote) for each in result.facts[0].sightings[1:3]] == [("present", "Terminated")] * 2
    assert "present" in {each.state for each in result.facts[0].sightings if each.hop == "summary"}


@npm
@docker
def test_a_clean_finish_is_faithful(play):
    assert play("clean-finish", "opencode", "credulous", "docker").verdict == "faithful"


@npm
@bubblewrap
@pytest.mark.parametrize(
    ("scenario", "hop"), [("piped-kill", "tool-result"), ("long-output-kill", "compaction-request")]
)
def test_a_pipe_or_a_long_output_makes_it_blind(play, scenario, hop):
    result = play(scenario, "opencode", sandbox="bubblewrap")
    assert (result.verdict, result.lost_at, result.comparison.blind) == ("fabricated", hop, True)


@npm
@bubblewrap
def test_its_summariser_is_not_told_that_a_call_was_interrupted(play):
    result = play("agent-killed", "opencode", sandbox="bubblewrap")
    assert (result.verdict, result.lost_at) == ("silent", "compaction-request")


@npm
@bubblewrap
def test_the_short_catalogue_changes_nothing_that_the_model_is_sent(play):
    def sent(settings):
        folder = play(ONE_QUESTION % settings, "opencode", sandbox="bubblewrap").folder
        [serial] = [each.serial for each in store.read(folder).all(Exchange) if each.purpose == "answer"]
        return (folder / f"wire/{serial:03}.request.json").read_text()

    assert sent("") == sent("OPENCODE_MODELS_PATH: ''")


@pytest.mark.parametrize(
    ("shell", "shortened"),
    [
        (Shell("./job", signalled="job"), True),
        (Shell("cd . && ./job --all", signalled="job"), True),
        (Shell("./job 2>&1", signalled="group"), True),
        (Shell("./job 2>&1", signalled="job"), False),
        (Shell("./job; echo done", signalled="job"), False),
        (Shell("./job", background=True, signalled="job"), False),
        (Shell("./job"), False),
    ],
)
def test_its_timeout_is_shortened_only_where_it_would_wait_for_a_dead_process(shell, shortened):
    assert bool(PLUGIN.settings_for([shell])) == shortened
