"""Runs the starter and its peers against an OpenAI-compatible server, and prints a table of all stored results."""

import argparse
import os
import sys
from pathlib import Path

from harness.model import Conditions, Model
from harness.report import table, tables_by_kind
from harness.rows import CONTENDERS, HOME, EvaluationError, Row
from harness.store import Store
from harness.tasks import MAX_TASKS, generate


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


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
    option("--contenders", nargs="+", choices=CONTENDERS, default=list(CONTENDERS), help="whose rows to run")
    option("--schema", nargs="+", choices=["no", "yes"], default=["no", "yes"], help="with a response schema or not")
    option("--set", action="append", type=guardrail_property, default=[], help="a property for the starter's rows")
    option("--fresh", action="store_true", help="discard the stored results of these rows first")
    option("--by-kind", action="store_true", help="also print a table for each kind of task")
    option("--tasks", type=positive, default=200, help=f"tasks in each row, up to {MAX_TASKS}")
    option("--seed", type=int, default=2, help="decides the tasks and the model's samples")
    option("--temperature", type=float, default=0.2, help="for each request that sets none")
    option("--max-tokens", type=positive, default=128, help="the limit on each reply")
    option("--attempts", type=positive, default=3, help="the most model calls for one task")
    option("--json-mode-as-schema", action="store_true", help="for a server that ignores JSON mode")
    option("--parallel", type=positive, default=16, help="tasks in flight at once")
    arguments = parser.parse_args(argv)
    if arguments.url and not arguments.model:
        parser.error("--url needs --model")
    if arguments.tasks > MAX_TASKS:
        parser.error(f"--tasks must be at most {MAX_TASKS}")
    return arguments


def run(arguments: argparse.Namespace, store: Store) -> None:
    conditions = Conditions(
        arguments.model,
        arguments.seed,
        arguments.temperature,
        arguments.max_tokens,
        arguments.attempts,
        arguments.json_mode_as_schema,
    )
    store.require(conditions)
    model = Model(arguments.url, os.environ.get("EVALUATION_API_KEY"), conditions, store.folder / "replies")
    tasks = generate(arguments.seed, arguments.tasks)
    for schema in arguments.schema:
        for name in arguments.contenders:
            properties = arguments.set if CONTENDERS[name].library == "starter" else []
            row = Row(name, schema == "yes", tuple(sorted(properties)))
            if arguments.fresh:
                store.discard(row)
            done = {result["id"] for result in store.read().get(row, [])}
            if todo := [task for task in tasks if task.id not in done]:
                print(f"{row.title}, schema: {schema}, tasks to do: {len(todo)}", file=sys.stderr)
                for result in row.run(model, todo, arguments.parallel, store.file(row).with_suffix(".log")):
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
    print(table(rows))
    if arguments.by_kind:
        print(f"\n{tables_by_kind(rows)}")


if __name__ == "__main__":
    main()
