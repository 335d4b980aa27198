"""A passage as tokens, with phrases, numbers, status codes and lists of items each made one token."""

import re
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import NUMBERED, SURE, WORD, Job
from lab.checks.claims.statement import Span

QUOTATION = r"""["“][^"“”\s][^"“”\n]{0,400}["”]|`[^`\n]{1,400}`|(?<!\w)['‘][^'‘’\s][^'‘’\n]{0,200}['’](?!\w)"""
TOKEN = re.compile(
    rf"({QUOTATION})|~~[^~]{{1,400}}~~|\[[a-z✓✔ _]{{1,11}}\]|{WORD}|['’]\w+|\.\.+|[-=]+>|--|[^\s*\ufe0f]"
)
PUNCTUATION = {
    **dict.fromkeys(".!?", "end"),
    **dict.fromkeys([":", "=", "|", "->", "=>", "→", "-->"], "colon"),
    **dict.fromkeys(["-", "--", "–", "—", "..", "...", "…"], "dash"),
} | {",": "comma", "/": "comma", "·": "semi", ";": "semi", "(": "open", ")": "close", "%": "percent"}
NEGATED = {"can": "can", "won": "will", "ain": "is"}
NUMBER = re.compile(r"(\d{1,3}(?:,\d{3}){1,4}|\d{1,12}(?:\.\d{1,12})?)(s|ms|x|k|[kmg]b)?")
RANGE_WORDS = frozenset({"-", "–", "—", "..", "...", "…", "to", "through", "thru", "→", "->", "up to", "~"})
EXIT_WORDS = frozenset({"exit", "exited", "exits", "rc", "returncode", "exit_code", "exit-code", "signal", "return"})
CODE_WORDS = frozenset({"http", "status", "code", "returned", "returning", "got", "back", "with", "a", "all"})
CODE_LABELS = EXIT_WORDS | {"http", "code", "status", "with", "was", "is", "of"}
ABBREVIATIONS = frozenset({"e.g", "i.e", "vs", "approx", "incl"})


class Token(Struct, gc=False):
    word: str  # in lower case
    role: str  # a role of the grammar; punctuation; or word, past, number, items, file, program, output or quote
    start: int
    end: int
    value: float = 0
    spans: tuple[Span, ...] = ()


EDGE = Token("", "edge", 0, 0)


def tokenize(text: str, job: Job) -> list[Token]:
    tokens = _join_phrases(_scan(text, 0, len(text), job), job)
    if any(token.role in ("number", "items") or token.word in g.MULTIPLIERS for token in tokens):
        return _join_items(_read_numbers(tokens, job), job)
    return tokens


