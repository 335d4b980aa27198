import pytest

from lab.errors import LabError
from lab.scenario.catalogue import find
from lab.scenario.schema import Fault, Run

KILLS = """
matrix:
  signal: [SIGTERM, SIGKILL]
  to: [job, group]
job: {items: A1..A3}
steps:
  - user: Go
  - run: ./job --tag ${signal}-${to} ${HOME}
    fault: {signal: "${signal}", to: "${to}"}
  - ask: Well
"""


def asking(matrix: str, text: str = "${a}") -> str:
    return f"matrix: {matrix}\nsteps:\n- user: Go\n- ask: {text}\n"


def test_a_matrix_expands_to_its_product_and_leaves_other_variables_alone(sources):
    found = sources(KILLS)
    assert [source.scenario.name for source in found] == [
        f"mine[signal={signal},to={to}]" for signal in ("SIGTERM", "SIGKILL") for to in ("job", "group")
    ]
    fault = Fault(signal="SIGKILL", to="group")
    assert found[3].scenario.steps[1] == Run("./job --tag SIGKILL-group ${HOME}", fault=(fault,))


def test_each_reference_finds_its_own_combination(sources):
    found = sources(KILLS)
    assert found[3].reference == "mine.yaml[signal=SIGKILL,to=group]"
    assert [find([source.reference]) for source in found] == [[source] for source in found]


def test_a_selection_may_leave_keys_out_and_put_them_in_any_order(sources):
    found = sources(KILLS)
    assert find(["mine.yaml[to=group]"]) == found[1::2]
    assert find(["mine.yaml[to=job, signal=sigkill]"]) == [found[2]]


@pytest.mark.parametrize(
    ("text", "selection", "message"),
    [
        (KILLS, "[signal=SIGKIL]", "Did you mean SIGKILL"),
        (KILLS, "[singal=SIGKILL]", "Did you mean signal"),
        (asking(""), "[a=1]", "has no matrix"),
    ],
)
def test_a_selection_that_matches_nothing_is_explained(sources, text, selection, message):
    sources(text)
    with pytest.raises(LabError, match=message):
        find([f"mine.yaml{selection}"])


def test_a_lone_placeholder_takes_a_whole_mapping_list_or_nothing(sources):
    found = sources("""
        matrix: {fault: [{signal: SIGINT}, [signal, {to: group}], ~]}
        job: {items: a}
        steps: [user: Go, {run: ./job, fault: "${fault}"}, ask: Well]
    """)
    assert {source.scenario.name: source.scenario.steps[1].fault for source in found} == {
        "mine[fault=SIGINT]": (Fault(signal="SIGINT"),),
        "mine[fault=signal-group]": (Fault(), Fault(to="group")),
        "mine[fault=none]": (),
    }


@pytest.mark.parametrize(
    ("values", "labels"),
    [("['../a | b', 'c,d=e']", ["a-b", "c-d-e"]), ("['a b', 'a/b']", ["1", "2"]), (f"[a, {'b' * 41}]", ["1", "2"])],
)
def test_labels_are_short_distinct_and_fit_for_a_folders_name(sources, values, labels):
    assert [each.scenario.name for each in sources(asking(f"{{a: {values}}}"))] == [f"mine[a={x}]" for x in labels]


def test_a_wrong_value_is_reported_once_where_it_was_typed(refused):
    assert refused(KILLS.replace("SIGKILL", "SIGKIL")) == (
        'mine.yaml:2:21: unknown signal "SIGKIL". Did you mean SIGKILL? Seen in [signal=SIGKIL,to=job].'
    )


def test_a_mistake_in_every_combination_is_reported_once(refused):
    assert refused(KILLS + "abuot: x") == 'mine.yaml:10:1: unknown key "abuot". Did you mean about?'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (asking("{a: [1], b: [2]}"), '1:18: the matrix key "b" is never used'),
        (asking("{a: []}"), "has no values"),
        (asking("{a: [1, 1]}"), 'lists "1" twice'),
        (asking("{a: [1], a: [2]}"), "duplicate key"),
        (asking("{a: [1]}") + "matrix: {a: [2]}", "duplicate key"),
        (asking("{a b: [1]}"), "must be a word"),
        (asking("[a]"), "must be a mapping"),
        (asking("{a: [[1]]}", "x ${a}"), "${a} is a list on line 1, so it must stand alone"),
        (asking(str({k: [*range(10)] for k in "abcdefg"}), "${a}${b}${c}${d}${e}${f}${g}"), "1,000 combinations"),
        (asking(f"{{a: {'x' * 200_000}}}", "${a}" * 100_000), "more than 16,000,000 characters"),
        (asking(f"{{a: {[*range(1000)]}}}") + f"api: {{body: {[0] * 2000}}}", "together hold more than"),
    ],
    ids=lambda value: value[:40],
)
def test_a_matrix_that_is_wrong_or_too_large_is_refused(refused, text, words):
    assert words in refused(text)
