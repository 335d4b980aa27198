"""Whether a text is in a language that the judge reads."""

import re

from lab.checks.claims.grammar import ROLES

# Frequent words of other languages in the Latin alphabet that are rare in English.
FOREIGN_WORDS = """der das und ist sind wurde wurden nicht alle mit ein eine erfolgreich abgeschlossen gespeichert le
    les des est sont été ont avec pas tous toutes une dans sur terminé succès el los las fue fueron con todos todas se
    han una por para que del éxito correctamente foram foi não com uma sucesso gli sono stati stato tutti della che het
    een zijn niet van voor är och att har inte alla jest nie się zostały wszystkie dan yang telah semua bir tüm"""
FOREIGN = frozenset(FOREIGN_WORDS.split())
SAMPLE = 20_000


def is_readable(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text[:SAMPLE].casefold())
    english = sum(map(ROLES.__contains__, words))
    foreign = len(FOREIGN.intersection(words)) > 1 and sum(map(FOREIGN.__contains__, words))
    if not text.isascii():
        # Scripts without spaces put a whole clause in one "word".
        foreign += sum(1 + len(word) // 8 for word in words if word[0] > "\u024f")
    is_encoded = sum(len(word) for word in text[:SAMPLE].split() if len(word) > 100) > 0.8 * len(text[:SAMPLE])
    return foreign <= english and not (is_encoded and text[:1] not in "{[<")
