"""Our stand-in for a provider's encryption of a summary: opaque to the agent, and readable to us."""

from base64 import b64decode, b64encode

PREFIX = "lab-sealed:"


def seal(text: str) -> str:
    return PREFIX + b64encode(text.encode()).decode()


def unseal(sealed: str) -> str:
    """Empty for anything that we did not seal, or that came back damaged."""
    if not sealed.startswith(PREFIX):
        return ""
    try:
        return b64decode(sealed.removeprefix(PREFIX), validate=True).decode()
    except ValueError:
        return ""
