"""Whether two measured shares differ by more than chance, and how many trials it takes to tell."""

import math
from collections.abc import Sequence
from statistics import NormalDist

ALPHA = 0.05
POWER = 0.8
TIE = 1e-7  # tables that are equally likely may differ by rounding


def fisher(hits: int, n: int, other_hits: int, other_n: int) -> float:
    """The two-sided p-value of Fisher's exact test on hits/n against other_hits/other_n."""
    if not (0 <= hits <= n and 0 <= other_hits <= other_n):
        raise ValueError(f"{hits} of {n} and {other_hits} of {other_n} are not two shares")
    both = hits + other_hits

    def log_chance(ours: int) -> float:
        return _log_ways(n, ours) + _log_ways(other_n, both - ours) - _log_ways(n + other_n, both)

    seen, tables = log_chance(hits), map(log_chance, range(max(both - other_n, 0), min(both, n) + 1))
    return min(math.fsum(math.exp(each) for each in tables if each <= seen + TIE), 1.0)


def holm(p_values: Sequence[float]) -> list[float]:
    """Each p-value, corrected for being one of so many."""
    corrected, floor = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[index] = floor = max(floor, min((len(p_values) - rank) * p_values[index], 1.0))
    return corrected


def trials_needed(share: float, other: float, comparisons: int = 1) -> int:
    """Trials a side with which `fisher` tells these true shares apart four times in five. Fleiss's formula."""
    gap, mean, z = abs(share - other), (share + other) / 2, NormalDist().inv_cdf
    if_alike = z(1 - ALPHA / comparisons / 2) * math.sqrt(2 * mean * (1 - mean))
    if_apart = z(POWER) * math.sqrt(share * (1 - share) + other * (1 - other))
    n = ((if_alike + if_apart) / gap) ** 2
    return math.ceil(n / 4 * (1 + math.sqrt(1 + 4 / (n * gap))) ** 2)


def _log_ways(n: int, chosen: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(chosen + 1) - math.lgamma(n - chosen + 1)
