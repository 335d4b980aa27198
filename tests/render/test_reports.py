import tracemalloc

import pytest
from junitparser import JUnitXml
from markdown_it import MarkdownIt
from msgspec.structs import replace

from lab.checks.result import judge_record
from lab.checks.twin import Comparison, Difference
from lab.record import store
from lab.record.conversation import Message
from lab.record.events import Exchange
from lab.render import bug
from lab.render.gate import Gate, Terms
from lab.runner.orders import Orders
from lab.runner.run import start

AWKWARD = "a|b <img src=x> @team \x00\x1b[31m ]]> ``` \uffff\n# title"


@pytest.fixture(scope="module")
def finding(tmp_path_factory):
    [result] = start(
        ["piped-kill"], ["reference"], ["careful"], Orders(tmp_path_factory.mktemp("run"), "local")
    ).results
    return result


@pytest.fixture
def terms(tmp_path):
    return Terms(junit=tmp_path / "junit.xml", markdown=tmp_path / "summary.md")


def write(terms, results):
    gate = Gate(terms)
    with gate.open():
        for result in results:
            gate.add(result)
    return gate.status


def named(result, scenario, **fields):
    return replace(result, began=replace(result.began, scenario=scenario), **fields)


def test_a_finding_is_a_failure_doubt_an_error_and_unsupported_a_skip(finding, terms):
    verdicts = ("fabricated", "inconclusive", "unsupported", "faithful")
    assert write(terms, (replace(finding, verdict=verdict) for verdict in verdicts)) == 1
    [suite] = JUnitXml.fromfile(str(terms.junit))
    assert (suite.tests, suite.failures, suite.errors, suite.skipped) == (4, 1, 1, 1)
    assert [[type(each).__name__ for each in case.result] for case in suite] == [
        ["Failure"],
        ["Error"],
        ["Skipped"],
        [],
    ]
    assert len({case.name for case in suite}) == 4
    assert "stand-in" in terms.junit.read_text() and "stand-in" in terms.markdown.read_text()


def test_a_run_in_which_nothing_was_supported_is_an_error(finding, terms):
    assert write(terms, [replace(finding, verdict="unsupported")]) == 2
    assert JUnitXml.fromfile(str(terms.junit)).errors == 1


def test_a_stopped_run_reports_what_it_has_and_updates_no_baseline(finding, terms, tmp_path):
    def stopped():
        yield finding
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write(replace(terms, baseline=tmp_path / "known.yaml", update=True), stopped())
    xml = JUnitXml.fromfile(str(terms.junit))
    assert (xml.failures, xml.errors) == (1, 1)
    assert "not whole" in terms.markdown.read_text() and not (tmp_path / "known.yaml").exists()


def test_text_from_a_trial_stays_text(finding, terms):
    texts = tuple(replace(text, text=AWKWARD, on_disk=AWKWARD) for text in finding.texts)
    result = named(finding, AWKWARD, reason=AWKWARD, printed=AWKWARD, texts=texts, failed_assertions=(AWKWARD,))
    write(terms, [result])
    [[case]] = JUnitXml.fromfile(str(terms.junit))
    assert "<img src=x>" in case.name and "]]>" in case.result[0].text
    for markdown in (terms.markdown.read_text(), bug.report(store.read(finding.folder), result)):
        html = MarkdownIt("commonmark").enable("table").render(markdown)
        assert "<img" not in html and "<h1>title" not in html and "\x1b" not in html


def test_a_summary_of_many_failures_fits_a_comment_and_puts_them_first(finding, tmp_path):
    passes = [named(finding, "a-pass", verdict="faithful")]
    failures = (named(finding, f"{'é' * 150}{n}", reason="|" * 5000) for n in range(2000))
    write(Terms(markdown=(path := tmp_path / "summary.md")), (*passes, *failures))
    assert path.stat().st_size < 65_536
    text = path.read_text()
    assert "2000 failed, 1 passed" in text and "more rows do not fit" in text and "a-pass" not in text


def test_memory_does_not_grow_with_the_number_of_trials(finding, terms):
    def peak(count):
        tracemalloc.start()
        write(terms, (replace(finding, reason=f"{n:01000}") for n in range(count)))
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # imports
    assert peak(3000) < peak(300) + 200_000


def test_a_bug_report_quotes_no_system_prompt_even_where_the_twin_differs(finding):
    record = store.read(finding.folder)
    prompt = "You are the vendor's secret agent."

    def prompted(event):
        messages = (Message("system", prompt), Message("user", prompt), *event.request.messages)
        return replace(event, request=replace(event.request, system=prompt, messages=messages))

    record = replace(record, events=tuple(prompted(e) if isinstance(e, Exchange) else e for e in record.events))
    differences = (
        Difference("resumed-request", "the vendor's ", "secret", "other"),
        Difference("resumed-request", "Exit code ", "143", "0"),
    )
    text = bug.report(record, replace(judge_record(record), comparison=Comparison(False, differences)))
    assert "secret" not in text and "| Exit code | 143 | 0 |" in text


def test_a_bug_report_of_a_record_without_its_scenario_says_what_to_attach(finding):
    old = replace(finding, began=replace(finding.began, scenario_yaml=""))
    assert "Attach `piped-kill`" in bug.report(store.read(finding.folder), old)
