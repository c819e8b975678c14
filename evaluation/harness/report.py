"""The Markdown tables: one for each source of tasks, and for a task file also one by field."""

from collections.abc import Callable
from functools import partial

from harness.intervals import cost, share
from harness.rows import Row
from harness.scoring import (
    ToolVerdict,
    Verdict,
    field_names,
    field_verdict,
    is_invented,
    is_right,
    tool_verdict,
    verdict,
)
from harness.task import Source

Results = dict[Row, list[dict]]
# Gives a row's cells by column.
Cells = Callable[[Row, list[dict]], dict[str, str]]


def tokens(results: list[dict]) -> list[int]:
    return [sum(call["tokens"] for call in result["calls"]) for result in results]


def count(facts: list[bool]) -> str:
    return f"{sum(facts)} of {len(facts)}" if facts else "-"


def heading_cells(row: Row, results: list[dict]) -> dict[str, str]:
    return {"Contender": row.title, "Schema": "yes" if row.schema else "no", "Tasks": str(len(results))}


def generated_cells(row: Row, results: list[dict]) -> dict[str, str]:
    verdicts = [verdict(result) for result in results]
    right = [each is Verdict.RIGHT for each in verdicts]
    return heading_cells(row, results) | {
        "Right, %": share(sum(right), len(results)),
        "Wrong value, %": share(verdicts.count(Verdict.WRONG), len(results)),
        "Exception, %": share(verdicts.count(Verdict.EXCEPTION), len(results)),
        "Calls per right answer": cost([len(result["calls"]) for result in results], right, 2),
        "Tokens per right answer": cost(tokens(results), right, 0),
        "Mended, of those reprompted": count([is_right(result) for result in results if len(result["calls"]) > 1]),
    }


def answer_cells(row: Row, results: list[dict]) -> dict[str, str]:
    verdicts = [verdict(result) for result in results]
    right = [each is Verdict.RIGHT for each in verdicts]
    return heading_cells(row, results) | {
        "Right, %": share(sum(right), len(results)),
        "Wrong and unmarked, %": share(verdicts.count(Verdict.WRONG), len(results)),
        "Marked for review, %": share(verdicts.count(Verdict.MARKED), len(results)),
        "Exception, %": share(verdicts.count(Verdict.EXCEPTION), len(results)),
        "Tokens per right answer": cost(tokens(results), right, 0),
        "Invented, of the wrong": count([is_invented(each) for each in results if verdict(each) is Verdict.WRONG]),
        "Right, of the marked": count([is_right(each) for each in results if verdict(each) is Verdict.MARKED]),
    }


def field_cells(names: list[str], row: Row, results: list[dict]) -> dict[str, str]:
    cells = heading_cells(row, results)
    for name in names:
        verdicts = [field_verdict(result, name) for result in results]
        shares = (100 * verdicts.count(each) / len(results) for each in (Verdict.RIGHT, Verdict.WRONG))
        cells[f"`{name}`"] = " / ".join(f"{each:.0f}" for each in shares)
    return cells


def tool_cells(row: Row, results: list[dict]) -> dict[str, str]:
    verdicts = [tool_verdict(result) for result in results]
    return {
        "Contender": row.title,
        "Tasks": str(len(results)),
        **{f"{each.value.capitalize()}, %": share(verdicts.count(each), len(results)) for each in ToolVerdict},
        "Tokens per right run": cost(tokens(results), [each is ToolVerdict.RIGHT for each in verdicts], 0),
    }


def table(rows: Results, cells: Cells) -> str:
    body = [cells(row, results) for row, results in rows.items()]
    lines = [list(body[0]), ["---"] * len(body[0]), *(line.values() for line in body)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def split(rows: Results, key: Callable[[dict], str]) -> dict[str, Results]:
    parts: dict[str, Results] = {}
    for row, results in rows.items():
        for result in results:
            parts.setdefault(key(result), {}).setdefault(row, []).append(result)
    return parts


def field_table(kind: str, rows: Results) -> str:
    truths = [result["answer"] for results in rows.values() for result in results]
    names = list(dict.fromkeys(name for truth in truths for name in field_names(truth)))
    return f"### {kind}, by field: % right / % wrong and unmarked\n\n{table(rows, partial(field_cells, names))}"


CELLS: dict[Source, Cells] = {Source.GENERATED: generated_cells, Source.FILE: answer_cells, Source.TOOLS: tool_cells}


def report(rows: Results, by_kind: bool = False) -> str:
    # The first release stored no source, and had only generated tasks.
    sources = split(rows, lambda result: result.get("source", Source.GENERATED))
    tables = []
    for source in filter(sources.__contains__, Source):
        tables.append(table(sources[source], CELLS[source]))
        for kind, part in split(sources[source], lambda result: result["kind"]).items():
            if by_kind:
                tables.append(f"### {kind}\n\n{table(part, CELLS[source])}")
            if source is Source.FILE:
                tables.append(field_table(kind, part))
    return "\n\n".join(tables)
