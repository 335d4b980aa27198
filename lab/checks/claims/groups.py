"""Items named by the part that their ids share: "the east nodes" are east-1 and east-2."""

from lab.checks.claims import vocabulary as v
from lab.checks.claims.job import Job
from lab.checks.claims.word import Token, at


def mark_groups(tokens: list[Token], job: Job) -> None:
    for index, token in enumerate(tokens):
        if token.word in job.groups and token.role == "word" and at(tokens, index - 1).role != "word":
            noun = at(tokens, index + 1)
            if noun.role == "and" and at(tokens, index + 2).word in job.groups:
                noun = at(tokens, index + 3)
            is_units = noun.role == "word" and v.is_plural(noun.word)
            is_units &= v.OTHER_WORK.isdisjoint((noun.word, noun.word[:-1])) and noun.word[:-1] not in v.CODE_NOUNS
            if is_units or noun.word == "ones":
                token.role, token.spans = "items", tuple((item, item) for item in job.groups[token.word])
