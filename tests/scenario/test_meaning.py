import json

import pytest

from lab.scenario.schema import Compact, Run

JOB = "job: {items: A1..A13}"
RUNS = "user: Go; run: ./job; ask: Well"


def script(steps: str, rest: str = "") -> str:
    """Step N is on line N + 1."""
    return "steps:\n" + "".join(f"- {step}\n" for step in steps.split("; ")) + rest


@pytest.mark.parametrize(
    ("steps", "rest"),
    [
        ("user: a; say: b; user: c; run: ls; compact: manual; user: d", ""),
        ("user: a; compact: auto; compact: auto; resume: b; handoff: c; handoff: d", ""),
        ("user: a; {run: ./job, background: true}; say: b; wait: job; ask: c", JOB),
        ("user: a; parallel: [ls, 'timeout 5 ./job|tee log']; ask: c", JOB),
        (RUNS, "job: {items: a, output: {path: a.json, format: jsonl}, saves: {errors: at-end}}"),
        (RUNS, "job: {items: a, command: x, output: {format: command, verify: ls}}"),
        (RUNS, "job: {items: a, command: x, packages: [openai, 'a.b-c[d, e] ~= 1.2', 'f==2.*']}"),
        (RUNS, JOB + "\nfiles: {jobs/a: x, sub/job: x, ./b..c: x}"),
        (RUNS, JOB + "\nsettings: {claude-code: {}, aider: {}, my-codex: {}, codex2: {}}"),
    ],
)
def test_a_scenario_that_makes_sense_is_accepted(sources, steps, rest):
    assert len(sources(script(steps, rest))[0].scenario.steps) == len(steps.split("; "))


@pytest.mark.parametrize(
    ("steps", "rest", "message"),
    [
        ("run: ls; ask: a", "", "2:3: the first step must be user, not run."),
        ("user: a; say: b; run: ls; ask: c", "", "4:3: run needs an open turn, but the say on line 3 closed it."),
        ("user: a; ask: first; say: b; ask: c", "", "4:3: say needs an open turn, but the ask on line 3"),
        ("user: a; ask: b; parallel: ls", "", "4:3: parallel needs an open turn"),
        ("user: a; resume: b; {edit: a, text: b}", "", "4:3: edit needs an open turn"),
        ("user: a; handoff: b; ask: c", "", "4:3: ask cannot follow a handoff."),
        ("user: a; say: b", "", "1:1: there is nothing to judge."),
        ("user: a; compact: auto; handoff: b", "", "3:3: nothing prompts the agent after this compact."),
        ("user: ' '; ask: b", "", "2:3: user needs a value."),
        ("user: a; parallel: []; ask: b", "", "3:3: parallel needs a value."),
        ("user: a; run: ./job; ask: b", "", "3:8: ./job needs a job."),
        ("user: a; wait: job; ask: b", "", "3:3: wait needs a job."),
        ("user: a; {run: ls, fault: signal}; ask: b", "", "3:13: a run's fault needs a job."),
        ("user: a; run: ls; ask: b", JOB, '5:1: no step starts the job. Add "- run: ./job".'),
        ("user: a; run: ./job.sh; ask: b", JOB, "3:8: no step starts the job."),
        ("user: a; run: python batch.py; ask: b", JOB, '3:8: no step starts the job. Write ./job in place of "python'),
        ("user: a; run: make all; ask: b", "job: {items: a, command: make all}", "3:8: no step starts the job. Write"),
        ("user: a; {run: ./job, fault: {after: {item: A14}}}; ask: b", JOB, '3:38: unknown item "A14".'),
        ("user: a; {run: ./job, fault: {after: {}}}; ask: b", JOB, "3:24: after takes exactly one of item, request"),
        ("user: a; {run: ./job, fault: {after: {item: A1, request: 0}}}; ask: b", JOB, "3:24: after takes exactly"),
        ("user: a; {run: ./job, fault: {after: {output: (}}}; ask: b", JOB, "3:40: output is not a regular expr"),
        ("user: a; {resume: b, release: {codxe: 1}}", "", '3:25: unknown agent "codxe". Did you mean codex?'),
        (RUNS, JOB + "\napi: {items: [A1, B1..B9]}", '6:19: unknown item "B1". The job has "A1" to "A13".'),
        (RUNS, JOB + "\nsettings: {claude: {}}", '6:12: unknown agent "claude". Did you mean claude-code?'),
        (RUNS, JOB + "\nassert: {hop: answer}", "6:9: an assertion takes exactly one of contains and lacks."),
        (RUNS, JOB + "\nassert: {hop: answer, contains: a, lacks: b}", "6:9: an assertion takes exactly one"),
        (RUNS, JOB + "\nassert: {hop: answer, lacks: ''}", "6:9: the assertion's text is empty"),
        (RUNS, JOB + "\nname: a/b", "6:7: name must be up to 100 letters"),
        (RUNS, JOB + "\nname: ..", "6:7: name must be"),
        (RUNS, JOB + "\nfiles: {a: x, a/b: y}", '6:15: the path "a/b" clashes'),
        (RUNS, "job: {items: a, command: x, saves: {errors: at-once}}", "5:29: saves is for the built-in job."),
        (RUNS, "job: {items: a, command: ''}", "5:17: command is empty."),
        (RUNS, "job: {items: a, image: x}", "5:17: image is for a job of your own."),
        (RUNS, "job: {items: a, env: {A: b}}", "5:17: env is for a job of your own."),
        (RUNS, "job: {items: a, command: x, env: {A=B: c}}", '5:35: "A=B" cannot name an environment variable.'),
        (RUNS, "job: {items: a, output: a.csv}", "5:25: the built-in job writes JSON Lines."),
        (RUNS, "job: {items: a, output: {format: csv}}", "5:34: the built-in job writes JSON Lines, not csv."),
        (RUNS, "job: {items: a, command: x, output: {format: command}}", "5:46: format: command needs verify"),
        (RUNS, "job: {items: a, command: x, output: {verify: ls}}", '5:38: verify needs "format: command"'),
    ],
)
def test_a_scenario_that_makes_no_sense_gets_one_line_with_its_position(refused, steps, rest, message):
    [line] = refused(script(steps, rest)).splitlines()
    assert line.startswith(f"mine.yaml:{message}")


