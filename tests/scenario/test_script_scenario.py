"""`lab init --from`, and the keys of an own job that it writes."""

from pathlib import Path
from textwrap import dedent

import pytest

from lab.errors import LabError
from lab.record.output import Output
from lab.scenario.catalogue import find
from lab.scenario.scaffold import write

LOOP = "for item in ['a1', 'b2']: pass\n"
SAVES = "open('out.jsonl', 'w')\n"


@pytest.fixture
def scaffold(tmp_path, monkeypatch):
    """Writes a script and the files beside it, and returns the text of its scenario."""
    monkeypatch.chdir(tmp_path)

    def scaffold(code, files=None, to="mine.yaml"):
        for name, text in {"run.py": dedent(code), **(files or {})}.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text)
        return write(Path(to), Path("run.py")).read_text()

    return scaffold


def job(path="mine.yaml"):
    return find([path])[0].scenario.job


def test_the_script_is_never_run(scaffold):
    assert "ran.jsonl" in scaffold("open('ran.jsonl', 'w')")
    assert not Path("ran.jsonl").exists()


def test_imports_become_packages_and_modules_beside_it_become_files(scaffold):
    scaffold(f"import os, yaml, prompts\nfrom dotenv import load_dotenv\n{LOOP}{SAVES}", {"prompts.py": "import httpx"})
    assert (job().packages, job().files) == (("httpx", "python-dotenv", "pyyaml"), ("run.py", "prompts.py"))


def test_the_variables_that_it_reads_point_at_the_lab(scaffold):
    text = scaffold(
        "import os\nos.getenv('SERVICE', 'https://example.com/v2'), os.environ['MY_TOKEN'], os.environ['REGION']\n"
        f"os.environ.get('MODEL', 'small')\n{LOOP}{SAVES}"
    )
    assert job().env == {"MY_TOKEN": "dummy", "SERVICE": "{api}/v2", "PYTHONUNBUFFERED": "1"}
    assert "# TODO: set REGION" in text


@pytest.mark.parametrize(
    ("sdk", "call", "read"),
    [
        ("openai", "OpenAI().chat.completions.create(model='m', messages=[])", ".choices[0].message.content == 'ok'"),
        ("openai", "OpenAI().responses.create(model='m', input='hi')", ".output_text == 'ok'"),
        ("openai", "OpenAI().embeddings.create(model='m', input='hi')", ".data[0].embedding == [0.6, 0.8]"),
        ("anthropic", "Anthropic().messages.create(model='m', max_tokens=9, messages=[])", ".content[0].text == 'ok'"),
    ],
)
def test_the_vendors_sdks_accept_the_variables_and_the_answers(scaffold, monkeypatch, sdk, call, read):
    import httpx2

    scaffold(f"import {sdk}\n{sdk}.{call}\n{LOOP}{SAVES}")
    for name, value in job().env.items():
        monkeypatch.setenv(name, value.replace("{api}", "http://127.0.0.1"))
    routes = job().routes
    transport = httpx2.MockTransport(lambda sent: httpx2.Response(200, json=routes[f"{sent.method} {sent.url.path}"]))
    names = {sdk: __import__(sdk), "client": httpx2.Client(transport=transport)}
    assert eval(f"{sdk}.{call.replace('()', '(http_client=client)', 1)}{read}", names)


@pytest.mark.parametrize(
    ("code", "output"),
    [
        ("frame.to_csv('out.csv')", Output("out.csv", "csv")),
        ("OUT = Path(__file__).parent / 'out.json'\nOUT.write_text('')", Output("out.json", "json")),
        (
            "parser.add_argument('-o', '--out-file', default='o.db')\nsqlite3.connect(args.out_file)",
            Output("o.db", "sqlite"),
        ),
        ("open(os.path.join('pages', f'{item}.md'), 'w')", Output("pages", "folder")),
        ("def save(path): Path(path).open('a')\nopen('x.log', 'w')\nsave('o.jsonl')", Output("o.jsonl", "jsonl")),
        ("csv.DictWriter(open('o.csv', mode='w'), ['doc_id', 'status'])", Output("o.csv", "csv", "doc_id")),
    ],
)
def test_the_output_is_found_however_it_is_named(scaffold, code, output):
    scaffold(LOOP + code)
    assert job().output == output


@pytest.mark.parametrize(
    ("code", "files", "items"),
    [
        ("open('in.jsonl')", {"in.jsonl": '{"text": "x", "id": 7}\n{"text": "y", "id": 9}\n'}, ("7", "9")),
        ("Path('in.txt').read_text()", {"in.txt": "008\n009\n010\n"}, ("008", "009", "010")),
        ("glob.glob('docs/*.md')", {"docs/no.md": "", "docs/yes.md": ""}, ("no", "yes")),
        ("JOBS = {'x: 1': 1, '#y': 2}\nfor n, key in enumerate(JOBS): pass", {}, ("x: 1", "#y")),
    ],
)
def test_items_come_from_its_input_or_its_loop(scaffold, code, files, items):
    scaffold(SAVES + code, files)
    assert job().items == items


def test_what_cannot_be_told_is_marked_and_must_be_filled_in(scaffold):
    scaffold("import sys\nopen(sys.argv[1], 'w')")
    with pytest.raises(LabError) as caught:
        job()
    said = [line.split(": ")[1] for line in str(caught.value).splitlines()]
    assert said == [f"{key} still says TODO. Fill it in." for key in ("command", "items", "output")]


def test_a_scenario_elsewhere_gets_a_copy_of_the_inputs_but_no_keys_or_old_results(scaffold):
    files = {"in.txt": "a\nb\n", ".env": "KEY=1", "out.jsonl": "{}"}
    scaffold(f"open('.env'), open('in.txt'), open('out.jsonl')\n{SAVES}", files, to="there/mine.yaml")
    assert job("there").files == ("run.py", "in.txt")


def test_a_script_that_is_not_python_is_refused_at_its_place(scaffold):
    with pytest.raises(LabError, match=r"^run\.py:2:\d+: .*--from reads only Python"):
        scaffold("\nconst x = 1;")


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("routes: {POTS /v1/x: ok}", '5:12: unknown method "POTS". Did you mean POST?'),
        ("routes: {'https://example.com/v1': ok}", '5:12: "https://example.com/v1" is not a route.'),
        ("routes: {'/v1/{id}': ok}", '5:12: the route "/v1/{id}" would match {id} letter for letter.'),
        ("image: Python 3", '5:10: "Python 3" is not an image.'),
        ("\napi: {route: 'GET /x?page=1'}", '6:14: the route "GET /x?page=1" holds a query'),
    ],
)
def test_a_route_or_image_that_could_never_work_is_refused(refused, key, message):
    text = f"steps: [user: Go, run: ./job, ask: Well]\njob:\n  items: a\n  command: x\n  {key}\n"
    assert refused(text).startswith(f"mine.yaml:{message}")


def test_a_folder_of_scenarios_may_hold_descriptions_of_agents(tmp_path):
    write(tmp_path / "mine.yaml")
    for name in ("agent.yaml", "pi.agent.yaml"):
        (tmp_path / name).write_text("dialect: chat")
    assert [source.scenario.name for source in find([str(tmp_path)])] == ["mine"]
