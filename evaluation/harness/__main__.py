"""Runs the starter and its peers against an OpenAI-compatible server, and prints a table of all stored results."""

import argparse
import os
import sys
from dataclasses import replace
from pathlib import Path

from harness.errors import EvaluationError
from harness.generated_tasks import KINDS, MAX_TASKS, generate
from harness.model import Conditions, Model
from harness.report import report
from harness.rows import CONTENDERS, HOME, Row
from harness.store import Store
from harness.task import Reviews, Source, TaskSet
from harness.task_files import read_answer_tasks, read_tool_tasks, reviews_for


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def rate(text: str) -> float:
    if not 0 < float(text) < 1:
        raise argparse.ArgumentTypeError("must be between 0 and 1, such as 0.05")
    return float(text)


def guardrail_property(text: str) -> str:
    if not text.startswith("guardrail.") or "=" not in text:
        raise argparse.ArgumentTypeError("must have the form guardrail.<key>=<value>")
    return text


def parse(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "evaluation/run", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    option = parser.add_argument
    option("--url", help="the server's base URL; without it, only the table is printed")
    option("--model", help="the model's name, needed with --url; the key is read from EVALUATION_API_KEY")
    option("--results", type=Path, default=HOME / "results", help="the folder of stored results")
    files = parser.add_mutually_exclusive_group()
    files.add_argument("--task-file", type=Path, help="JSON Lines of text and truth, in place of generated tasks")
    files.add_argument("--tool-file", type=Path, help="JSON Lines of question, tool and right arguments")
    option("--answer-schema", type=Path, help="the JSON Schema of an answer, needed with --task-file")
    option("--instruction", default="Answer from this text.", help="what stands before each text of --task-file")
    option("--reviewed-file", type=Path, help="more lines like those of --task-file, for examples and calibration")
    option("--calibration-tasks", type=positive, default=300, help="how many of its first lines to calibrate on")
    option("--error-rate", type=rate, default=0.1, help="the share of unmarked answers that may be wrong")
    option("--contenders", nargs="+", choices=CONTENDERS, help="whose rows to run, if not all that fit the tasks")
    option("--schema", nargs="+", choices=["no", "yes"], default=["no", "yes"], help="with a response schema or not")
    option("--set", action="append", type=guardrail_property, default=[], help="a property for the starter's rows")
    option("--fresh", action="store_true", help="discard the stored results of these rows first")
    option("--by-kind", action="store_true", help="also print a table for each kind of task")
    option("--tasks", type=positive, default=200, help=f"how many tasks to take, up to {MAX_TASKS}")
    option("--seed", type=int, default=2, help="decides the tasks and the model's samples")
    option("--temperature", type=float, default=0.2, help="for each request that sets none")
    option("--max-tokens", type=positive, default=128, help="the limit on each reply")
    option("--attempts", type=positive, default=3, help="the most model calls for one task")
    option("--json-mode-as-schema", action="store_true", help="for a server that ignores JSON mode")
    option("--tools-in-prompt", action="store_true", help="for a model whose chat template has no tools")
    option("--parallel", type=positive, default=16, help="tasks in flight at once")
    arguments = parser.parse_args(argv)
    if arguments.url and not arguments.model:
        parser.error("--url needs --model")
    if bool(arguments.task_file) != bool(arguments.answer_schema):
        parser.error("--task-file and --answer-schema need each other")
    if arguments.reviewed_file and not arguments.task_file:
        parser.error("--reviewed-file needs --task-file")
    if arguments.tasks > MAX_TASKS:
        parser.error(f"--tasks must be at most {MAX_TASKS}")
    return arguments


def chosen_tasks(arguments: argparse.Namespace) -> TaskSet:
    if arguments.task_file:
        return read_answer_tasks(arguments.task_file, arguments.answer_schema, arguments.instruction)
    if arguments.tool_file:
        return read_tool_tasks(arguments.tool_file)
    return TaskSet(Source.GENERATED, "generated", generate(arguments.seed, arguments.tasks))


def chosen_reviews(arguments: argparse.Namespace, scored: TaskSet) -> Reviews | None:
    if not arguments.reviewed_file:
        return None
    reviewed = read_answer_tasks(arguments.reviewed_file, arguments.answer_schema, arguments.instruction)
    return reviews_for(scored, reviewed, arguments.instruction, arguments.calibration_tasks, arguments.error_rate)


def chosen_rows(arguments: argparse.Namespace, source: Source) -> list[Row]:
    fitting = [
        name
        for name, contender in CONTENDERS.items()
        if source in contender.sources and (arguments.reviewed_file or not contender.shows_examples)
    ]
    names = arguments.contenders or fitting
    if unfit := [name for name in names if name not in fitting]:
        fault = "needs --reviewed-file" if CONTENDERS[unfit[0]].shows_examples else "cannot take these tasks"
        raise EvaluationError(f"{unfit[0]} {fault}. Choose from: {', '.join(fitting)}")
    properties = tuple(sorted(arguments.set))
    return [
        Row(name, schema == "yes", properties if CONTENDERS[name].library == "starter" else ())
        for schema in (["no"] if source is Source.TOOLS else arguments.schema)
        for name in names
    ]


def run(arguments: argparse.Namespace, store: Store) -> None:
    task_set = chosen_tasks(arguments)
    reviews = chosen_reviews(arguments, task_set)
    rows = chosen_rows(arguments, task_set.source)
    conditions = Conditions(
        arguments.model,
        arguments.seed,
        arguments.temperature,
        arguments.max_tokens,
        arguments.attempts,
        arguments.json_mode_as_schema,
        arguments.tools_in_prompt,
    )
    store.require(conditions)
    store.require_tasks(task_set)
    if reviews:
        store.require_reviews(task_set.name, reviews)
    model = Model(arguments.url, os.environ.get("EVALUATION_API_KEY"), conditions, store.folder / "replies")
    kinds = set(KINDS) if task_set.source is Source.GENERATED else {task_set.name}
    for row in rows:
        if arguments.fresh:
            store.discard(row, kinds)
        done = {(result["kind"], result["id"]) for result in store.read().get(row, [])}
        if todo := [task for task in task_set.tasks[: arguments.tasks] if (task.kind, task.id) not in done]:
            print(f"{row.title}, schema: {'yes' if row.schema else 'no'}, tasks to do: {len(todo)}", file=sys.stderr)
            log = store.file(row).with_suffix(".log")
            for result in row.run(model, replace(task_set, tasks=todo), reviews, arguments.parallel, log):
                store.add(row, result)


def main(argv: list[str] | None = None) -> None:
    arguments = parse(argv)
    store = Store(arguments.results)
    try:
        if arguments.url:
            run(arguments, store)
    except EvaluationError as error:
        sys.exit(str(error))
    rows = store.read()
    if not rows:
        sys.exit(f"{store.folder} holds no results. Give --url and --model to make some.")
    print(report(rows, arguments.by_kind))
    for name, calibration in store.calibrations().items():
        print(f"\n### Calibration of {name}\n\n```text\n{calibration.rstrip()}\n```")


if __name__ == "__main__":
    main()
