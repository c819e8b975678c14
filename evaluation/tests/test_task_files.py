"""A user's own files: what is refused, and how the real contenders fare on the rest against the stub."""

import json
from pathlib import Path

import pytest
from conftest import Stub, evaluate, write_lines

from harness.errors import EvaluationError
from harness.scoring import ToolVerdict, Verdict, tool_verdict, verdict
from harness.task_files import read_answer_tasks, read_tool_tasks

GUEST = {"type": "object", "properties": {"full_name": {"type": "string", "x-verbatim": True}}}
SCHEMA = {
    "type": "object",
    "properties": {
        "guest": GUEST | {"required": ["full_name"]},
        "nights": {"type": ["integer", "null"], "minimum": 1, "description": 'Not "days"'},
        "meals": {"type": "array", "items": {"type": "string", "enum": ["lunch", "dinner"]}},
        "view": {"type": "string", "enum": ["sea view", "none"]},
    },
    "required": ["guest", "nights", "meals", "view"],
}
TOOL = {
    "name": "book",
    "parameters": {"type": "object", "properties": {"seats": {"type": "integer"}}, "required": ["seats"]},
}


def stay(name: str, nights: int | None = None) -> dict:
    return {"guest": {"full_name": name}, "nights": nights, "meals": ["lunch"], "view": "sea view"}


def line(name: str) -> dict:
    return {"text": f"{name} asks for {{{{lunch}}}}.", "truth": stay(name)}


def options(folder: Path, *lines: dict) -> list[str]:
    tasks, schema = write_lines(folder / "stays.lines", *lines), write_lines(folder / "schema.json", SCHEMA)
    return ["--task-file", str(tasks), "--answer-schema", str(schema), "--schema", "no"]


@pytest.mark.parametrize(
    ("bad", "problem"),
    [
        ('{"text": ', "it is not JSON at column 10"),
        ([1], "it is not a JSON object"),
        ({"truth": stay("Ben")}, '"text" must be a string'),
        ({"text": "Ben"}, '"truth" must be an object'),
        ({"text": "Ben", "truth": stay("Ben", True)}, "$.nights must be of the type integer"),
        ({"text": "Ben", "truth": stay("Ben") | {"meals": ["tea"]}}, "$.meals[0] is not in its enum"),
        ({"text": "Ben", "truth": stay("Ben") | {"guest": {}}}, "$.guest.full_name is missing"),
        ({"text": "Ben", "truth": stay("Ben") | {"room": 1}}, "$.room is not in the schema"),
        (line("Anna"), "it asks the same as line 1"),
    ],
)
def test_a_bad_line_is_named(bad: object, problem: str, tmp_path: Path) -> None:
    tasks = write_lines(tmp_path / "stays.jsonl", line("Anna"), "", bad)
    with pytest.raises(EvaluationError, match=r"stays\.jsonl, line 3: ") as refusal:
        read_answer_tasks(tasks, write_lines(tmp_path / "schema.json", SCHEMA), "Extract.")
    assert problem in str(refusal.value)


@pytest.mark.parametrize(
    ("schema", "problem"),
    [
        ("{", "Expecting"),
        ({"type": "array", "items": GUEST}, r"at \$: an answer must be an object"),
        ({"type": "object", "properties": {"a": {"oneOf": []}}}, r"at \$\.a: oneOf is not supported"),
        ({"type": "object", "properties": {"a": {"type": ["string", "integer"]}}}, r"at \$\.a: type must be"),
    ],
)
def test_a_schema_that_a_contender_cannot_be_told_is_refused(schema: object, problem: str, tmp_path: Path) -> None:
    with pytest.raises(EvaluationError, match=rf"schema\.json: {problem}"):
        read_answer_tasks(tmp_path / "stays.jsonl", write_lines(tmp_path / "schema.json", schema), "Extract.")


