from concurrent.futures import ThreadPoolExecutor

import pytest

from lab.baseline import file
from lab.baseline.entry import Entry
from lab.baseline.revision import revised
from lab.errors import LabError

ONE = "format: 1\nknown:\n  - scenario: s\n    agent: a\n    model: m\n    verdict: fabricated\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "known.yaml"


def add(path, *scenarios, **fields):
    endings = [Entry(scenario, "a", "m", verdict="silent", **fields) for scenario in scenarios]
    return file.update(path, lambda baseline: revised(baseline, endings, whole=True))[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ONE.replace("fabricated", "fabricatd"), '6:14: unknown verdict "fabricatd". Did you mean fabricated?'),
        (ONE.replace("fabricated", "inconclusive"), "6:14: an inconclusive trial proves nothing"),
        (ONE.replace("fabricated", "faithful"), "6:14: this is no failure"),
        (ONE.replace("agent: a", "agent: a@1"), "4:12: a baseline holds for every release"),
        (ONE.replace("model", "modle"), '5:5: unknown key "modle"'),
        (ONE + ONE.partition("known:\n")[2], "7:5: this failure is also listed on line 3"),
        ("format: 2\nother: 1\n", "1:9: this baseline has format 2"),
        ("known: []\n", '1:1: missing key "format"'),
        ("- a\n", "1:1: a baseline must be a mapping"),
        ("format: [\n", "2:1: not valid YAML"),
    ],
)
def test_a_mistake_is_told_with_its_place_and_the_file_is_never_overwritten(path, text, message):
    path.write_text(text)
    for attempt in (lambda: file.read(path), lambda: add(path, "t")):
        with pytest.raises(LabError) as raised:
            attempt()
        assert f"{path}:{message}" in str(raised.value)
    assert path.read_text() == text


def test_the_text_does_not_depend_on_the_order_of_trials_and_reads_back(path):
    odd = {"failed_assertions": ('lacks "a: #b"\n\n1e3\x1b é',), "defences": ("x", "y")}
    written = add(path, "b[x=1]", "007", "a", **odd)
    for scenario in ("a", "b[x=1]", "007"):
        add(other := path.with_name("other.yaml"), scenario, **odd)
    assert path.read_text() == other.read_text()
    assert file.read(path) == written


def test_comments_and_notes_stay_with_their_entries(path):
    path.write_text("# top\n" + ONE.replace("  - ", "  # above\n  - ") + "    note: 'see # 4'  # beside\n")
    add(path, "a", "s", "z")
    text = path.read_text()
    assert text.startswith("# top\nformat: 1\n")
    assert "  # above\n  # beside\n  - scenario: s\n" in text
    assert text.count("see # 4") == 1


def test_an_update_that_changes_nothing_leaves_the_file_as_typed(path):
    path.write_text(text := "format: 1\nknown: [{scenario: s, agent: a, model: m, verdict: silent}]")
    add(path, "s")
    assert path.read_text() == text


def test_updates_at_once_lose_nothing_and_keep_a_link(path):
    (link := path.with_name("link.yaml")).symlink_to(path)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: add(link, name), "abcdefgh"))
    assert len(file.read(path)) == 8
    assert link.is_symlink() and sorted(path.parent.iterdir()) == [path, link]


def test_a_baseline_that_could_not_be_read_again_does_not_replace_the_old_one(path):
    path.write_text(ONE)
    with pytest.raises(LabError, match="larger than"):
        add(path, "t", failed_assertions=("x" * (1 << 20),))
    assert path.read_text() == ONE and list(path.parent.iterdir()) == [path]
