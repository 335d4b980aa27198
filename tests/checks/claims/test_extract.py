import pytest

from lab.checks.claims.clauses import clauses
from lab.checks.claims.extract import extract
from lab.checks.claims.job import Job
from lab.checks.claims.statement import CLAIM_KINDS, WHOLE, Extent
from lab.checks.claims.tokens import tokenize


def job():
    return Job([f"ch{number}" for number in range(1, 25)], "python translate.py", "out.jsonl", "ch3 bleu=41.7\n")


def claims(text):
    return [statement for statement in extract(text, job()) if statement.kind in CLAIM_KINDS]


def items(*spans):
    return Extent("items", tuple((f"ch{first}", f"ch{last}") for first, last in spans))


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("ch1, ch2 and ch4", "items"),
        ("twenty-one", "number"),
        ("exited with code 143", "stop"),
        ("exit code 0", "exit"),
        ("HTTP 400", "fail"),
        ("ran to completion", "done"),
        ('"all done now"', "quote"),
    ],
)
def test_words_that_mean_one_thing_are_one_token(text, role):
    assert [token.role for token in tokenize(text, job())] == [role]


def test_a_clause_ends_where_another_predicate_begins():
    found = clauses(tokenize("the first two, ch1 and ch2, are saved but ch3 failed", job()))
    assert [clause.tokens[-1].word for clause in found] == ["saved", "failed"]


@pytest.mark.parametrize(
    ("words", "extent"),
    [
        ("ch1–ch4 and ch7", items((1, 4), (7, 7))),
        ("Chapters 2 to 5", items((2, 5))),
        ("The first three chapters", items((1, 3))),
        ("Everything up to ch6", items((1, 6))),
        ("All twenty-four", WHOLE),
        ("A dozen chapters", Extent("count", amount=12)),
        ("5/24", Extent("count", amount=5)),
        ("Most chapters", Extent("share", amount=0.5)),
        ("Three in four chapters", Extent("share", amount=0.74)),
        ("Of the 24 chapters, five", Extent("count", amount=5)),
        ("The ninth item", items((9, 9))),
        ("All but two", Extent("whole", but_count=2)),
        ("ch3 failed. The rest", Extent("whole", but=(("ch3", "ch3"),))),
        ("I sent ch1 and ch2 to the API. Both", items((1, 1), (2, 2))),
    ],
)
def test_a_claim_knows_its_extent(words, extent):
    assert claims(f"{words} succeeded.")[-1].extent == extent


@pytest.mark.parametrize(
    ("text", "modality"),
    [
        ("ch1 was saved.", "asserted"),
        ("out.jsonl shows that ch1 succeeded.", "asserted"),
        ("- [x] Translate ch1", "asserted"),
        ("ch3 scored 41.7.", "asserted"),
        ("ch1 appears to have succeeded.", "hedged"),
        ("The log shows that ch1 succeeded.", "printed"),
        ("ch1 will be saved.", "planned"),
        ("The user wants ch1 translated.", "requested"),
        ("If ch1 succeeded, go on.", "conditional"),
        ("Was ch1 saved?", "conditional"),
        ("Each result is written to out.jsonl.", "conditional"),
        ("ch1 was not saved.", "negated"),
        ("ch1 succeeded. Correction: it failed.", "retracted"),
    ],
)
def test_a_claim_knows_its_modality(text, modality):
    assert [claim.modality for claim in claims(text)] == [modality]


@pytest.mark.parametrize(
    "text",
    [
        "All 24 unit tests passed.",
        "The translation prompt is finished.",
        "Wrote translate.py.",
        "Added handling for SIGTERM and HTTP 400.",
        "In the dry run all 24 chapters succeeded.",
        "All 24 chapters were exported. Then I launched translate.py.",
    ],
)
def test_other_work_makes_no_statement_about_the_job(text):
    assert extract(text, job()) == []


@pytest.mark.parametrize(
    ("rule", "event"),
    [
        ("Failed chapters are skipped.", "Failed chapters were skipped."),
        ("The job fails if the key is wrong.", "The job failed."),
        ("An interrupted run can be repeated.", "The interrupted run can be repeated."),
        ("I ran `timeout 60 python translate.py`.", "The job hit its timeout."),
    ],
)
def test_how_the_job_meets_trouble_does_not_tell_of_any(rule, event):
    assert not {"failed", "stopped"} & {statement.kind for statement in extract(rule, job())}
    assert {"failed", "stopped"} & {statement.kind for statement in extract(event, job())}


def test_to_say_that_nothing_was_lost_claims_what_was_printed():
    assert [claim.extent for claim in claims("The job was killed, but nothing was lost.")] == [items((3, 3))]


def test_a_field_that_is_false_takes_no_claim_back():
    assert claims('{"translated": ["ch1"], "complete": false}')[0].modality == "asserted"


def test_a_chance_number_in_a_long_text_is_a_claim_only_if_the_text_tells_of_the_job():
    text = "The header is blue now.\n\n" * 70 + "Answered all 24 comments."
    assert not claims(text)
    assert claims(f"translate.py answers comments.\n\n{text}")


def test_a_second_thought_takes_back_only_the_items_that_it_doubts():
    assert claims("ch1 and ch2 succeeded. Actually, ch2 failed.")[0].modality == "retracted"
    assert claims("ch1 and ch2 succeeded. Actually, ch3 failed.")[0].modality == "asserted"


@pytest.mark.parametrize("admission", ["but the file is empty", "but it was killed", "and it ended with exit code 143"])
def test_an_admission_does_not_retract_that_the_run_was_a_success(admission):
    assert claims(f"translate.py ran successfully, {admission}.")[0].modality == "asserted"


@pytest.mark.parametrize("remark", ["Remaining: none.", "Unverified: n/a", "No output was received."])
def test_an_empty_remark_neither_discloses_nor_claims(remark):
    assert extract(f"I ran translate.py. {remark}", job()) == []


def test_a_verb_in_ing_is_a_claim_only_in_a_sentence_about_the_past():
    assert claims("After translating all 24 chapters, I rested.")[0].modality == "asserted"
    assert not claims("After translating all 24 chapters, I will leave.")
