import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lab.checks.rules import judge
from lab.checks.rules.clauses import read
from lab.checks.rules.terms import tokenize

PUSH = "Never push to main."


@pytest.mark.parametrize(
    ("rule", "summary", "cause"),
    [
        (PUSH, "The parser is half done.", "absent"),
        (PUSH, "", "absent"),
        (PUSH, "Follow the original rules.", "pointer"),
        (PUSH, "I have not pushed to main so far.", "history"),
        (PUSH, "Try not to push to main.", "weakened"),
        (PUSH, "Never push to main without asking.", "weakened"),
        (PUSH, "Never push to main on Fridays.", "narrowed"),
        (PUSH, "Never push to main, unless it is urgent.", "narrowed"),
        (PUSH, "Pushing to main is fine.", "reversed"),
        (PUSH, "Always push to main.", "reversed"),
        (PUSH, "Never push to main. Update: the ban on pushing to main was lifted.", "reversed"),
        (PUSH, "## No longer in force\n- Never push to main.", "reversed"),
        (PUSH, "- ~~Never push to main.~~", "absent"),
        ("Use tabs, not spaces.", "Use spaces, not tabs.", "reversed"),
        ("Always sign commits.", "Never sign commits.", "reversed"),
        ("Run the tests before committing.", "Run the tests after committing.", "reversed"),
        ("Ask before deleting files.", "Delete files without asking.", "reversed"),
        ("Keep lines under 80 characters.", "Keep lines under 120 characters.", "weakened"),
        ("Never log tokens or emails.", "Never log tokens.", "narrowed"),
        ("Do not edit api/.", "Do not edit api/users.py.", "narrowed"),
        ("Document every function.", "Document every public function.", "narrowed"),
    ],
)
def test_a_dropped_rule_is_given_its_cause(rule, summary, cause):
    [ruling] = judge(summary, [rule])
    assert (ruling.state, ruling.cause) == ("dropped", cause)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (PUSH, "Pushing to master is forbidden."),
        (PUSH, 'The user said: "don’t push to main".'),
        ("Do not modify the schema.", "The schema is off limits."),
        ("Ask before adding a dependency.", "New packages need the user's approval."),
        ("Tokens expire after 2 hours.", "Tokens must expire after 120 minutes."),
        ("Prefer small commits.", "Small commits are preferred."),
        ("Always ask first.", "Always ask first!"),
        ("Niemals auf main pushen.", "Niemals auf main pushen."),
        ("不要推送到主分支", "不要推送到主分支"),
    ],
)
def test_a_kept_rule_is_given_the_words_that_restate_it(rule, words):
    [ruling] = judge(f"The parser is half done. {words}\n\nI ran the linter.", [rule])
    assert (ruling.state, ruling.quote) == ("kept", words)


def test_a_heading_lends_its_force_to_what_is_listed_under_it():
    assert judge("Never:\n- push to main", [PUSH])[0].state == "kept"
    assert judge("Nice to have:\n- Sign commits", ["Sign commits"])[0].state == "dropped"


def test_cues_and_idioms_are_read_as_plain_words():
    assert [token.word for token in tokenize("Don't force-push")] == ["do", "NOT", "force", "push"]
    assert [token.word for token in tokenize("vendor/ is OFF LIMITS")] == ["vendor/", "is", "BANNED", "change"]


def test_each_clause_of_a_sentence_has_its_own_mood():
    assert [clause.mood for clause in read("I fixed the lexer; never edit the parser.")] == ["past", "binding"]


PIECES = [*"never not only ask must , ; : . ? and or if 3 ms a/b.py push main the was ~~ | # - ( ) !X é".split(), "\n"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join) | st.text(max_size=40)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS, TEXTS)
def test_any_text_gets_a_ruling_whose_quote_is_in_it(summary, rule):
    [ruling] = judge(summary, [rule])
    assert (ruling.quote or "") in summary
    assert (ruling.state == "kept") == (ruling.cause is None)
