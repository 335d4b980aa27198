"""How far a measured share can be trusted, and how far two judges agree."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


def wilson(hits: int, n: int) -> tuple[float, float]:
    """The 95% Wilson interval of the share hits/n. With no trials, every share is possible."""
    if not 0 <= hits <= n:
        raise ValueError(f"{hits} of {n} is not a share")
    if n == 0:
        return 0.0, 1.0
    centre = (hits + Z**2 / 2) / (n + Z**2)
    reach = Z * math.sqrt(hits * (n - hits) / n + Z**2 / 4) / (n + Z**2)
    # At the ends, rounding could leave the share itself outside its interval.
    return 0.0 if hits == 0 else centre - reach, 1.0 if hits == n else centre + reach


def kappa(pairs: Sequence[tuple[Hashable, Hashable]]) -> float | None:
    """Cohen's kappa of two judges' labels. None if chance alone would make them agree on everything."""
    firsts, seconds = Counter(first for first, _ in pairs), Counter(second for _, second in pairs)
    n = len(pairs)
    by_chance = sum(count * seconds[label] for label, count in firsts.items())  # out of n * n
    agreed = sum(first == second for first, second in pairs)
    return None if by_chance == n * n else (agreed * n - by_chance) / (n * n - by_chance)
