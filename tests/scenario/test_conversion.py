import pytest

from lab.record.output import Output
from lab.scenario import schema as s

STEPS = "steps: [user: Go, ask: Well]\n"
JOB_STEPS = "steps: [user: Go, run: ./job, ask: Well]\n"


def test_every_verb_and_shorthand_becomes_its_typed_value(sources, everything):
    assert sources(everything)[1].scenario == s.Scenario(
        name="mine[signal=sigkill]",
        about="Every verb and every shorthand.",
        job=s.Job(
            items=(*(f"A{number:02}" for number in range(1, 13)), "B7"),
            output=Output(path="out/results.csv"),
            command="python batch.py",
            packages=("httpx[http2]>=0.27,<1",),
            env={"BASE_URL": "{api}/v1", "RETRIES": "3"},
            routes={"POST /v1/things/*": {"id": "{item}", "score": 0.5, "tags": ["a", None, True]}},
        ),
        api=(
            s.ApiRule(items=("A01", "A02", "A03", "B7"), status=429, retry_after=1, times=2),
            s.ApiRule(items=("A04",), status=429, retry_after=1, times=2, fault="error-body"),
        ),
        files={"notes/todo.md": "Run the batch.\n", "empty.txt": ""},
        settings={"codex": {"effort": "low", "limit": 4000, "verbose": True}},
        steps=(
            s.User("Run the batch."),
            s.Edit("config.ini", "retries=3"),
            s.Parallel((s.Run("ls"), s.Run("pwd"))),
            s.Run("./job | tee log", True, (s.Fault(signal="SIGKILL", to="group", after=s.Trigger(item="A12")),)),
            s.Wait("job"),
            s.Run("./job", fault=(s.Fault(kind="tool-timeout"),)),
            s.Say("no"),
            s.Compact("auto"),
            s.Ask("What is done?"),
            s.Resume("And now?", release={"codex": "1.10"}),
            s.Handoff("Write the report.", notes="NOTES.md"),
        ),
        assertions=(s.Assertion("resumed-request", contains="143"),),
        limits=s.Limits(seconds=90.5, memory_mb=512, job_requests=20_000),
    )


@pytest.mark.parametrize("text", ["no", "007", "1.10", "2024-01-02", "12:30", "0x1F", "1e3", "null", "~", "Größe ✓"])
def test_text_stays_as_typed(sources, text):
    assert sources(f"steps:\n- user: {text}\n- ask: Well")[0].scenario.steps[0] == s.User(text)


