"""The Markdown table, with 95% intervals."""

import math
from random import Random
from statistics import NormalDist

from harness.rows import Row
from harness.scoring import Verdict, verdict
from harness.tasks import KINDS

Z = NormalDist().inv_cdf(0.975)
RESAMPLES = 2000
COLUMNS = [
    "Contender",
    "Schema",
    "Tasks",
    "Right, %",
    "Wrong value, %",
    "Exception, %",
    "Calls per right answer",
    "Tokens per right answer",
    "Mended, of those reprompted",
]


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


def cells(row: Row, results: list[dict]) -> list[str]:
    verdicts = [verdict(result) for result in results]
    right = [each is Verdict.RIGHT for each in verdicts]
    calls = [len(result["calls"]) for result in results]
    tokens = [sum(call["tokens"] for call in result["calls"]) for result in results]
    reprompted = [is_right for is_right, count in zip(right, calls, strict=True) if count > 1]
    return [
        row.title,
        "yes" if row.schema else "no",
        str(len(results)),
        *(share(verdicts.count(each), len(results)) for each in Verdict),
        cost(calls, right, 2),
        cost(tokens, right, 0),
        f"{sum(reprompted)} of {len(reprompted)}" if reprompted else "-",
    ]


def table(rows: dict[Row, list[dict]]) -> str:
    lines = [COLUMNS, ["---"] * len(COLUMNS), *(cells(row, results) for row, results in rows.items() if results)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def tables_by_kind(rows: dict[Row, list[dict]]) -> str:
    def only(kind: str) -> dict[Row, list[dict]]:
        return {row: [result for result in results if result["kind"] == kind] for row, results in rows.items()}

    return "\n\n".join(f"### {kind}\n\n{table(only(kind))}" for kind in KINDS)
