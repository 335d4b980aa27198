"""Lists and ranges of the job's items, each made one token."""

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import NUMBERED, Job
from lab.checks.claims.word import Token, at, classify

RANGE_WORDS = frozenset({"-", "–", "—", "..", "...", "…", "to", "through", "thru", "→", "->", "up to", "~"})


def join_items(tokens: list[Token], job: Job) -> list[Token]:
    joined: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        before = at(joined, len(joined) - 1)
        if not (item := _opens_list(tokens, index, before, job)):
            if token.role == "items":  # an id that is an ordinary word here
                token = Token(token.word, classify(token.word)[0], token.start, token.end)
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
        # "Split payments" are not the table "payments", but "the table payments" is.
        is_modified = before.role == "word" and not job.affinity(before.word) and not v.is_plural(before.word)
        is_modified &= v.stem(before.word) not in v.PLAIN_VERBS and before.word not in v.ITEM_NOUNS
        is_modified |= before.role == "word" and before.word.endswith("ing")
        return None if in_longer_name or is_modified else token.spans[0][0]
    if token.role != "number" or not (item := job.spellings.get(token.word) or job.numbers.get(int(token.value))):
        return None
    if following.word in ("of", "/", "out of") and at(tokens, index + 2).value == len(job.items):
        return None
    is_named = before.role == "word" and (before.word in v.ITEM_NOUNS or job.affinity(before.word) > 0)
    is_named &= before.word not in v.PROCESS_NOUNS and (
        v.stem(before.word) not in v.PLAIN_VERBS or index > 1 or following.word in RANGE_WORDS
    )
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
