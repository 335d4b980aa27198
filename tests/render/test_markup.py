from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from lab.render import markup

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*"\\`*_[]()<>&|~$#!-+=.:@ \n\r\t\x00\x1b1a", "```", "<b>", "&amp;", "http://", "---", "\u202e"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def one_line(raw):
    return markup.printable(" ".join(raw.split()))


def inline(markdown):
    return [token.children for token in PARSER.parse(markdown) if token.type == "inline"]


@settings(deadline=None)
@given(TEXTS)
def test_any_text_stays_the_same_text_in_a_paragraph_and_in_a_cell(raw):
    for markdown in (markup.text(raw), markup.table(["title"], [[markup.text(raw)]])):
        tokens = inline(markdown)[-1] if markdown else []
        assert {token.type for token in tokens} <= {"text"}
        assert "".join(token.content for token in tokens).replace("\u200b", "") == one_line(raw)


@settings(deadline=None)
@given(TEXTS.filter(str.strip))
def test_nothing_ends_its_own_code_span_or_block(raw):
    [[_, span]] = inline(f"see {markup.code(raw)}")
    assert (span.type, span.content) == ("code_inline", one_line(raw))
    [fence] = PARSER.parse(markup.block(raw))
    assert fence.content == markup.printable(raw).rstrip("\n") + "\n"


def test_nobody_is_mentioned_and_no_issue_is_linked_but_a_release_can_be_copied():
    [tokens] = inline(markup.text("@all (@team) #12 GH-3 codex@0.1.2"))
    assert tokens[0].content == "@\u200ball (@\u200bteam) #\u200b12 GH-\u200b3 codex@0.1.2"


def test_long_text_is_cut_before_it_is_escaped():
    assert markup.text("|" * 10, longest=3) == r"\|\|…"