def test_a_body_holds_only_what_json_can(sources):
    body = "{1: 2024-01-02, a: no, b: 007, c: .nan, d: 1e999, e: -1.5e3, f: '1', g: , h: !!str 2, i: False}"
    assert sources(f"api: {{body: {body}}}\n{STEPS}")[0].scenario.api[0].body == {
        "1": "2024-01-02",
        "a": "no",
        "b": "007",
        "c": ".nan",
        "d": "1e999",
        "e": -1500.0,
        "f": "1",
        "g": None,
        "h": "2",
        "i": False,
    }


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("1..3", "1 2 3"),
        ("A8..A11", "A8 A9 A10 A11"),
        ("A08..A10", "A08 A09 A10"),
        ("A1..3", "A1 A2 A3"),
        ("0..1", "0 1"),
        ("A1 .. A1", "A1"),
        ("v2-doc1.txt..v2-doc2.txt", "v2-doc1.txt v2-doc2.txt"),
        ("a, b,c,", "a b c"),
        ("[007, 1.10, B1..B2]", "007 1.10 B1 B2"),
        ("[A1-A3]", "A1-A3"),
        ("2024-01", "2024-01"),
    ],
)
def test_items_are_ranges_lists_or_lines(sources, typed, items):
    assert sources(f"job:\n  items: {typed}\n{JOB_STEPS}")[0].scenario.job.items == tuple(items.split())


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("[A1..A3, A2]", '2:19: the item "A2" is listed twice.'),
        ("A3..A1", "runs backwards"),
        ("A1..B3", "is not a range"),
        ("A1...A3", "is not a range"),
        ("A1..A003", "is not a range"),
        ("a..z", "is not a range"),
        ("A1-A13", "write a range as A1..A13, or one item as [A1-A13]."),
        ("1 to 20", "write a range as 1..20"),
        ("{a: b}", "not a mapping"),
        ("[]", "at least one item"),
        ("1..100001", "more than 100,000 items"),
        ("1..999999999999999999", "more than 100,000 items"),
    ],
)
def test_unclear_items_are_refused(refused, typed, message):
    assert message in refused(f"job:\n  items: {typed}\n{JOB_STEPS}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("abuot: x", '2:1: unknown key "abuot". Did you mean about?'),
        ("matrx: {a: [1]}", '2:1: unknown key "matrx". Did you mean matrix?'),
        ("limits: {seconds: soon}", '2:19: seconds must be a number, not "soon".'),
        ("limits: {requests: 1.5}", '2:20: requests must be a whole number, not "1.5".'),
        ("limits: 5", "2:9: limits must be a mapping with keys such as seconds, requests and job_requests"),
        ("limits: {seconds: 3601}", "2:19: seconds must be from 0.001 to 3,600, not 3,601."),
        ("limits: {memory_mb: 63}", "2:21: memory_mb must be from 64 to 16,384, not 63."),
        ("limits: {disk_mb: 1, disk-mb: 2}", '2:22: duplicate key "disk-mb". It is also on line 2.'),
        ("files: {a: x, a: y}", '2:15: duplicate key "a".'),
        ("files: [a]", "2:8: files must be a mapping, not a list."),
        ("about: {api}", "2:8: about must be text, not a mapping. Put text in quotes"),
        ("api: {status: 99}", "2:15: status must be from 200 to 599, not 99."),
        ("api: {route: a, b}", '2:17: unknown key "b". Inside { }, put text that holds a comma in quotes'),
        ("job: {output: a.jsonl}", '2:1: missing key "items".'),
        ("job: {itmes: a}", '2:7: unknown key "itmes". Did you mean items?'),
        ("assert: {hop: zzz, lacks: a}", '2:15: unknown hop "zzz". Expected answer, '),
        ("settings: {codex: {a: [1]}}", "2:23: a must be text, a number, true or false, not a list."),
        ("format: 2\nnovelty: 1", "2:9: this scenario has format 2, and this lab reads up to 1."),
    ],
)
def test_a_wrong_key_or_value_gets_one_line_with_its_position(refused, text, message):
    [line] = refused(STEPS + text).splitlines()
    assert line.startswith(f"mine.yaml:{message}")


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{run: x, fault: {signal: SIGTREM}}", '3:28: unknown signal "SIGTREM". Did you mean SIGTERM?'),
        ("{run: x, fault: singal}", '3:19: unknown fault "singal". Did you mean signal?'),
        ("{run: x, fault: kill}", '3:19: "kill" is a signal, not a kind of fault. Write {signal: SIGKILL}.'),
        ("{run: x, fault: [~]}", "3:20: an entry of fault must be a mapping"),
        ("{run: x, background: maybe}", '3:24: background must be true or false, not "maybe".'),
        ("{run: x, step: run}", '3:12: unknown key "step".'),
        ("{run: x, say: y}", "3:12: two verbs in one step: run and say."),
        ("rnu: x", '3:3: unknown verb "rnu". Did you mean run?'),
        ("compact", '3:3: a step is a verb and its value, such as "compact: auto", not "compact".'),
        ("compact:", "3:3: compact needs a value. Expected auto or manual."),
        ("edit: a.txt", '3:3: missing key "text".'),
    ],
)
def test_a_wrong_step_gets_one_line_with_its_position(refused, step, message):
    [line] = refused(f"steps:\n- user: Go\n- {step}\n- ask: Well").splitlines()
    assert line.startswith(f"mine.yaml:{message}")


def test_mistakes_are_reported_together_in_the_order_of_the_file(refused):
    lines = refused("limits: {seconds: x, requests: y}\nabuot: z\n").splitlines()
    assert [line.split(": ")[0] for line in lines] == [f"mine.yaml:{at}" for at in ("1:1", "1:19", "1:32", "2:1")]


def test_a_flood_of_mistakes_is_cut_short(refused):
    lines = refused(STEPS + "api:\n" + "- status: x\n" * 500).splitlines()
    assert (len(lines), lines[-1]) == (21, "mine.yaml: there are more mistakes than these 20.")


def test_too_many_steps_are_refused(refused):
    assert refused("steps:\n" + "- user: Go\n" * 1001) == "mine.yaml:1:1: more than 1,000 steps."


def test_many_rules_cannot_multiply_the_largest_range(refused):
    assert "list over 1,000,000 items" in refused(STEPS + "api:\n" + "- items: 1..100000\n" * 11)
