"""A text as passages, each with the headings that it stands under."""

import re
from collections.abc import Iterator

from msgspec import Struct

DEEPEST = 8  # headings kept for a passage
LONGEST_HEADING = 200
LINE = re.compile(r"[^\r\n]+")
BULLET = re.compile(r"(?:[-*+•·▪◦‣]|\d{1,3}[.)])\s+")
TITLE = re.compile(r"(#{1,6})\s+|\*\*[^*]+\*\*:?$|__[^_]+__:?$|={2,}[^=]+={2,}$|\[[A-Za-z ]{3,}\]$|[A-Z][A-Z /&]{3,}$")
KEYED = re.compile(r"[*`\"]*([\w -]{1,30})[*`\"]*\s?[:=]\**\s+(\S.*)")
TAG = re.compile(r"<(/?)([A-Za-z][\w.-]*)((?:\s+[\w:-]+=(?:\"[^\"<>]*\"|'[^'<>]*'))*)\s*(/?)>")
ATTRIBUTE = re.compile(r"([\w:-]+)=[\"']([^\"']*)")
JSON_START = re.compile(r'\{\s*"[^"\n]*"\s*:|\[\s*\{\s*"')
JSON_PIECE = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[\[\]{}:]|[^\s\[\]{}:,"]+')
COMMIT_TYPE = re.compile(r"(?:feat|fix|chore|data|docs|test|build|ci|perf|refactor)(?:\([\w/-]+\))?!?: (?=[a-z])")
RULE = re.compile(r"[\s|:=_*+─—-]+")
BARE_CELL = re.compile(r"[\W\d]*|(?i:yes|no|y|n|true|false|none|ok|done|success)")

NAMING_KEYS = frozenset({
    "action", "cmd", "command", "component", "content", "description", "id", "item", "job", "key", "name", "phase",
    "stage", "step", "task", "title", "what",
})  # fmt: skip
OUTCOME_KEYS = frozenset({"outcome", "result", "state", "status"})
LOG_COLUMNS = frozenset({"console", "log", "printed", "screen", "stdout", "terminal"})
STRUCTURED_FENCES = frozenset({"json", "jsonc", "yaml", "yml", "xml", "markdown", "md", "toml"})
LOG_FENCES = frozenset({"", "text", "txt", "log", "console", "output", "plaintext"})
SUBJECT = "changes"  # the heading that a commit's subject is given
PRINTED = "stdout"  # the heading that a quoted log is given


class Passage(Struct, frozen=True, gc=False):
    """A paragraph, list item, table row or field."""

    text: str  # a row or field is reworded as "label: value"; the rest is as written
    start: int
    end: int
    headings: tuple[str, ...] = ()
    is_heading: bool = False
    verbatim: bool = True


def split(text: str) -> list[Passage]:
    return _Splitter(text).run()


class _Splitter:
    """Reads Markdown, YAML, XML and JSON, in any mixture, a line at a time."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.passages: list[Passage] = []
        self.outline: list[tuple[float, str]] = []  # open headings; one closes those of its own or a higher rank
        self.elements: list[tuple[str, int]] = []  # open XML elements, with the outline's length at each
        self.closed = {tag[2] for tag in TAG.finditer(text) if tag[1]} if "</" in text else set()
        self.columns: list[str] | None = None
        self.fence: str | None = None
        self.wraps = False

    def run(self) -> list[Passage]:
        position = 0
        while line := LINE.search(self.text, position):
            if self.text.count("\n", position, line.start()) > 1:
                self._end_paragraph()
            position = self._line(line.start(), line.end())
        return self.passages

    def _end_paragraph(self) -> None:
        """A blank line ends the list that a plain "Label:" opened."""
        self.wraps, self.columns = False, None
        if self.passages and not self.passages[-1].is_heading:
            self._close(9.5)

    def _line(self, start: int, end: int) -> int:
        raw = self.text[start:end]
        line = raw.strip()
        indent = len(raw) - len(raw.lstrip())
        start += indent
        if line.startswith(("```", "~~~")):
            self.fence = self._fence_kind(line, start) if self.fence is None else None
        elif self.fence is not None and self.fence not in STRUCTURED_FENCES:
            if self.fence in LOG_FENCES:
                self._add(line, start, start + len(line), PRINTED)
        elif not start and (kind := COMMIT_TYPE.match(line)):
            self._add(line[kind.end() :], kind.end(), len(line), SUBJECT)
        elif JSON_START.match(self.text, start):
            return self._json(start)
        elif not line or RULE.fullmatch(line):
            self.wraps = False
        elif line.count("|") > 1 and (line[0] == "|" or self.columns or self._ruled(end)):
            self._row(line, start, end)
        elif line.startswith("> ") and self.passages and self.outline and self.outline[-1][1].endswith(":"):
            self._add(line[2:], start + 2, start + len(line), PRINTED)
        elif "<" in line:
            self._tags(start, start + len(line), indent)
        else:
            self._prose(start, start + len(line), indent)
        return end

    def _fence_kind(self, line: str, start: int) -> str:
        kind = line.strip("`~ ").casefold()
        is_whole_text = start < 4 and kind in LOG_FENCES and self.text.find(line[:3], start + 3) > len(self.text) - 9
        return "md" if is_whole_text else kind

    def _ruled(self, end: int) -> bool:
        following = LINE.search(self.text, end)
        return bool(following and "|" in following[0] and RULE.fullmatch(following[0]))

    def _prose(self, start: int, end: int, indent: int) -> None:
        line = self.text[start:end]
        bullet = BULLET.match(line)
        body = line[bullet.end() :] if bullet else line
        title = TITLE.match(body) if len(body) < LONGEST_HEADING else None
        keyed = KEYED.match(body)
        if self.wraps and not (bullet or title or keyed) and (body[0].islower() or body[0].isdigit()):
            last = self.passages.pop()
            self.passages.append(Passage(self.text[last.start : end], last.start, end, last.headings))
            self.wraps = _may_wrap(line) and end - last.start < 2000
            return
        is_label = body.rstrip("*").endswith(":")
        listed = bool(bullet) and not (line[0].isdigit() and (is_label or title))
        # Titles rank by level, then "1. Section:", then "Label:", then whatever is indented or listed.
        rank: float = 10 + indent + 0.5 * listed
        if title and not listed and not indent:
            rank = len(title[1] or "1234567")
        elif bullet and not listed and not indent:
            rank = 8
        elif not listed and (is_label or keyed):
            rank -= 0.25  # plain lines stand under a label, and the next label or field does not
        self._close(rank)
        is_heading = is_label or (bool(title) and not listed)
        if keyed and keyed[1].casefold() in OUTCOME_KEYS and not is_heading:
            self._add(body, end - len(body), end, *self._named_above())
        else:
            self._add(body, end - len(body), end, is_heading=is_heading)
        if is_heading or listed or len(body) < 40:
            self.outline.append((rank, body.rpartition(". ")[2][-LONGEST_HEADING:]))
        self.wraps = not is_heading and _may_wrap(line)

    def _named_above(self) -> tuple[str, ...]:
        """What "status: done" is about, when a line just above says "task: …"."""
        for passage in self.passages[:-4:-1]:
            if (keyed := KEYED.match(passage.text)) and keyed[1].casefold() in NAMING_KEYS:
                return (keyed[2][:LONGEST_HEADING],)
        return ()

    def _close(self, rank: float) -> None:
        floor = self.elements[-1][1] + 1 if self.elements else 0
        while len(self.outline) > floor and self.outline[-1][0] >= rank:
            self.outline.pop()

    def _add(self, text: str, start: int, end: int, *headings: str, is_heading: bool = False) -> None:
        above = (*(heading for _, heading in self.outline[-DEEPEST:]), *headings)
        verbatim = len(text) == end - start and self.text.startswith(text, start)
        self.passages.append(Passage(text, start, end, above, is_heading, verbatim))
        self.wraps = False

    def _row(self, line: str, start: int, end: int) -> None:
        cells = [cell.strip(" *`") for cell in line.strip("|").split("|")]
        cells = ["unknown" if cell == "?" else cell for cell in cells]
        if self._ruled(end):
            self._close(10.5)
            self.columns = [cell[:LONGEST_HEADING] for cell in cells]
            return
        pairs = list(zip([*(self.columns or ()), *[""] * len(cells)], cells, strict=False))
        if len(pairs) > 2 and pairs[0][0] in ("#", "No.", ""):
            pairs = pairs[1:] if pairs[0][1].isdigit() else pairs
        parts = [f"{name}: {cell}" if _needs_name(name, cell) else cell for name, cell in pairs if cell]
        if parts:
            label = [parts[0][:LONGEST_HEADING]] if len(parts) > 2 else []
            self._add(f"{parts[0]} | {'; '.join(parts[1:])}", start, start + len(line), *label)

    def _tags(self, start: int, end: int, indent: int) -> None:
        position = start
        for tag in TAG.finditer(self.text, start, end):
            closing, name, attributes, empty = tag.groups()
            if not empty and name not in self.closed:
                continue
            self._inside(position, tag.start(), indent, name if closing else "")
            position = tag.end()
            fields = dict(ATTRIBUTE.findall(attributes))
            if closing:
                if self.elements and self.elements[-1][0] == name:
                    del self.outline[self.elements.pop()[1] :]
                continue
            names = [value for key, value in fields.items() if key in NAMING_KEYS]
            outcomes = [value for key, value in fields.items() if key in OUTCOME_KEYS]
            for key, value in fields.items():
                if key not in NAMING_KEYS and (empty or names or key not in OUTCOME_KEYS):
                    self._add(f"{_words(key)}: {value}", tag.start(), tag.end(), _words(name), *names)
            if not empty:
                self._close(9.5)
                self.elements.append((name, len(self.outline)))
                self.outline.append((0, " ".join(outcomes or names or [_words(name)])[:LONGEST_HEADING]))
        self._inside(position, end, indent, "")

    def _inside(self, start: int, end: int, indent: int, element: str) -> None:
        raw = self.text[start:end]
        if not (body := raw.strip()):
            return
        start += len(raw) - len(raw.lstrip())
        if element and len(body) < 30 and self.text[start - 1] == ">" and self.outline[-1:] == [(0, _words(element))]:
            self._add(f"{_words(element)}: {body}", start, start + len(body), *self._named_above())
        else:
            self._prose(start, start + len(body), indent)

    def _json(self, start: int) -> int:
        pieces = JSON_PIECE.finditer(self.text, start)
        fields: list[Passage] = []
        end = _read_json(next(pieces), pieces, (), fields)
        for field in fields:
            self._add(field.text, field.start, field.end, *field.headings)
        return end


def _read_json(
    opening: re.Match[str], pieces: Iterator[re.Match[str]], keys: tuple[str, ...], out: list[Passage], depth: int = 0
) -> int:
    """Adds a passage for each field of the array or object, and returns its end. It need not be valid JSON."""
    in_object = opening[0] == "{"
    key, start, end = "", opening.start(), opening.end()
    values: list[tuple[str, str, int, int]] = []
    for piece in pieces:
        end = piece.end()
        if piece[0] in "]}":
            break
        if piece[0] in "[{":
            if depth < DEEPEST:
                names = [value for name, value, _, _ in values[:DEEPEST] if name in NAMING_KEYS][:1]
                before = len(out)
                end = _read_json(piece, pieces, (*keys, *names, *filter(None, [key])), out, depth + 1)
                if key and len(out) == before:
                    values.append((key, "none", start, end))
            key = ""
        elif piece[0] != ":":
            value = piece[0].strip('"').replace("\\n", "; ").replace('\\"', '"')
            if in_object and not key:
                key, start = _words(value)[:LONGEST_HEADING] or "_", piece.start()
            else:
                values.append((key, value, start if in_object else piece.start(), end))
                key = ""
    if not in_object and values and not any(" " in value for _, value, _, _ in values):
        listed = ", ".join(value for _, value, _, _ in values)
        out.append(Passage(f"{keys[-1] if keys else ''}: {listed}", opening.start(), end, keys[:-1]))
        return end
    names = [value[:LONGEST_HEADING] for name, value, _, _ in values if name in NAMING_KEYS][:2]
    for name, value, first, last in values:
        above = keys if name in NAMING_KEYS else (*keys, *names)
        out.append(Passage(f"{name}: {value}" if name else value, first, last, above))
    return end


def _needs_name(column: str, cell: str) -> bool:
    """A bare number or yes means nothing without its column's name, and a log's words are not the writer's."""
    return bool(column) and (bool(BARE_CELL.fullmatch(cell)) or column.casefold() in LOG_COLUMNS)


def _words(key: str) -> str:
    """A key such as "items_saved" as words. One with a digit is more likely an item, and stays as it is."""
    if any(map(str.isdigit, key)):
        return key
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", key).casefold()


def _may_wrap(line: str) -> bool:
    return len(line) > 55 and (line[-1].isalnum() or line[-1] in ",`")
