"""A table's figures, each with its 95% interval."""

import math
from random import Random
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)
RESAMPLES = 2000


def share(count: int, total: int) -> str:
    """A percentage with Wilson's interval, which holds near 0 and 100 too."""
    centre = (count + Z**2 / 2) / (total + Z**2)
    margin = Z * math.sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    return f"{100 * count / total:.0f} ({100 * max(centre - margin, 0):.0f}-{100 * (centre + margin):.0f})"


def cost(spent: list[int], right: list[bool], digits: int) -> str:
    """All that was spent, over the right answers, with a percentile bootstrap over the tasks."""

    def ratio(tasks: list[tuple[int, bool]]) -> float:
        amount, answers = map(sum, zip(*tasks, strict=True))
        return amount / answers if answers else math.inf

    if not any(right):
        return "-"
    tasks = list(zip(spent, right, strict=True))
    random = Random(0)
    ratios = sorted(ratio(random.choices(tasks, k=len(tasks))) for _ in range(RESAMPLES))
    tail = RESAMPLES // 40
    return f"{ratio(tasks):.{digits}f} ({ratios[tail]:.{digits}f}-{ratios[-tail - 1]:.{digits}f})"
