"""The table's rows, each a contender with or without a response schema, and how one is run."""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness.model import Model
from harness.proxy import RecordingProxy
from harness.tasks import Task

HOME = Path(__file__).parent.parent
JAVA = ("java", "-XX:TieredStopAtLevel=1", "-jar", str(HOME / "target" / "contenders.jar"))
STRICT_AND_REPAIR = ("--guardrail.defaults.strict=true", "--guardrail.defaults.repair=true")


class EvaluationError(Exception):
    """The evaluation cannot go on. What is stored so far stays valid."""


@dataclass(frozen=True)
class Contender:
    title: str
    library: str
    command: tuple[str, ...]


CONTENDERS = {
    "langchain4j": Contender("LangChain4j, bare", "langchain4j", JAVA),
    "langchain4j-guardrail": Contender("LangChain4j's guardrail", "langchain4j-guardrail", JAVA),
    "spring-ai": Contender("Spring AI's advisor", "spring-ai", JAVA),
    "instructor": Contender("Instructor", "instructor", (sys.executable, "-m", "harness.instructor_contender")),
    "starter": Contender("This starter", "starter", JAVA),
    "starter-strict": Contender("This starter, `strict` and `repair`", "starter", JAVA + STRICT_AND_REPAIR),
}


@dataclass(frozen=True)
class Row:
    contender: str
    schema: bool
    properties: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return ", ".join([CONTENDERS[self.contender].title, *(f"`{each}`" for each in self.properties)])

    def run(self, model: Model, tasks: list[Task], parallel: int, log: Path) -> Iterator[dict]:
        """Yields each task's result as it ends."""
        contender = CONTENDERS[self.contender]
        command = [*contender.command, *(f"--{each}" for each in self.properties)]
        open_tasks = {task.id: task for task in tasks}
        with (
            RecordingProxy(model, tasks) as proxy,
            log.open("wb") as errors,
            subprocess.Popen(
                command, cwd=HOME, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors
            ) as process,
        ):
            setup = {
                "contender": contender.library,
                "url": proxy.url,
                "schema": self.schema,
                "attempts": model.conditions.attempts,
                "parallel": parallel,
            }
            # Tasks of one kind start alike, so together they make the best use of a server's prompt cache.
            questions = [{"id": t.id, "kind": t.kind, "prompt": t.prompt} for t in sorted(tasks, key=lambda t: t.kind)]
            try:
                with process.stdin as job:
                    job.write(json.dumps({"setup": setup, "tasks": questions}).encode())
                for outcome in map(json.loads, process.stdout):
                    task = open_tasks.pop(outcome["id"])
                    if proxy.failure:
                        raise EvaluationError(f"A model call failed. {proxy.failure}")
                    if not proxy.calls[task.id]:
                        raise EvaluationError(f"{self.title} never called the model: {outcome}")
                    yield outcome | {"kind": task.kind, "answer": task.answer, "calls": proxy.calls[task.id]}
            except BrokenPipeError:
                pass  # It ended before it read its job, which is reported below.
            finally:
                process.kill()
        if open_tasks:
            raise EvaluationError(f"{self.title} ended with {len(open_tasks)} tasks to do. See {log}")
