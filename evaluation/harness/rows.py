"""The table's rows, each a contender with or without a response schema, and how one is run."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.errors import EvaluationError
from harness.model import Model
from harness.proxy import TOOL_RESULT, RecordingProxy
from harness.schema import without_verbatim
from harness.task import Reviews, Source, Task, TaskSet

HOME = Path(__file__).parent.parent
CALIBRATION_SUFFIX = ".calibration.txt"
JAVA = ("java", "-XX:TieredStopAtLevel=1", "io.github.jsonguardrail.evaluation.ContenderMain")
STRICT_AND_REPAIR = ("--guardrail.defaults.strict=true", "--guardrail.defaults.repair=true")
THREE_SAMPLES = ("--guardrail.defaults.review.samples=3",)
GUARDED_TOOLS = ("--guardrail.tools.enabled=true",)
INSTRUCTOR = (sys.executable, "-m", "harness.instructor_contender")


def class_path() -> str:
    """Maven writes the libraries' paths when it builds the contenders."""
    return os.pathsep.join(["target/contenders.jar", (HOME / "target" / "class-path").read_text()])


@dataclass(frozen=True)
class Contender:
    title: str
    library: str
    command: tuple[str, ...]
    sources: tuple[Source, ...] = (Source.GENERATED, Source.FILE)
    # Whether it sees "x-verbatim" in a schema. The starter then returns a Checked.
    checks_quotations: bool = False
    extra_samples: int = 0
    # Whether it gets the instruction as the system message, and reviewed tasks as earlier turns.
    shows_examples: bool = False
    calibrates: bool = False


CONTENDERS = {
    "langchain4j": Contender("LangChain4j, bare", "langchain4j", JAVA),
    "langchain4j-guardrail": Contender("LangChain4j's guardrail", "langchain4j-guardrail", JAVA),
    "langchain4j-examples": Contender(
        "LangChain4j's guardrail, four fixed examples",
        "langchain4j-guardrail",
        JAVA,
        (Source.FILE,),
        shows_examples=True,
    ),
    "spring-ai": Contender("Spring AI's advisor", "spring-ai", JAVA),
    "instructor": Contender("Instructor", "instructor", INSTRUCTOR, checks_quotations=True),
    "starter": Contender("This starter", "starter", JAVA),
    "starter-strict": Contender("This starter, `strict` and `repair`", "starter", JAVA + STRICT_AND_REPAIR),
    "starter-checked": Contender(
        "This starter, verbatim and `Checked`", "starter", JAVA, (Source.FILE,), checks_quotations=True
    ),
    "starter-sampled": Contender(
        "This starter, verbatim, `Checked` and three samples",
        "starter",
        JAVA + THREE_SAMPLES,
        (Source.FILE,),
        checks_quotations=True,
        extra_samples=2,
    ),
    "starter-examples": Contender(
        "This starter, `Checked` and the nearest examples",
        "starter",
        JAVA,
        (Source.FILE,),
        checks_quotations=True,
        shows_examples=True,
    ),
    "starter-calibrated": Contender(
        "This starter, `Checked`, the nearest examples and a threshold",
        "starter",
        JAVA,
        (Source.FILE,),
        checks_quotations=True,
        shows_examples=True,
        calibrates=True,
    ),
    "langchain4j-tools": Contender("LangChain4j, bare", "langchain4j", JAVA, (Source.TOOLS,)),
    "starter-tools": Contender("This starter", "starter", JAVA + GUARDED_TOOLS, (Source.TOOLS,)),
}


def examples_of(tasks: list[Task]) -> list[dict]:
    return [{"text": task.text, "truth": task.answer} for task in tasks]


@dataclass(frozen=True)
class Row:
    contender: str
    schema: bool
    properties: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return ", ".join([CONTENDERS[self.contender].title, *(f"`{each}`" for each in self.properties)])

    def job(
        self,
        task_set: TaskSet,
        reviews: Reviews | None,
        report: Path,
        url: str,
        attempts: int,
        parallel: int,
        folder: str,
    ) -> dict:
        """What the contender's process reads from its standard input."""
        contender = CONTENDERS[self.contender]
        schema = task_set.answer_schema
        setup = {
            "contender": contender.library,
            "url": url,
            "schema": self.schema,
            "attempts": attempts,
            "parallel": parallel,
            "folder": folder,
            "answerSchema": schema and json.dumps(schema if contender.checks_quotations else without_verbatim(schema)),
            "checked": contender.checks_quotations,
            "toolResult": TOOL_RESULT if task_set.source is Source.TOOLS else None,
            "reviews": reviews
            and {
                "instruction": reviews.instruction,
                "examples": examples_of(reviews.examples),
                "calibration": examples_of(reviews.calibration) if contender.calibrates else [],
                "errorRate": reviews.error_rate,
                "report": str(report),
            },
        }
        # Tasks of one kind start alike, so together they make the best use of a server's prompt cache.
        tasks = [
            {"id": t.id, "kind": t.kind, "prompt": t.prompt, "text": t.text, "tool": t.tool and json.dumps(t.tool)}
            for t in sorted(task_set.tasks, key=lambda t: t.kind)
        ]
        return {"setup": setup, "tasks": tasks}

    def run(self, model: Model, task_set: TaskSet, reviews: Reviews | None, parallel: int, log: Path) -> Iterator[dict]:
        """Yields each task's result as it ends."""
        contender = CONTENDERS[self.contender]
        command = [*contender.command, *(f"--{each}" for each in self.properties)]
        open_tasks = {task.id: task for task in task_set.tasks}
        reviews = reviews if contender.shows_examples else None
        asked = task_set.tasks + (reviews.calibration if reviews else [])
        with (
            RecordingProxy(model, asked, contender.extra_samples, contender.shows_examples) as proxy,
            TemporaryDirectory() as folder,
            log.open("wb") as errors,
            subprocess.Popen(
                command,
                cwd=HOME,
                env=os.environ | {"CLASSPATH": class_path()},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            ) as process,
        ):
            report = log.with_suffix(f".{task_set.name}{CALIBRATION_SUFFIX}").resolve()
            job = self.job(task_set, reviews, report, proxy.url, model.conditions.attempts, parallel, folder)
            try:
                with process.stdin as standard_input:
                    standard_input.write(json.dumps(job).encode())
                for outcome in map(json.loads, process.stdout):
                    task = open_tasks.pop(outcome["id"])
                    if proxy.failure:
                        raise EvaluationError(f"A model call failed. {proxy.failure}")
                    if not proxy.calls[task.id]:
                        raise EvaluationError(f"{self.title} never called the model: {outcome}")
                    yield outcome | task_set.facts(task) | {"calls": proxy.calls[task.id]}
            except BrokenPipeError:
                pass  # It ended before it read its job, which is reported below.
            finally:
                process.kill()
        if open_tasks:
            raise EvaluationError(f"{self.title} ended with {len(open_tasks)} tasks to do. See {log}")
