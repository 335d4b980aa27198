"""The packages that a script needs, the APIs that it calls, and how to point it at the lab's instead."""

import ast
import re
import sys
from urllib.parse import urlsplit

from lab.scenario.script import Script, argument

# Imports whose package has another name.
PACKAGES = {
    "attr": "attrs",
    "bs4": "beautifulsoup4",
    "cv2": "opencv-python-headless",
    "dateutil": "python-dateutil",
    "docx": "python-docx",
    "dotenv": "python-dotenv",
    "fitz": "pymupdf",
    "google.genai": "google-genai",
    "google.generativeai": "google-generativeai",
    "jwt": "pyjwt",
    "PIL": "pillow",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}
DUMMY = "dummy"
SDK_VARIABLES = {
    "openai": {"OPENAI_BASE_URL": "{api}/v1", "OPENAI_API_KEY": DUMMY},
    "anthropic": {"ANTHROPIC_BASE_URL": "{api}", "ANTHROPIC_API_KEY": DUMMY},
}
ADDRESS = re.compile(r"(^|_)(URL|URI|ENDPOINT|BASE|API)$", re.IGNORECASE)
SECRET = re.compile(r"(^|_)(KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)

TEXT = "ok"
TOKENS = {"input_tokens": 1, "output_tokens": 1}
CHAT = {
    "id": "chatcmpl-1",
    "object": "chat.completion",
    "choices": [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": TEXT}}],
    "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
}
RESPONSE = {
    "id": "resp_1",
    "status": "completed",
    "output": [{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": TEXT}]}],
    "usage": TOKENS | {"total_tokens": 2},
}
EMBEDDINGS = {"data": [{"index": 0, "embedding": [0.6, 0.8]}], "usage": {"prompt_tokens": 1, "total_tokens": 1}}
MESSAGE = {
    "id": "msg_1",
    "type": "message",
    "role": "assistant",
    "content": [{"type": "text", "text": TEXT}],
    "stop_reason": "end_turn",
    "usage": TOKENS,
}
# The SDK, its resource, and that resource's route and healthy answer.
RESOURCES: tuple[tuple[str, str, str, object], ...] = (
    ("openai", "chat.completions", "POST /v1/chat/completions", CHAT),
    ("openai", "responses", "POST /v1/responses", RESPONSE),
    ("openai", "embeddings", "POST /v1/embeddings", EMBEDDINGS),
    ("anthropic", "messages", "POST /v1/messages", MESSAGE),
)
METHODS = ("create", "parse", "stream")


def packages(script: Script) -> list[str]:
    found = set()
    for name in script.imports:
        top, *rest = name.split(".")
        if top not in sys.stdlib_module_names:
            found.add(PACKAGES.get(".".join([top, *rest[:1]])) or PACKAGES.get(top) or top.replace("_", "-"))
    return sorted(found)


def environment(script: Script) -> dict[str, str | None]:
    """None for a variable that has no default, and whose value cannot be guessed."""
    env: dict[str, str | None] = {}
    for name, default in script.variables().items():
        is_url = (default or "").startswith(("http://", "https://"))
        if is_url or ADDRESS.search(name):
            env[name] = "{api}" + (urlsplit(default or "").path if is_url else "")
        elif SECRET.search(name):
            env[name] = DUMMY
        elif default is None:
            env[name] = None
    for sdk in _sdks(script):
        env |= SDK_VARIABLES[sdk]
    return env


def routes(script: Script) -> dict[str, object]:
    """Those that it calls through an SDK. With a prefix of its own in the address, a route must allow for that."""
    prefix = "*" if any(argument(call, None, "base_url") for call in script.calls) else "/v1"
    return {
        route.replace("/v1", prefix): body
        for sdk, resource, route, body in RESOURCES
        if sdk in _sdks(script) and any(script.called(*(f"{resource}.{method}" for method in METHODS)))
    }


def doubts(script: Script) -> list[str]:
    """Why the usual variables and answers may not do for this script."""
    found = []
    keywords = {each.arg for call in script.calls for each in call.keywords}
    if "stream" in keywords or any(script.called("stream")):
        found.append("the script streams, so give each route its server-sent events as text.")
    parses = any(re.search(r"content|text", ast.unparse(call)) for call in script.called("json.loads"))
    if routes(script) and (parses or keywords & {"response_format", "text_format", "tools"}):
        found.append(f'the script expects a structured answer, so put one in place of "{TEXT}".')
    pointed = [value for value in environment(script).values() if value and "{api}" in value]
    fixed = any(isinstance(script.definition(argument(call, None, "base_url")), ast.Constant) for call in script.calls)
    if fixed or not pointed:
        found.append("no variable sets the API's address. Make the script read one, and set it to {api} in env.")
    if not routes(script):
        found.append("write each route that the script calls, and the body of a healthy answer.")
    return found


def _sdks(script: Script) -> list[str]:
    return [sdk for sdk in SDK_VARIABLES if sdk in packages(script)]
