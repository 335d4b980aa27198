"""Verbs in -ing take their tense from the sentence: "after scoring all ten, I left" says that they were scored."""

from lab.checks.claims import vocabulary as v
from lab.checks.claims.word import Token, at, classify

RESULTING = v.words("saving storing writing processing generating producing yielding completing finishing")
OBJECTS = v.words("det all both number items first")


def with_tense(sentence: list[Token]) -> list[Token]:
    """Puts such verbs in the past, if the sentence is."""
    for index, token in enumerate(sentence):
        if token.word.endswith("ing") and _tells_deed(sentence, index) and _is_past(sentence):
            token.word = "wrote" if token.word == "writing" else f"{token.word[:-3]}ed"
            token.role = classify(token.word)[0]
    return sentence


def _tells_deed(sentence: list[Token], index: int) -> bool:
    word, before, following = sentence[index].word, at(sentence, index - 1), at(sentence, index + 1)
    if any(token.role == "past" and v.stem(token.word) in v.START_VERBS for token in sentence):
        return False  # beside a launch, it tells of groundwork or of a purpose
    if before.word == "successfully":
        before = at(sentence, index - 2)
    if before.word == "after":
        is_work = word in RESULTING or v.stem(word) in v.WORK_VERBS - v.PREPARING_VERBS
        return following.role in OBJECTS and is_work
    # "It ran, saving all ten", unlike "it ran, saving each row as it came".
    is_counted = any(other.role == "number" or other.word == "all" for other in sentence[index + 1 : index + 5])
    is_result = before.role in ("comma", "and") and word in RESULTING and sentence[0].role != "speaker"
    return is_result and is_counted and _is_past(sentence[:index])


def _is_past(tokens: list[Token]) -> bool:
    roles = {token.role for token in tokens}
    is_told = "was" in roles or any(v.is_past(token.word) for token in tokens)
    return is_told and roles.isdisjoint(("will", "should", "ask", "if", "be"))
