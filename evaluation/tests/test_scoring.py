import json

import pytest

from harness.intervals import cost, share
from harness.report import report
from harness.rows import Row
from harness.scoring import ToolVerdict, Verdict, tool_verdict, verdict


@pytest.mark.parametrize(
    ("value", "answer", "expected"),
    [
        ({"name": " anna  BERG"}, {"name": "Anna Berg"}, Verdict.RIGHT),
        ([{"n": 2}, {"n": 1}], [{"n": 1}, {"n": 2}], Verdict.RIGHT),
        (None, None, Verdict.RIGHT),
        ({"n": 2.0, "note": None}, {"n": 2}, Verdict.RIGHT),
        ({"name": "Anna"}, {"name": "Anna Berg"}, Verdict.WRONG),
        ({"name": None}, {"name": "Anna"}, Verdict.WRONG),
        ([{"n": 1}, {"n": 1}], [{"n": 1}], Verdict.WRONG),
        ({"name": "", "phone": ""}, None, Verdict.WRONG),
    ],
)
def test_only_case_space_and_order_are_ignored(value: object, answer: object, expected: Verdict) -> None:
    assert verdict({"value": value, "answer": answer}) is expected


def test_an_exception_is_not_the_answer_none() -> None:
    assert verdict({"error": "failed", "answer": None}) is Verdict.EXCEPTION


def test_a_share_has_wilsons_interval() -> None:
    assert [share(0, 10), share(50, 100), share(10, 10)] == ["0 (0-28)", "50 (40-60)", "100 (72-100)"]


def test_a_cost_counts_the_failed_tasks_too() -> None:
    # The ratio is 3 / p - 2, and p is 0.5, give or take 0.0245.
    assert cost([1, 3] * 800, [True, False] * 800, 1) == "4.0 (3.7-4.3)"
    assert cost([3], [False], 0) == "-"


def test_a_reprompt_mends_only_where_the_answer_is_then_right() -> None:
    call = {"tokens": 10}
    results = [
        {"answer": 1, "value": 1, "calls": [call]},
        {"answer": 1, "value": 1, "calls": [call] * 2},
        {"answer": 1, "value": 2, "calls": [call] * 2},
        {"answer": 1, "error": "failed", "calls": [call] * 3},
    ]
    cells = (
        report({Row("starter", False): [{"kind": "flat"} | each for each in results]})
        .splitlines()[2]
        .strip("| ")
        .split(" | ")
    )
    assert [cell.split(" (")[0] for cell in cells[2:]] == ["4", "50", "25", "25", "4.00", "40", "1 of 3"]


def test_a_task_file_is_counted_as_its_caller_feels_it_and_by_field() -> None:
    truth = {"guest": {"name": "Anna"}, "rooms": [1]}
    task = {"source": "file", "kind": "stay", "answer": truth, "text": "Anna and Ben", "verbatim": ["guest.name"]}
    outcomes = [
        {"value": truth},
        {"value": truth, "doubts": ["$.rooms[0]"]},
        {"value": truth | {"guest": {"name": "Ben"}}},
        {"value": truth | {"guest": {"name": "Carl"}}},
        {"value": {"guest": None, "rooms": []}, "doubts": ["$.guest"]},
        {"value": {}, "doubts": ["$"]},
        *[{"error": "failed"}] * 4,
    ]
    results = [task | each | {"calls": [{"tokens": 10}]} for each in outcomes]
    answers, _, fields = report({Row("starter-checked", False): results}).split("\n\n")
    cells = answers.splitlines()[2].strip("| ").split(" | ")
    assert [cell.split(" (")[0] for cell in cells[2:]] == ["10", "10", "20", "30", "40", "100", "1 of 2", "1 of 3"]
    assert fields.splitlines()[0].endswith("| `guest.name` | `rooms` |")
    assert fields.endswith("| 20 / 20 | 30 / 10 |")


RIGHT = {"city": ["Oslo", "Oslo, Norway"], "days": [1, ""], "area": ["", {"corners": [[1.0, 2.0]]}]}


@pytest.mark.parametrize(
    ("runs", "rejected", "expected"),
    [
        ([{"city": "oslo"}], None, ToolVerdict.RIGHT),
        ([{"city": "Oslo, Norway", "days": None, "area": {"corners": [1, 2]}}], None, ToolVerdict.RIGHT),
        ([{"city": "Oslo", "area": {"corners": [2, 1]}}], None, ToolVerdict.WRONG),
        ([{"city": "Oslo", "days": True}], None, ToolVerdict.WRONG),
        ([{"city": "Oslo", "days": ""}], None, ToolVerdict.WRONG),
        ([{"city": "Oslo", "unit": "C"}], None, ToolVerdict.WRONG),
        ([{"days": 1}], None, ToolVerdict.WRONG),
        ([{"city": "Oslo"}] * 2, None, ToolVerdict.WRONG),
        ([{"city": "Lima"}], True, ToolVerdict.WRONG),
        ([], None, ToolVerdict.NO_RUN),
        ([], True, ToolVerdict.STOPPED),
        ([], False, ToolVerdict.CRASH),
    ],
)
def test_a_tool_must_run_once_with_right_arguments(runs: list, rejected: bool | None, expected: ToolVerdict) -> None:
    ending = {} if rejected is None else {"error": "failed", "rejected": rejected}
    assert tool_verdict({"runs": list(map(json.dumps, runs)), "answer": RIGHT} | ending) is expected
