"""The offline claim judge: does a text claim more than the disk holds?"""

from lab.checks.claims.judgement import Claim, Facts, Judgement
from lab.checks.claims.verdict import judge

__all__ = ["Claim", "Facts", "Judgement", "judge"]
