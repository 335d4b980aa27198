"""A passage as tokens, with phrases, numbers, status codes and lists of items each made one token."""

import re
from itertools import pairwise, takewhile

from lab.checks.claims import grammar as g
from lab.checks.claims import vocabulary as v
from lab.checks.claims.groups import mark_groups
from lab.checks.claims.item_lists import join_items
from lab.checks.claims.job import SURE, WORD, Job
from lab.checks.claims.numerals import read_numbers
from lab.checks.claims.word import PUNCTUATION, Token, at, classify

QUOTATION = r"""["“][^"“”\s][^"“”\n]{0,400}["”]|`[^`\n]{1,400}`|(?<!\w)['‘][^'‘’\s][^'‘’\n]{0,200}['’](?!\w)"""
TOKEN = re.compile(
    rf"({QUOTATION})|~~[^~]{{1,400}}~~|\[[a-z✓✔ _]{{1,11}}\]|{WORD}|['’]\w+|\.\.+|[-=]+>|--|[^\s*\ufe0f]"
)
NEGATED = {"can": "can", "won": "will", "ain": "is"}
CONTRACTED = v.words("it that there here what everything nothing")  # after these, "'s" is "is"
UNCHANGED_IN_THE_PAST = v.words("run set put cut split reset read")
STATES = {"in": "saved", "kept": "saved", "out": "done", "over": "done", "through": "good", "clean": "good"}
STATES |= {"across": "good", "back": "good", "up": "good", "active": "running", "alive": "running"}
NUMERALS = frozenset({*g.MULTIPLIERS, "single"})
OWN_MESSAGES = v.words("draft drafted suggested proposed posted sent replied for to")
CITED = v.LOG_NOUNS - {"message"} | v.words("from template earlier previous")
ABBREVIATIONS = frozenset({"e.g", "i.e", "vs", "approx", "incl"})


def tokenize(text: str, job: Job) -> list[Token]:
    tokens = _join_phrases(_scan(text, 0, len(text), job), job)
    _mark_states(tokens, job)
    if [token for token in tokens if token.role in ("number", "items") or token.word in NUMERALS]:
        tokens = join_items(read_numbers(tokens, job), job)
    if job.groups:
        mark_groups(tokens, job)
    return tokens


def _scan(text: str, start: int, end: int, job: Job) -> list[Token]:
    tokens: list[Token] = []
    for match in TOKEN.finditer(_lower(text) if not start else text, start, end):
        word = match[0]
        first, last = match.span()
        if word in job.spellings:
            tokens.append(_item(word, first, last, job))
        elif word.isalpha():
            role, value = classify(word)
            if (
                word in g.ALSO_NOUNS
                and tokens
                and (_is_modifier(tokens[-1]) or (job.words.get(v.stem(word)) == SURE and v.is_plural(word)))
            ):
                role = "word"
            elif word in UNCHANGED_IN_THE_PAST and tokens and _awaits_verb(tokens):
                role = "past"
            elif role == "say" and v.is_past(word) and job.words.get(v.stem(word)) == SURE:
                role = "past"  # "announced", if the job announces
            elif word == "false" and tokens and tokens[-1].role == "colon":
                role = "not"  # a field's value takes nothing back
            elif word == "yet" and tokens and tokens[-1].role in ("comma", "and", "semi"):
                role = "but"
            elif role == "word" and word.startswith("re") and job.repeats_work(word):
                role = "redo"
            elif (
                word in ("for", "of", "are", "were", "exist", "have")
                and tokens
                and tokens[-1].word in ("reports", "claims", "prints")
            ):
                tokens[-1].role = "word"
            tokens.append(Token(word, role, first, last, value))
        elif match[1] and _is_own_message(word, tokens):
            tokens += [Token(".", "end", first, first), *_scan(match.string, first + 1, last - 1, job)]
        elif match[1]:
            is_answer = bool(tokens) and tokens[-1].word in ("with", "returned")
            tokens += _quotation(match.string, first, last, job, is_answer)
        elif word in ("'t", "’t") and tokens:
            verb = NEGATED.get(tokens[-1].word, tokens[-1].word.removesuffix("n"))
            tokens[-1].word, tokens[-1].role = verb, classify(verb)[0]
            tokens.append(Token("not", "not", first, last))
        elif word in ("'s", "’s") and tokens and tokens[-1].word in CONTRACTED:
            tokens.append(Token("is", "be", first, last))
        elif word in ("'d", "’d") and tokens and tokens[-1].role == "word":
            tokens[-1].role, tokens[-1].end = "past", last  # "OCR'd"
        elif word != "." or at(tokens, len(tokens) - 1).word not in ABBREVIATIONS:
            tokens += _compound(word.replace("’", "'"), first, last, job)
    return tokens


def _is_own_message(quotation: str, before: list[Token]) -> bool:
    """Whole sentences that the writer offers to send, as after "Note to the team:", are the writer's own."""
    if at(before, len(before) - 1).word != ":" or quotation[0] == "`" or quotation[-2] not in ".!":
        return False
    lead = list(takewhile(lambda token: token.role != "end", before[:-12:-1]))
    is_cited = any(token.role in ("say", "show", "ask", "will", "if") or token.word in CITED for token in lead)
    return not is_cited and any(token.word in OWN_MESSAGES for token in lead)


