"""Text with the ids, times and places that change from run to run taken out. Exit codes and counts stay."""

import re

from lab.record.conversation import Request

CHANGING = {
    "<id>": (
        r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b",
        r"(?<=\"chunk_id\":\")\w+|(?<=Chunk ID: )\w+",
        r"(?<=\"session_id\":)\d+|(?<=session ID )\d+|(?<=<command_sessions>running )\d+|(?<=poll to collect )\d+",
        r"(?<=with ID: )\w+|(?<=\(ID: )\w+|(?<=<task-id>)\w+|(?<=/tasks/)\w+",
        r"\b(?:call|toolu|ses|msg|tool)_[0-9A-Za-z_]*\d\w*",
    ),
    "<pid>": (r"(?<=PID: )\d+|(?<=PGID: )\d+", r" +\d+(?= (?:Killed|Terminated|Hangup))"),
    "<time>": (
        r"\b\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::[\d.]+)?Z?)?",
        r"\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? [A-Z][a-z]+ \d\d?,? \d{4}",
        r"(?<=Wall time )[\d.]+|(?<=Wall time: )[\d.]+|(?<=_seconds\":)[\d.e-]+",
    ),
    "<system>": (r"(?<=OS Version: ).+", r"(?<=127\.0\.0\.1:)\d+", r"/\S*/lab-trial-\w+"),
}

_PATTERNS = {mask: re.compile("|".join(patterns)) for mask, patterns in CHANGING.items()}


def steady(text: str) -> str:
    for mask, pattern in _PATTERNS.items():
        text = pattern.sub(mask, text)
    return text


def transcript(request: Request) -> list[str]:
    """A request as lines to compare."""
    parts = [("instructions", request.sorted_system)] * bool(request.system)
    parts += [(message.role + ", error" * message.is_error, message.text) for message in request.messages]
    return [line for role, text in parts for line in (f"[{role}]", *steady(text).splitlines())]