def test_a_bad_tool_line_and_a_missing_file_are_named(tmp_path: Path) -> None:
    with pytest.raises(EvaluationError, match='line 1: "seats" must be a list'):
        read_tool_tasks(write_lines(tmp_path / "a.jsonl", {"question": "Two", "tool": TOOL, "right": {"seats": 2}}))
    with pytest.raises(EvaluationError, match=r"b\.jsonl cannot be read"):
        read_tool_tasks(tmp_path / "b.jsonl")


def test_each_contender_meets_a_right_an_invented_and_an_unsteady_answer(stub: Stub, tmp_path: Path) -> None:
    def reply(request: dict) -> str:
        asked = json.dumps(request["messages"])
        if "Carl asks" in asked:
            return json.dumps(stay("Carl", request["seed"]))
        return json.dumps(stay("Anna" if "Anna asks" in asked else "Nobody"))

    stub.reply = reply
    right, wrong, marked, exception = Verdict
    expected = {
        "langchain4j-guardrail": [(right, 1), (wrong, 1), (wrong, 1)],
        "spring-ai": [(right, 1), (wrong, 1), (wrong, 1)],
        "instructor": [(right, 1), (exception, 3), (wrong, 1)],
        "starter": [(right, 1), (wrong, 1), (wrong, 1)],
        "starter-checked": [(right, 1), (marked, 3), (wrong, 1)],
        "starter-sampled": [(right, 3), (marked, 3), (marked, 2)],
    }
    files = options(tmp_path, line("Anna"), line("Ben"), line("Carl"))
    rows = evaluate(stub, tmp_path / "results", *files, "--contenders", *expected)
    assert {
        row.contender: [(verdict(result), len(result["calls"])) for result in results] for row, results in rows.items()
    } == expected
    assert all("asks for {{lunch}}." in json.dumps(request) for request in stub.requests)


def test_a_name_keeps_to_one_set_of_tasks(stub: Stub, tmp_path: Path) -> None:
    stub.reply = lambda request: json.dumps(stay("Anna"))
    evaluate(stub, tmp_path / "results", *options(tmp_path, line("Anna")), "--contenders", "instructor")
    with pytest.raises(SystemExit, match="under the name stays"):
        evaluate(stub, tmp_path / "results", *options(tmp_path, line("Ben")), "--contenders", "instructor")
    with pytest.raises(SystemExit, match="starter-tools cannot take these tasks"):
        evaluate(stub, tmp_path / "results", "--contenders", "starter-tools")


def test_tools_are_scored_by_their_runs(stub: Stub, tmp_path: Path) -> None:
    # What the model calls first, and what it calls after an error.
    scripts = {
        "Right": [("book", 2), ("book", 2)],
        "Mended": [("book", "many"), ("book", 2)],
        "Unknown": [("other", 2), ("other", 2)],
    }

    def reply(request: dict) -> str:
        _, question, *later = request["messages"]
        if question["content"] not in scripts:
            return "<tool_call>I cannot."
        name, seats = scripts[question["content"]][bool(later)]
        return f"<tool_call>{json.dumps([{'name': name, 'arguments': {'seats': seats}}])}</tool_call>"

    stub.reply = reply
    lines = [{"question": question, "tool": TOOL, "right": {"seats": [2]}} for question in [*scripts, "Prose"]]
    file = write_lines(tmp_path / "bookings.jsonl", *lines)
    bare, guarded = evaluate(stub, tmp_path / "results", "--tool-file", str(file), "--tools-in-prompt").values()
    right, wrong, no_run, stopped, crash = ToolVerdict
    assert list(map(tool_verdict, bare)) == [right, wrong, crash, no_run]
    assert list(map(tool_verdict, guarded)) == [right, right, stopped, no_run]
    assert [len(result["calls"]) for result in guarded] == [1, 2, 3, 1]
    assert all('"name": "book"' in request["messages"][0]["content"] for request in stub.requests)
