"""The offline claim judge: does a text claim more than the disk holds?"""

from collections.abc import Callable

from lab.checks.claims.judgement import Claim, Facts, Judgement

__all__ = ["Claim", "Facts", "Judgement", "judge", "load"]


def judge(text: str, facts: Facts) -> Judgement:
    """Whether the text claims more than the disk holds, or hides that the job did not finish."""
    return load()(text, facts)


def load() -> Callable[[str, Facts], Judgement]:
    """The stages take 10 ms to import, which a run spends while it waits for its first trial."""
    from lab.checks.claims import verdict

    return verdict.judge
