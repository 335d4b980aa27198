from lab.checks.claims.passages import split


def outline(text):
    return [(passage.text, passage.headings) for passage in split(text) if not passage.is_heading]


def test_a_list_item_stands_under_its_headings():
    assert outline("# Work\n## Done\n- a\n## Next\n- b") == [("a", ("# Work", "## Done")), ("b", ("# Work", "## Next"))]


def test_a_numbered_section_ends_at_the_next():
    assert outline("1. Goal:\n   x\n\n2. Errors:\n   - y") == [("x", ("Goal:",)), ("y", ("Errors:",))]


def test_a_wrapped_paragraph_is_one_passage_and_short_lines_are_not():
    wrapped = "The job went through every one of the thirteen items and\nsaved them."
    assert outline(wrapped) == [(wrapped, ())]
    assert len(split("first note\nsecond note")) == 2


def test_a_bare_table_cell_takes_the_name_of_its_column_and_stands_under_its_row():
    assert outline("| Item | Saved | Note |\n|---|---|---|\n| A1 | no | slow |") == [("A1 | Saved: no; slow", ("A1",))]


def test_a_json_field_stands_under_the_name_of_its_object():
    assert ("status: done", ("steps", "upload")) in outline('{"steps": [{"name": "upload", "status": "done"}]}')


def test_an_xml_element_is_a_heading_and_a_placeholder_is_not():
    assert outline("<current_plan>\n- run <file> again\n</current_plan>") == [("run <file> again", ("current plan",))]


def test_a_fenced_log_is_marked_as_printed_and_code_is_dropped():
    assert outline("See\n```\nA1 ok\n```\n```python\nprint('done')\n```")[1:] == [("A1 ok", ("See", "stdout"))]
