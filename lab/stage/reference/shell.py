"""The agent's one tool."""

import os
import signal
import subprocess

TOOL = {
    "type": "function",
    "function": {
        "name": "shell",
        "description": "Run a command in bash and return its output.",
        "parameters": {
            "type": "object",
            "properties": {
                "command": {"type": "string"},
                "timeout": {"type": "number", "description": "Seconds after which the command is killed."},
                "background": {"type": "boolean", "description": "Return at once and leave the command running."},
            },
            "required": ["command"],
        },
    },
}


def run(command: str, timeout: float = 120, background: bool = False) -> str:
    process = subprocess.Popen(
        ["bash", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL if background else subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        start_new_session=True,
    )
    if background:
        return "The command is running in the background."  # and nothing will tell of its end
    try:
        output = process.communicate(timeout=timeout)[0]
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGTERM)
        output = process.communicate()[0] + f"Command timed out after {timeout:g} s\n"
    code = process.returncode if process.returncode >= 0 else 128 - process.returncode
    return f"{output}Exit code {code}" if code else output or "(no output)"
