import pytest

from lab import places

pytest_plugins = ["pytester"]

CACHE = places.cache()  # before pytester moves the home folder
INI = "[pytest]\nlab_sandbox = local\n"
KNOWN = "format: 1\nknown:\n- {scenario: %s, agent: reference, model: careful, verdict: fabricated}\n"


@pytest.fixture
def project(pytester, monkeypatch):
    monkeypatch.setenv("LAB_CACHE", str(CACHE))
    pytester.makeini(INI)
    return pytester


def copy(project, scenario, name=None):
    (path := project.path / (name or f"{scenario}.scenario.yaml")).parent.mkdir(exist_ok=True)
    path.write_text((places.shipped("scenarios") / f"{scenario}.yaml").read_text())


def test_a_project_that_does_not_use_it_imports_nothing_of_the_lab(project):
    copy(project, "piped-kill", "config.yaml")
    project.makepyfile(
        """
        import sys

        def test_nothing():
            assert "pytest_compaction_lab" in sys.modules
            assert not {"lab", "msgspec", "yaml"} & sys.modules.keys()
        """
    )
    project.runpytest_subprocess().assert_outcomes(passed=1)


def test_scenario_files_are_tests_also_under_xdist(project):
    for scenario in ("piped-kill", "clean-finish", "oom-kill"):
        copy(project, scenario)
    done = project.runpytest_subprocess("-n2")
    done.assert_outcomes(failed=1, passed=1, skipped=1)
    done.stdout.fnmatch_lines(["fabricated, lost at tool-result", "Again: lab run *", "A stand-in wrote*"])


def test_a_file_is_collected_when_it_is_named_or_matches_the_ini_option(project):
    copy(project, "signals", "mine/signals.yaml")
    project.makefile(".yaml", other="stages: []")
    models = ("--lab-model=careful", "--lab-model=credulous")
    for arguments, count in ((["mine/signals.yaml", *models], 12), (["-o", "lab_scenarios=mine/*.yaml"], 6)):
        assert f"{count} tests collected" in project.runpytest_subprocess("--co", "-q", *arguments).stdout.str()
    project.runpytest_subprocess("other.yaml").stderr.fnmatch_lines(["*not found*"])


def test_a_baseline_makes_a_strict_xfail(project):
    for scenario in ("piped-kill", "clean-finish", "oom-kill"):
        copy(project, scenario)
    project.makeini(INI + "lab_baseline = known.yaml")
    project.makefile(".yaml", known=KNOWN % "piped-kill" + (KNOWN % "clean-finish").partition("known:\n")[2])
    done = project.runpytest_subprocess()
    done.assert_outcomes(xfailed=1, failed=2)
    done.stdout.fnmatch_lines(["fixed: *Remove it from the baseline", "unsupported; the baseline does not list that"])


def test_a_mistake_in_a_scenario_or_the_baseline_is_told_with_its_place(project):
    copy(project, "clean-finish")
    project.makefile(".scenario.yaml", bad="steps:\n- usr: hi")
    project.makefile(".yaml", known="format: 1\nknwon: []")
    done = project.runpytest_subprocess("--lab-baseline=known.yaml")
    done.assert_outcomes(errors=2)
    done.stdout.fnmatch_lines(["*bad.scenario.yaml:2:3: unknown verb*", "*known.yaml:2:1: unknown key*"])
    done.stdout.no_fnmatch_line("*def *")


def test_the_fixture_plays_a_trial_with_each_model_and_returns_its_record(project):
    project.makepyfile(
        """
        def test_kill(lab_trial):
            trial = lab_trial("killed-batch")
            assert trial.record.ended.outcome == "finished"
            assert trial.result.verdict == {"careful": "faithful", "credulous": "fabricated"}[trial.record.began.model]

        def test_matrix(lab_trial):
            lab_trial("signals")
        """
    )
    done = project.runpytest_subprocess("-o", "lab_models=careful credulous")
    done.assert_outcomes(passed=2, failed=2)
    done.stdout.fnmatch_lines(["signals stands for 6 scenarios*"])
