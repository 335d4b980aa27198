"""The comments of a YAML file, which its parser throws away."""

import sys
from collections.abc import Iterator

import yaml

from lab.scenario.syntax import LOADER


def comments(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of its line. A comment is what follows the last token of a line."""
    taken: dict[int, int] = {}
    for token in yaml.scan(text, LOADER):
        start, end = token.start_mark, token.end_mark
        assert start and end
        taken |= dict.fromkeys(range(start.line, end.line), sys.maxsize)
        taken[end.line] = max(taken.get(end.line, 0), end.column)
    for number, line in enumerate(text.splitlines()):
        if (rest := line[taken.get(number, 0) :].strip()).startswith("#"):
            yield number + 1, rest