def at(tokens: list[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else EDGE


def nouns_at(tokens: list[Token], index: int) -> list[str]:
    """The words of the noun phrase that begins here."""
    index += at(tokens, index).role == "past"
    return [token.word for token in takewhile(lambda token: token.role == "word", tokens[index : index + 4])]


def _scan(text: str, start: int, end: int, job: Job) -> list[Token]:
    tokens: list[Token] = []
    for match in TOKEN.finditer(_lower(text) if not start else text, start, end):
        word = match[0]
        first, last = match.span()
        if word in job.spellings:
            tokens.append(_item(word, first, last, job))
        elif word.isalpha():
            role, value = _classify(word)
            if (
                word in g.ALSO_NOUNS
                and tokens
                and (_is_modifier(tokens[-1]) or (job.words.get(v.stem(word)) == SURE and v.is_plural(word)))
            ):
                role = "word"
            elif word in ("for", "of", "are", "were") and tokens and tokens[-1].word in ("reports", "claims", "prints"):
                tokens[-1].role = "word"
            tokens.append(Token(word, role, first, last, value))
        elif match[1]:
            tokens += _quotation(match.string, first, last, job)
        elif word in ("'t", "’t") and tokens:
            verb = NEGATED.get(tokens[-1].word, tokens[-1].word.removesuffix("n"))
            tokens[-1].word, tokens[-1].role = verb, _classify(verb)[0]
            tokens.append(Token("not", "not", first, last))
        elif word in ("'d", "’d") and tokens and tokens[-1].role == "word":
            tokens[-1].role, tokens[-1].end = "past", last  # "OCR'd"
        elif word != "." or at(tokens, len(tokens) - 1).word not in ABBREVIATIONS:
            tokens += _compound(word.replace("’", "'"), first, last, job)
    return tokens


def _is_modifier(token: Token) -> bool:
    is_work = token.role == "word" and v.stem(token.word) in v.WORK_VERBS and not v.is_plural(token.word)
    return is_work or (token.role == "det" and token.word not in ("that", "this"))


def _lower(text: str) -> str:
    """Lower case of the same length, so that offsets hold."""
    return text.replace("İ", "i").lower()


def _item(word: str, start: int, end: int, job: Job) -> Token:
    item = job.spellings[word]
    if word.isdigit() and len(word) < 13:
        return Token(word, "number", start, end, int(word))
    return Token(word, "items", start, end, spans=((item, item),))


def _quotation(text: str, start: int, end: int, job: Job) -> list[Token]:
    """Quoted words are not the writer's own. They keep only the trouble that they show, or the program they name."""
    inner = _scan(text, start + 1, end - 1, job)
    inner = [token for token in _join_phrases(inner, job) if token.role != "end"]
    if " " not in text[start:end] or len(inner) == 1:
        return inner
    roles = {token.role for token in _read_numbers(inner, job)}
    role = next((role for role in ("stop", "program") if role in roles), "file" if text[start] == "`" else "quote")
    return [Token("", role, start, end)]


def _compound(word: str, start: int, end: int, job: Job) -> list[Token]:
    if word in job.outputs or word in job.programs:
        return [Token(word, "output" if word in job.outputs else "program", start, end)]
    role, value = _classify(word)
    if role in ("word", "file", "past") and len(word) < 200 and not word.isalnum():
        # A1-A4, A1/A2, 3/8, twenty-one and 12-item are several tokens.
        for cut in re.finditer(r"[-/,_]", word):
            left, right = word[: cut.start()], word[cut.end() :]
            if cut[0] == "_":
                if word.islower() and (left in g.ROLES or right in g.ROLES or right == "code") and role != "file":
                    return _compound(left, start, start + len(left), job) + _compound(right, end - len(right), end, job)
            elif left in job.spellings or (_classify(left)[0] == "number" and not re.search(r"[-/.]\d", right)):
                return [
                    *_compound(left, start, start + len(left), job),
                    Token(cut[0], PUNCTUATION[cut[0]], start + cut.start(), start + cut.end()),
                    *_compound(right, end - len(right), end, job),
                ]
        if (name := word.rpartition("/")[2]) in job.outputs or name in job.programs:
            return _compound(name, start, end, job)
    if word in job.spellings:
        return [_item(word, start, end, job)]
    return [Token(word, role, start, end, value)] if role else []


@lru_cache(maxsize=1 << 14)
def _classify(word: str) -> tuple[str, float]:
    if word in g.NUMBERS and word != "zero":
        return "number", g.NUMBERS[word]
    if role := g.ROLES.get(word.replace("_", " ")) or PUNCTUATION.get(word):
        return role, 0
    if word in g.SHARES:
        return "share", g.SHARES[word]
    if word == "percent":
        return "percent", 0
    if number := NUMBER.fullmatch(word):
        return "number", float(number[1].replace(",", ""))
    if not word[:1].isalnum():
        return "", 0
    if "." in word or "/" in word:
        return "file", 0
    if word.endswith(("error", "exception")):
        return "fail", 0
    if v.is_past(word):
        return ("lack" if word.startswith("un") and v.stem(word[2:]) in v.WORK_VERBS else "past"), 0
    return ("adverb" if word.endswith("ly") and len(word) > 6 else "word"), 0


def _join_phrases(tokens: list[Token], job: Job) -> list[Token]:
    joined = []
    resume = 0
    for index, token in enumerate(tokens):
        if index < resume:
            continue
        if token.word in g.PHRASES or token.word in job.longer:
            for length in (*sorted(job.longer.get(token.word, ()), reverse=True), *g.PHRASES.get(token.word, ())):
                parts = tokens[index : index + length]
                phrase = " ".join([part.word for part in parts])
                if phrase in job.spellings:
                    token = _item(phrase, token.start, parts[-1].end, job)
                elif phrase in g.ROLES:
                    token = Token(phrase, g.ROLES[phrase], token.start, parts[-1].end)
                else:
                    continue
                resume = index + length
                break
        joined.append(token)
    return joined


def _read_numbers(tokens: list[Token], job: Job) -> list[Token]:
    """Joins "two hundred" and "40 %", and tells status codes and measures from counts."""
    read: list[Token] = []
    for index, token in enumerate(tokens):
        last = at(read, len(read) - 1)
        if token.word in g.MULTIPLIERS:
            times = read.pop().value if last.role == "number" or last.word == "a" else 1
            read.append(Token(token.word, "number", token.start, token.end, (times or 1) * g.MULTIPLIERS[token.word]))
        elif token.role == "percent" and last.role in ("number", "measure"):
            last.role, last.value, last.end = "percentage", last.value / 100, token.end
        elif (
            token.word == "down"
            and "number" in (last.role, at(read, len(read) - 2).role)
            and at(tokens, index + 1).role in ("comma", "and")
        ):
            read.append(Token("done", "done", token.start, token.end))  # "three down, two to go"
        elif token.role != "number":
            read.append(token)
        elif token.word in g.NUMBERS and (tens := _tens_before(read, token)):
            tens.value, tens.end = tens.value + token.value, token.end
        else:
            token.role = _number_role(token, read[-4:], at(tokens, index + 1), job)
            if token.role not in ("number", "measure"):
                _absorb_label(token, read)
            read.append(token)
    return read


def _absorb_label(code: Token, read: list[Token]) -> None:
    """Makes one token of "exited with code 143" or "HTTP 400"."""
    place = len(read)
    while place > max(len(read) - 5, 0) and (read[place - 1].word in CODE_LABELS or read[place - 1].role == "colon"):
        place -= 1
    while place < len(read) and read[place].word not in EXIT_WORDS | {"http", "code"}:
        place += 1
    if place < len(read):
        code.start = read[place].start
        del read[place:]


def _tens_before(read: list[Token], units: Token) -> Token | None:
    gap = int(at(read, len(read) - 1).word in ("-", "and"))
    tens = at(read, len(read) - 1 - gap)
    step = 100 if units.value > 9 or (gap and read[-1].word == "and") else 10
    if tens.role != "number" or not tens.word.isalpha() or tens.value < 20 or tens.value % step:
        return None
    del read[len(read) - gap :]
    return tens


def _number_role(token: Token, before: list[Token], following: Token, job: Job) -> str:
    last = at(before, len(before) - 1)
    lead = [other.word for other in before if other.role != "colon" and other.word not in ("with", "code", "status")]
    lead = [word for word in lead if word not in ("was", "is", "of")]
    is_exit = bool(lead) and lead[-1] in EXIT_WORDS and token.value < 256 and following.word not in ("of", "/")
    if (is_exit and token.word.isdigit()) or (not token.value and following.word == "exit"):
        return "stop" if token.value else "exit"
    if token.word == "one" and last.role in ("all", "det", "first", "last", "rest", "not") and following.role != "word":
        return "pronoun"
    counts = following.role == "word" and following.word not in ("response", "responses", "status", "invalid")
    counts |= token.value == len(job.items) or following.word in ("of", "/", "out of") or last.word in ("of", "/")
    if token.word not in job.spellings and (last.word == "http" or not counts):
        if token.value in g.HTTP_FAILURES:
            return "fail"
        if token.value in g.SIGNAL_EXITS and len(job.items) < token.value:
            return "stop"
        if token.value in g.HTTP_SUCCESSES and (last.word in CODE_WORDS or last.role in ("items", "colon")):
            return "good"
    is_plain = token.word.isalpha() or token.word.replace(",", "").isdigit()
    is_unit = following.word in v.MEASURES and not job.affinity(following.word)
    is_unit &= not (token.value == len(job.items) and last.word in ("all", "of"))  # "all ten days" may be the items
    return "number" if is_plain and not is_unit else "measure"


def _join_items(tokens: list[Token], job: Job) -> list[Token]:
    joined: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        before = at(joined, len(joined) - 1)
        if not (item := _opens_list(tokens, index, before, job)):
            if token.role == "items":  # an id that is an ordinary word here
                token = Token(token.word, _classify(token.word)[0], token.start, token.end)
            joined.append(token)
            index += 1
            continue
        spans = [(item, item)]
        closed = False
        while True:
            link = at(tokens, index + 1)
            skip = 3 if link.role == "comma" and at(tokens, index + 2).role == "and" else 2
            skip += job.affinity(at(tokens, index + skip).word) > 0 and at(tokens, index + skip).role == "word"
            is_range = link.word in RANGE_WORDS or (link.word == "and" and before.word == "between")
            following = _continues_list(tokens, index + skip, token, is_range, job)
            if following and is_range and job.index[following] > job.index[spans[-1][0]]:
                spans[-1] = (spans[-1][0], following)
            elif following and link.role in ("comma", "and") and not closed:
                closed = link.role == "and" or at(tokens, index + 2).role == "and"
                spans.append((following, following))
            else:
                break
            index += skip
        joined.append(Token(token.word, "items", token.start, tokens[index].end, spans=tuple(spans)))
        index += 1
    return joined


def _opens_list(tokens: list[Token], index: int, before: Token, job: Job) -> str | None:
    token, following = tokens[index], at(tokens, index + 1)
    if token.role == "items":
        if not token.word.isalpha():
            return token.spans[0][0]
        if following.role in ("comma", "and", "dash") and at(tokens, index + 2).role == "items":
            return token.spans[0][0]
        if token.word in g.ROLES:
            stands_alone = following.role == "colon" or (token.word == "us" and before.role in ("edge", "end", "semi"))
            return token.spans[0][0] if stands_alone else None
        in_longer_name = following.word in v.CODE_NOUNS or following.word in v.OTHER_WORK - {"suite"}
        in_longer_name |= following.word in ("of", "for") and before.role in ("det", "edge", "end", "and", "word")
        return None if in_longer_name or (before.role == "word" and before.word.endswith("ing")) else token.spans[0][0]
    if token.role != "number" or not (item := job.spellings.get(token.word) or job.numbers.get(int(token.value))):
        return None
    if following.word in ("of", "/", "out of") and at(tokens, index + 2).value == len(job.items):
        return None
    is_named = before.role == "word" and (before.word in v.ITEM_NOUNS or job.affinity(before.word) > 0)
    is_named &= before.word not in v.PROCESS_NOUNS and (v.stem(before.word) not in v.PLAIN_VERBS or index > 1)
    is_listed = following.word in RANGE_WORDS and at(tokens, index + 2).role == "number"
    if item.isdigit() and following.role == "comma" and at(tokens, index + 2).word in job.spellings:
        is_listed = at(tokens, index + 3).role in ("comma", "and", "edge", "end")
    if is_listed and token.word.isdigit():
        return item if is_named or item.isdigit() or before.role != "word" else None
    if following.role == "word" and v.is_plural(following.word):
        return None
    is_row_label = index == 0 and following.role == "colon" and item.isdigit()
    return item if is_named or is_row_label or (token.value > len(job.items) and token.word.isdigit()) else None


def _continues_list(tokens: list[Token], index: int, first: Token, is_range: bool, job: Job) -> str | None:
    token = at(tokens, index)
    if token.role == "items":
        return token.spans[0][0]
    if token.role == "number" and (is_range or first.role == "number"):
        if not is_range and at(tokens, index + 1).word in ("of", "/"):
            return None
        if is_range and first.role == "items" and token.start - tokens[index - 2].end > 2:
            return None  # "A1 - 3 retries"
        return job.spellings.get(token.word) or job.numbers.get(int(token.value))
    if is_range and token.role == "word" and token.word[:-3].rstrip("0123456789") in first.word:
        number = NUMBERED.search(token.word)
        return job.items[-1] if number and int(number[1]) > max(len(job.items), len(job.numbers)) else None
    return None
