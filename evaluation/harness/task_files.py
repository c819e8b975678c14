"""Reads a user's own tasks from JSON Lines. A task's id is its line number, and its kind is the file's name."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from harness.errors import EvaluationError
from harness.generated_tasks import KINDS
from harness.schema import misfit, require_supported
from harness.task import Reviews, Source, Task, TaskSet, without_space


def read_answer_tasks(file: Path, schema_file: Path, instruction: str) -> TaskSet:
    text = read_text(schema_file)
    try:
        schema = json.loads(text)
        require_supported(schema)
    except (ValueError, EvaluationError) as error:
        raise EvaluationError(f"{schema_file}: {error}") from error

    def task(number: int, line: dict) -> Task:
        text, truth = member(line, "text", str), member(line, "truth", dict)
        if problem := misfit(schema, truth):
            raise ValueError(f"the truth does not fit the schema: {problem}")
        return Task(number, file.stem, f"{instruction}\n\nText: {text}", truth, text)

    if file.stem in KINDS:
        raise EvaluationError(f"{file}: {file.stem} is the name of a generated kind of task. Rename the file.")
    return TaskSet(Source.FILE, file.stem, read_lines(file, task), schema)


def reviews_for(scored: TaskSet, reviewed: TaskSet, instruction: str, calibrated: int, error_rate: float) -> Reviews:
    """Each reviewed task is an example, and the first ones are also asked for calibration."""
    prompts = {without_space(task.prompt): task.id for task in scored.tasks}
    for task in reviewed.tasks:
        if line := prompts.get(without_space(task.prompt)):
            raise EvaluationError(f"{reviewed.name}, line {task.id}: it asks the same as line {line} of {scored.name}")
    # An id is minus the line, so that it differs from each scored task's.
    tasks = [replace(task, id=-task.id) for task in reviewed.tasks]
    return Reviews(instruction, tasks, tasks[:calibrated], error_rate)


def read_tool_tasks(file: Path) -> TaskSet:
    def task(number: int, line: dict) -> Task:
        tool, right = member(line, "tool", dict), member(line, "right", dict)
        member(tool, "name", str)
        if member(tool, "parameters", dict).get("type") != "object":
            raise ValueError('the tool\'s parameters must have the type "object"')
        for name in right:
            member(right, name, list)
        return Task(number, file.stem, member(line, "question", str), right, tool=tool)

    return TaskSet(Source.TOOLS, file.stem, read_lines(file, task))


def member(line: dict, name: str, kind: type) -> object:
    value = line.get(name)
    if not isinstance(value, kind) or (kind is str and not value.strip()):
        wanted = {str: "a string that is not blank", dict: "an object", list: "a list"}[kind]
        raise ValueError(f'"{name}" must be {wanted}')
    return value


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise EvaluationError(f"{file} cannot be read: {error}") from error


def read_lines(file: Path, to_task: Callable[[int, dict], Task]) -> list[Task]:
    tasks: dict[str, Task] = {}
    # splitlines() would also break at U+2028, which a JSON string may hold.
    for number, text in enumerate(read_text(file).split("\n"), start=1):
        if not text.strip():
            continue
        try:
            task = to_task(number, parse_line(text))
            # The proxy tells tasks apart by their prompts.
            if (first := tasks.setdefault(without_space(task.prompt), task)) is not task:
                raise ValueError(f"it asks the same as line {first.id}")
        except ValueError as error:
            raise EvaluationError(f"{file}, line {number}: {error}") from error
    if not tasks:
        raise EvaluationError(f"{file} holds no tasks")
    return list(tasks.values())


def parse_line(text: str) -> dict:
    try:
        line = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON at column {error.colno}") from error
    if not isinstance(line, dict):
        raise ValueError("it is not a JSON object")
    return line