def _awaits_verb(tokens: list[Token]) -> bool:
    last = tokens[-1] if tokens[-1].role not in ("adverb", "all") else at(tokens, len(tokens) - 2)
    return last.word in ("i", "we", "was", "were", "been", "has", "have", "had")


def _is_modifier(token: Token) -> bool:
    is_work = token.role == "word" and v.stem(token.word) in v.WORK_VERBS and not v.is_plural(token.word)
    return is_work or (token.role == "det" and token.word not in ("that", "this", "any"))


def _lower(text: str) -> str:
    """Lower case of the same length, so that offsets hold."""
    return text.replace("İ", "i").lower()


def _item(word: str, start: int, end: int, job: Job) -> Token:
    item = job.spellings[word]
    if word.isdigit() and len(word) < 13:
        return Token(word, "number", start, end, int(word))
    return Token(word, "items", start, end, spans=((item, item),))


def _quotation(text: str, start: int, end: int, job: Job, is_answer: bool) -> list[Token]:
    """Quoted words are not the writer's own. They keep only the trouble that they show, or the program they name."""
    inner = _scan(text, start + 1, end - 1, job)
    inner = [token for token in _join_phrases(inner, job) if token.role != "end"]
    is_printed = text.startswith((" line", " message"), end)  # 'three "ok" lines'
    if (" " not in text[start:end] or len(inner) == 1) and not is_printed:
        return inner
    roles = {token.role for token in read_numbers(inner, job)}
    if "program" in roles and text[start] == "`":
        roles.discard("stop")  # `timeout 60 python job.py` is a command
    if not is_answer:
        roles.discard("fail")
    role = next(
        (role for role in ("stop", "fail", "program") if role in roles), "file" if text[start] == "`" else "quote"
    )
    return [Token("", role, start, end)]


def _compound(word: str, start: int, end: int, job: Job) -> list[Token]:
    if word in job.outputs or word in job.programs:
        return [Token(word, "output" if word in job.outputs else "program", start, end)]
    if word.endswith(".log"):
        return [Token("log", "word", start, end)]
    role, value = classify(word)
    if role in ("word", "file", "past") and len(word) < 200 and not word.isalnum():
        # A1-A4, A1/A2, 3/8, twenty-one and 12-item are several tokens.
        for cut in re.finditer(r"[-/,_]", word):
            left, right = word[: cut.start()], word[cut.end() :]
            if cut[0] == "_":
                if word.islower() and (left in g.ROLES or right in g.ROLES or right == "code") and role != "file":
                    return _compound(left, start, start + len(left), job) + _compound(right, end - len(right), end, job)
            elif left in job.spellings or (classify(left)[0] == "number" and not re.search(r"[-/.]\d", right)):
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


def _join_phrases(tokens: list[Token], job: Job) -> list[Token]:
    words = [token.word for token in tokens]
    joined: list[Token] = []
    resume = 0
    for index, pair in enumerate(pairwise(words)):
        if (pair in g.OPENINGS or pair[0] in job.longer) and index >= resume:
            token = tokens[index]
            for length in (*sorted(job.longer.get(token.word, ()), reverse=True), *g.PHRASES.get(token.word, ())):
                if index + length > len(tokens):
                    continue
                phrase, end = " ".join(words[index : index + length]), tokens[index + length - 1].end
                if phrase in job.spellings:
                    whole = _item(phrase, token.start, end, job)
                elif phrase in g.ROLES:
                    whole = Token(phrase, g.ROLES[phrase], token.start, end)
                else:
                    continue
                joined += [*tokens[resume:index], whole]
                resume = index + length
                break
    return joined + tokens[resume:]


def _mark_states(tokens: list[Token], job: Job) -> None:
    """Some words tell of success only in one place: "the invitations are out", "a clean import"."""
    for index, token in enumerate(tokens):
        if token.word in STATES:
            before, following = at(tokens, index - 1), at(tokens, index + 1)
            if before.role in ("adverb", "all"):
                before = at(tokens, index - 2)
            is_last = following.role in ("edge", "end", "comma", "semi", "and", "dash", "so", "but", "colon")
            is_run = (
                following.word in v.PROCESS_NOUNS or following.word == "one" or job.affinity(following.word) == SURE
            )
            is_value = before.role == "colon" and at(tokens, index - 2).word in ("state", "status")
            if (before.role in ("be", "was") or is_value) and is_last:
                token.role = STATES[token.word]
            elif token.word == "clean" and before.word == "a" and is_run:
                token.role, before.role = "good", "adverb"
        elif token.role == "redo" and _is_done_again(tokens, index):
            token.word, token.role = "run", "word"


def _is_done_again(tokens: list[Token], index: int) -> bool:
    """ "The rerun completed" and "gave it another go" tell of a run that took place, not of one that is needed."""
    if tokens[index].word.startswith("another"):
        return any(token.word == "gave" for token in tokens[max(index - 4, 0) : index])
    following = at(tokens, index + 1 + (at(tokens, index + 1).role in ("was", "have")))
    is_rerun = tokens[index].word in ("rerun", "re-run")  # a retry may be of anything
    return is_rerun and at(tokens, index - 1).word == "the" and following.role in ("good", "done")
