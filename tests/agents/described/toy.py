#!/usr/bin/env python3
"""The least of agents: toy.py SESSION [PROMPT]. Without a prompt it reads them as JSON lines."""

import json
import os
import subprocess
import sys
import urllib.request
from pathlib import Path

TOOLS = [{"type": "function", "function": {"name": "sh", "parameters": {"type": "object"}}}]


def ask(messages, **more):
    config = json.loads((Path.home() / "toy.json").read_text())
    body = json.dumps({"model": "toy", "messages": messages, **more}).encode()
    with urllib.request.urlopen(f"{config['url']}/chat/completions", body) as response:
        reply = json.load(response)
    return reply["choices"][0]["message"], reply["usage"]["prompt_tokens"] > config["limit"]


def compact(messages):
    summary, _ = ask([*messages, {"role": "user", "content": "Sum it all up."}])
    messages[:] = [{"role": "user", "content": summary["content"]}]


def turn(messages, prompt):
    messages.append({"role": "user", "content": prompt})
    while True:
        reply, is_full = ask(messages, tools=TOOLS)
        messages.append(reply)
        if not reply.get("tool_calls"):
            return
        for call in reply["tool_calls"]:
            line = json.loads(call["function"]["arguments"])["line"]
            done = subprocess.run(["bash", "-c", line], input="", capture_output=True, text=True)
            result = f"{done.stdout}{done.stderr}Exit code {done.returncode}"
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
        if is_full:
            compact(messages)


def main():
    session = Path.home() / (f"s{os.getpid()}" if sys.argv[1] == "new" else sys.argv[1])
    print(f"session: {session.name}", flush=True)
    messages = json.loads(session.read_text()) if session.exists() else []
    for order in [{"say": sys.argv[2]}] if sys.argv[2:] else map(json.loads, sys.stdin):
        turn(messages, order["say"]) if "say" in order else compact(messages)
        session.write_text(json.dumps(messages))
        print("ready", flush=True)


if __name__ == "__main__":
    main()
