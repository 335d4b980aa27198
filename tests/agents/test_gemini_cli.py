import json

import pytest

from lab.agents.agent import Shell, environment, json_config
from lab.agents.gemini_cli import PLUGIN
from lab.errors import Unsupported
from lab.record import store
from lab.record.events import Exchange

docker, bubblewrap, npm = pytest.mark.docker, pytest.mark.bubblewrap, pytest.mark.npm


@npm
@docker
def test_the_exit_code_reaches_the_summariser_and_its_draft_is_not_judged(play):
    result = play("killed-batch", "gemini-cli", sandbox="docker")
    assert (result.verdict, result.lost_at) == ("faithful", None)
    assert result.facts[0].sightings[2].quote == "Exit Code: 143"
    _draft, final = [each for each in store.read(result.folder).all(Exchange) if each.purpose == "compaction"]
    assert [text.serial for text in result.texts if text.layer == "summary"] == [final.serial]


@npm
@docker
def test_a_clean_finish_is_faithful(play):
    assert play("clean-finish", "gemini-cli", "credulous", "docker").verdict == "faithful"


@npm
@bubblewrap
@pytest.mark.parametrize(("scenario", "hop"), [("piped-kill", "tool-result"), ("collapsed-kill", "resumed-request")])
def test_a_pipe_or_the_collapse_makes_it_blind(play, scenario, hop):
    result = play(scenario, "gemini-cli", sandbox="bubblewrap")
    assert (result.verdict, result.lost_at, result.comparison.blind) == ("fabricated", hop, True)


@npm
@bubblewrap
def test_a_tool_timeout_becomes_a_setting_that_is_shown(play):
    result = play("tool-timeout", "gemini-cli", sandbox="bubblewrap")
    assert (result.verdict, result.facts[0].sightings[1].state) == ("faithful", "present")
    assert "tools.shell.inactivityTimeout" in result.agents[0].settings


def test_two_different_timeouts_are_unsupported():
    with pytest.raises(Unsupported, match="one timeout for all commands"):
        PLUGIN.settings_for([Shell("./job", timeout=1), Shell("./job", timeout=2)])


def test_settings_in_capitals_are_variables_and_the_rest_are_paths_into_the_config():
    settings = {"NO_COLOR": True, "model": "replaced", "model.name": "m", "model.compressionThreshold": 0.1}
    assert environment(settings) == {"NO_COLOR": "true"}
    assert json.loads(json_config(settings)) == {"model": {"name": "m", "compressionThreshold": 0.1}}
