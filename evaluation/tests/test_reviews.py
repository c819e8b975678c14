"""The contenders that are shown reviewed examples, against the stub."""

import json
from pathlib import Path

import pytest
from conftest import Stub, evaluate, write_lines

from harness.scoring import Verdict, verdict

SCHEMA = {"type": "object", "properties": {"seats": {"type": "integer"}}, "required": ["seats"]}


def booking(seats: int, clear: bool) -> dict:
    return {"text": f"{'Exactly' if clear else 'Perhaps'} {seats} seats", "truth": {"seats": seats}}


def options(folder: Path, tasks: list[dict], reviewed: list[dict]) -> list[str]:
    return [
        *("--task-file", str(write_lines(folder / "seats.lines", *tasks))),
        *("--reviewed-file", str(write_lines(folder / "reviewed.lines", *reviewed))),
        *("--answer-schema", str(write_lines(folder / "schema.json", SCHEMA))),
        *("--schema", "no"),
    ]


def asked(request: dict) -> str:
    return request["messages"][-1]["content"]


def test_a_threshold_marks_the_answer_that_examples_alone_let_through(
    stub: Stub, tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    def is_clear(request: dict) -> bool:
        return asked(request).startswith("Exactly")

    stub.reply = lambda request: json.dumps({"seats": int(asked(request).split()[1]) if is_clear(request) else 0})
    stub.probability = lambda request: 0.9 if is_clear(request) else 0.4
    reviewed = [booking(seats, seats % 3 > 0) for seats in range(1, 31)]
    files = options(tmp_path, [booking(50, True), booking(51, False)], reviewed)
    right, wrong, marked, _ = Verdict
    expected = {
        "langchain4j-examples": [right, wrong],
        "starter-examples": [right, wrong],
        "starter-calibrated": [right, marked],
    }
    rows = evaluate(stub, tmp_path / "results", *files, "--error-rate", "0.2", "--contenders", *expected)
    assert {row.contender: list(map(verdict, results)) for row, results in rows.items()} == expected
    # The starter's two rows share their replies.
    assert len(stub.requests) == 2 + 2 + len(reviewed)
    for request in stub.requests:
        examples = [message["content"] for message in request["messages"][:-1] if message["role"] == "user"]
        assert len(examples) == 4
        assert asked(request) not in examples
    assert "### Calibration of starter-calibrated.seats" in capsys.readouterr().out


def test_a_scored_task_is_never_an_example(stub: Stub, tmp_path: Path) -> None:
    files = options(tmp_path, [booking(2, True)], [booking(1, True), booking(2, True)])
    with pytest.raises(SystemExit, match="reviewed, line 2: it asks the same as line 1 of seats"):
        evaluate(stub, tmp_path / "results", *files)
    assert not stub.requests


def test_a_contender_with_examples_needs_their_file(stub: Stub, tmp_path: Path) -> None:
    with pytest.raises(SystemExit, match="starter-examples needs --reviewed-file"):
        evaluate(stub, tmp_path / "results", "--contenders", "starter-examples")
