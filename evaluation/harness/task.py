"""A task, and a set of tasks from one source."""

from dataclasses import dataclass
from enum import StrEnum

from harness.schema import verbatim_fields


class Source(StrEnum):
    """Where tasks come from. Each source has a table of its own."""

    GENERATED = "generated"
    FILE = "file"
    TOOLS = "tools"


@dataclass(frozen=True)
class Task:
    id: int
    kind: str
    prompt: str
    # For a tool, this holds the right values of each argument.
    answer: object
    # The part of the prompt that came from a task file.
    text: str | None = None
    tool: dict | None = None


@dataclass(frozen=True)
class Reviews:
    """Reviewed tasks, which are not scored: those to show as examples, and those to calibrate a threshold on."""

    instruction: str
    examples: list[Task]
    calibration: list[Task]
    # The share of unmarked answers that may be wrong.
    error_rate: float


@dataclass(frozen=True)
class TaskSet:
    source: Source
    name: str
    tasks: list[Task]
    answer_schema: dict | None = None

    def facts(self, task: Task) -> dict:
        """What is stored beside an outcome, so that it can be scored without the task's file."""
        facts = {"source": self.source, "kind": task.kind, "answer": task.answer}
        if self.answer_schema:
            facts |= {"text": task.text, "verbatim": verbatim_fields(self.answer_schema)}
        return facts


def without_space(text: str) -> str:
    """A prompt as the proxy knows it, since a library may trim or indent what it sends."""
    return "".join(text.split())
