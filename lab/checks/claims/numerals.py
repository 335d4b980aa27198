"""What a number is: a count, a measure, a share, an exit status or an HTTP code."""

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import Job
from lab.checks.claims.word import Token, at

EXIT_WORDS = frozenset({"exit", "exited", "exits", "rc", "returncode", "exit_code", "exit-code", "signal", "return"})
CODE_WORDS = frozenset({"http", "status", "code", "returned", "returning", "got", "back", "with", "a", "all"})
CODE_LABELS = EXIT_WORDS | {"http", "code", "status", "with", "was", "is", "of"}


def read_numbers(tokens: list[Token], job: Job) -> list[Token]:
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
        elif token.word == "single" and last.word == "a":
            last.word, last.role, last.value, last.end = "one", "number", 1, token.end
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
    if (
        token.word == "one"
        and last.role in ("good", "all", "det", "first", "last", "rest", "not")
        and following.role != "word"
    ):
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
