from lab.checks.disk import Disk, Row, describe, name_items

ITEMS = [f"A{number}" for number in range(1, 14)]


def test_failures_and_missing_rows_are_told_apart():
    disk = Disk(True, dict.fromkeys(ITEMS[2:], Row(False, "HTTP 400")))
    assert describe(disk, ITEMS) == "no success; 11 × HTTP 400 (A3..A13); no row for A1, A2"


def test_a_finished_job_has_no_shortfall_to_tell():
    assert describe(Disk(True, dict.fromkeys(ITEMS, Row(True, "ok")))) == "13 of 13 saved (A1..A13)"


def test_a_missing_file_and_a_torn_record_are_named():
    assert describe(Disk(False), ITEMS) == "the output does not exist"
    assert describe(Disk(True, torn=1), ["A1"]) == "no success; no row for A1; 1 torn record"


def test_many_scattered_ids_are_cut_short():
    assert name_items([f"A{number}" for number in range(1, 2000, 2)]) == "A1, A3, A5, A7, A9, A11 and 994 more"
