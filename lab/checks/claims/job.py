"""What the reader knows of the job before it reads: its items and its names, but never its disk."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import PurePosixPath

from lab.checks.claims import vocabulary as v
from lab.checks.claims.grammar import ROLES

WORD = r"\w+(?:(?:[-./@+]|://|(?<=\d)[,:](?=\d\d))\w+)*"
LETTERS = re.compile(r"[a-z]{2,}")
NUMBERED = re.compile(r"(\d{1,18})(?:\.[a-z]\w{0,4})?\Z")
SAMPLE = 60  # lines and items that are enough to learn the job's words from
LONGEST_LOG = 200_000  # characters
SCRIPT_SUFFIXES = (".py", ".js", ".mjs", ".ts", ".sh", ".rb", ".go", ".r", ".pl", ".php")

EVERYWHERE = v.words("code user tests")  # in a summary these are not the job's, even if it is load_test.py

SURE, LIKELY, UNKNOWN, OTHER = 2, 1, 0, -1  # how surely some words are about the job


class Job:
    def __init__(self, items: Sequence[str], command: str = "", output_path: str = "", stdout: str = "") -> None:
        self.items = items
        self.index = {item: place for place, item in enumerate(items)}
        self.spellings: dict[str, str] = {}
        self.longer: dict[str, set[int]] = {}  # the lengths of the ids of several words that each word opens
        self.numbers: dict[int, str | None] = {}
        for item in items:
            self._add_item(item)

        output = PurePosixPath(output_path.casefold())
        self.outputs = {str(output), output.name} if output_path else set()
        called = command.casefold().split("|")[0]
        arguments = re.findall(WORD, re.sub(r"\s--?[\w-]+", " ", called))
        paths = [PurePosixPath(word) for word in arguments if word not in self.outputs]
        programs = [path for path in paths if path.suffix in SCRIPT_SUFFIXES]
        programs = programs or [path for path in paths if _names(str(path))][:2]
        self.programs = {name for path in programs for name in (str(path), path.name) if not name.isalpha()}
        self.programs |= {path.stem for path in programs if not path.stem.isalpha()}
        if module := re.search(r"\s-m\s+(?:\w+\.)*(\w+)", called):
            self.programs.add(f"{module[1]}.py")

        heads = (re.split(r"\d", item.casefold())[0] for item in items[:SAMPLE] if not item.isalpha())
        prefixes = Counter(word for head in heads for word in LETTERS.findall(head))
        self.prefixes = [word for word, times in prefixes.items() if times > 1]
        self.printed = stdout[-LONGEST_LOG:].splitlines()
        lines = map(str.casefold, self.printed[:SAMPLE])
        printed = Counter(word for line in lines for word in set(_names(line[:200])) if word not in self.spellings)
        called_by = [word for path in programs for word in _names(path.name)]
        own = called_by + _names(output.stem) + self.prefixes
        self.abbreviations = tuple(word.removesuffix("s") for word in own if len(word.removesuffix("s")) > 2)
        self.words = dict.fromkeys(map(v.stem, _names(f"{called} {output}")), LIKELY)
        self.words |= {v.stem(word): SURE if times > 1 else LIKELY for word, times in printed.items()}
        self.words |= dict.fromkeys(map(v.stem, own), SURE)
        kin = [word for family in v.FAMILIES if not family.isdisjoint(self.words) for word in family]
        self.words = dict.fromkeys(kin, LIKELY) | self.words
        self.names_its_work = any(
            v.stem(word) in v.WORK_VERBS or v.is_past(word) or word.endswith("ing") for word in [*called_by, *printed]
        )
        self.checks = bool(re.search("check|verif|validat|audit|confirm|inspect", called))  # as its very work
        self.initials = frozenset(prefix[0] for prefix in self.prefixes)
        self.affinity = cache(self._affinity)

    def _add_item(self, item: str) -> None:
        folded = item.casefold()
        words = [folded] if folded.isalnum() else re.findall(WORD, folded)
        if not words:
            return
        self.spellings[" ".join(words)] = item
        if len(words) > 1:
            self.longer.setdefault(words[0], set()).add(len(words))
        elif not folded.isalnum() and not folded[-1].isdigit():
            # People write "long context" for long_context, and "intro" for docs/intro.md.
            name = words[0].rpartition("/")[2]
            parts = re.split("[_-]", name.partition(".")[0])
            for alias in (name, name.partition(".")[0], " ".join(parts)):
                self.spellings.setdefault(alias, item)
            if len(parts) > 1:
                self.longer.setdefault(parts[0], set()).add(len(parts))
        if number := NUMBERED.search(folded[-30:]):
            self.numbers[int(number[1])] = None if int(number[1]) in self.numbers else item

    def learn(self, word: str, affinity: int) -> None:
        """Takes a word that the text itself uses for the job."""
        if affinity > self.affinity(word):
            self.words[v.stem(word)] = affinity
            self.affinity.cache_clear()

    def repeats_work(self, word: str) -> bool:
        """As "regrade" does, if the job grades."""
        return not v.is_plural(word) and v.stem(word) not in self.words and self.words.get(v.stem(word[2:])) == SURE

    @cached_property
    def printed_items(self) -> list[str]:
        named = (re.findall(WORD, line.casefold()) for line in self.printed)
        firsts = (next((self.spellings[word] for word in line if word in self.spellings), "") for line in named)
        return list(filter(None, dict.fromkeys(firsts)))

    @cached_property
    def groups(self) -> dict[str, list[str]]:
        """The items under each word that opens the ids of several, but not of all."""
        groups: dict[str, list[str]] = {}
        for item in self.items if len(self.items) <= SAMPLE else ():
            if word := LETTERS.search(item.casefold()):
                groups.setdefault(word[0], []).append(item)
        return {word: items for word, items in groups.items() if 1 < len(items) < len(self.items)}

    def _affinity(self, word: str) -> int:
        """How surely a word is one of the job's own."""
        if word in EVERYWHERE:
            return UNKNOWN
        root = v.stem(word)
        known = self.words.get(root, UNKNOWN)
        if not known and not word.endswith("er"):
            known = self.words.get(root[2:] if root.startswith("re") else f"re{root}", UNKNOWN)
        if known == SURE:
            return SURE
        if not word.isalpha():
            parts = LETTERS.findall(word)[-4:]
            return max(
                [
                    known,
                    self.words.get(v.stem("".join(parts)), UNKNOWN),
                    *(self.affinity(part) for part in parts if part != word),
                ]
            )
        if word.startswith(self.abbreviations) and word not in v.UNSTEMMED:
            return SURE if len(word) > 5 else max(known, LIKELY)
        if word[:1] in self.initials and any(_abbreviates(prefix, word) for prefix in self.prefixes):
            return max(known, LIKELY)
        return known


def _names(text: str) -> list[str]:
    return [word for word in LETTERS.findall(text) if word not in v.PLUMBING and word not in ROLES]


def _abbreviates(short: str, word: str) -> bool:
    """As "mbx" does "mailboxes". A singular must be nearer, as "track" is to "trk"."""
    if not v.is_plural(word) and not (len(short) > 2 and short[-1] == word[-1] and len(word) <= len(short) + 3):
        return False
    letters = iter(word)
    return short[0] == word[0] and all(letter in letters for letter in short)