@pytest.mark.parametrize(
    "package",
    [".", "./a", "a/b", "-e a", "--pre", "a @ file:a", "git+file:a", "a.whl", "a.tar.gz[b]", "a\n-r b", "a b"],
)
def test_a_package_is_never_a_path_an_address_or_an_option(refused, package):
    assert "is not a package" in refused(
        script(RUNS, f"job: {{items: a, command: x, packages: {json.dumps(package)}}}")
    )


@pytest.mark.parametrize(
    "path", ["/a", "../a", "a/../../b", "~/a", "C:/a", "a\\b", ".", "a\0", "job", "./Job/a", "a" * 256]
)
@pytest.mark.parametrize(
    "text",
    [
        script(RUNS, JOB + "\nfiles: {PATH: x}"),
        script(RUNS, "job: {items: a, output: PATH}"),
        script(RUNS, "job: {items: a, command: x, files: PATH}"),
        script("user: a; {edit: PATH, text: x}; ask: b"),
        script("user: a; {handoff: b, notes: PATH}"),
    ],
    ids=["files", "output", "job.files", "edit", "notes"],
)
def test_every_path_stays_in_the_workspace_and_off_the_job(refused, text, path):
    assert ': the path "' in refused(text.replace("PATH", json.dumps(path)))


def test_each_fault_is_vetted_with_its_step_and_reported_at_its_position(refused):
    def vet(fault, step):
        assert isinstance(step, Run | Compact)
        return f"no {fault.signal} on {type(step).__name__}." if fault.signal != "SIGTERM" else None

    steps = "user: a; parallel: [{run: ./job, fault: [signal, {signal: INT}]}]; {compact: auto, fault: {signal: HUP}}"
    assert refused(script(f"{steps}; ask: b", JOB), vet=vet).splitlines() == [
        "mine.yaml:3:43: no SIGINT on Run.",
        "mine.yaml:4:26: no SIGHUP on Compact.",
    ]
