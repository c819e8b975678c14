import pytest

from harness.report import cost, share, table
from harness.rows import Row
from harness.scoring import Verdict, verdict


@pytest.mark.parametrize(
    ("value", "answer", "expected"),
    [
        ({"name": " anna  BERG"}, {"name": "Anna Berg"}, Verdict.RIGHT),
        ([{"n": 2}, {"n": 1}], [{"n": 1}, {"n": 2}], Verdict.RIGHT),
        (None, None, Verdict.RIGHT),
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
    cells = table({Row("starter", False): results}).splitlines()[2].strip("| ").split(" | ")
    assert [cell.split(" (")[0] for cell in cells[2:]] == ["4", "50", "25", "25", "4.00", "40", "1 of 3"]
