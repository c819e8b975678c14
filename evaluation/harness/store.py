"""A folder of results: one file for each row, with a line for each task."""

import json
import zlib
from dataclasses import asdict
from pathlib import Path

from harness.errors import EvaluationError
from harness.model import Conditions
from harness.rows import CALIBRATION_SUFFIX, CONTENDERS, Row
from harness.task import Reviews, Source, TaskSet


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def require(self, conditions: Conditions) -> None:
        """Keeps rows that cannot be compared out of one table."""
        file = self.folder / "conditions.json"
        if not file.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(asdict(conditions)))
        elif Conditions(**json.loads(file.read_text())) != conditions:
            raise EvaluationError(f"{self.folder} holds results for {file.read_text()}. Give another --results folder.")

    def require_tasks(self, task_set: TaskSet) -> None:
        """Keeps a file's name to one set of tasks, since a stored result knows its task by name and line."""
        if task_set.source is not Source.GENERATED:
            what = f"other tasks, another schema or another instruction under the name {task_set.name}"
            self.require_same(f"{task_set.name}.checksum", task_set, what)

    def require_reviews(self, name: str, reviews: Reviews) -> None:
        what = f"{name} with other reviewed tasks, or with another calibration"
        self.require_same(f"{name}.reviews.checksum", reviews, what)

    def require_same(self, file_name: str, content: TaskSet | Reviews, what: str) -> None:
        file = self.folder / file_name
        checksum = f"{zlib.crc32(json.dumps(asdict(content)).encode()):08x}"
        if not file.exists():
            file.write_text(checksum)
        elif file.read_text() != checksum:
            raise EvaluationError(f"{self.folder} holds results for {what}. Give another --results folder.")

    def calibrations(self) -> dict[str, str]:
        """The reports of the calibrations, by row and task file."""
        files = sorted(self.folder.glob(f"*{CALIBRATION_SUFFIX}"))
        return {file.name.removesuffix(CALIBRATION_SUFFIX): file.read_text("utf-8") for file in files}

    def file(self, row: Row) -> Path:
        variant = f"-{zlib.crc32(repr(row.properties).encode()):08x}" if row.properties else ""
        return self.folder / f"{row.contender}{'-schema' if row.schema else ''}{variant}.jsonl"

    def add(self, row: Row, result: dict) -> None:
        with self.file(row).open("a") as file:
            file.write(json.dumps({"row": asdict(row)} | result) + "\n")

    def discard(self, row: Row, kinds: set[str]) -> None:
        if self.file(row).exists():
            lines = self.file(row).read_text().splitlines(keepends=True)
            self.file(row).write_text("".join(line for line in lines if json.loads(line)["kind"] not in kinds))

    def read(self) -> dict[Row, list[dict]]:
        """Returns each stored row's results, in the table's order."""
        rows: dict[Row, list[dict]] = {}
        for file in self.folder.glob("*.jsonl"):
            for result in map(json.loads, file.read_text().splitlines()):
                row = result.pop("row")
                rows.setdefault(Row(row["contender"], row["schema"], tuple(row["properties"])), []).append(result)
        order = sorted(rows, key=lambda row: (row.schema, list(CONTENDERS).index(row.contender), row.properties))
        return {row: sorted(rows[row], key=lambda result: result["id"]) for row in order}
