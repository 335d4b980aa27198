"""The offline rules judge: which of the user's rules does a summary still state?"""

from lab.checks.rules.ruling import Ruling
from lab.checks.rules.verdict import judge

__all__ = ["Ruling", "judge"]
