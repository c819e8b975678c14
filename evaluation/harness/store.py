"""A folder of results: one file for each row, with a line for each task."""

import json
import zlib
from dataclasses import asdict
from pathlib import Path

from harness.model import Conditions
from harness.rows import CONTENDERS, EvaluationError, Row


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def require(self, conditions: Conditions) -> None:
        """Keeps rows that cannot be compared out of one table."""
        file = self.folder / "conditions.json"
        if not file.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(asdict(conditions)))
        elif json.loads(file.read_text()) != asdict(conditions):
            raise EvaluationError(f"{self.folder} holds results for {file.read_text()}. Give another --results folder.")

    def file(self, row: Row) -> Path:
        variant = f"-{zlib.crc32(repr(row.properties).encode()):08x}" if row.properties else ""
        return self.folder / f"{row.contender}{'-schema' if row.schema else ''}{variant}.jsonl"

    def add(self, row: Row, result: dict) -> None:
        with self.file(row).open("a") as file:
            file.write(json.dumps({"row": asdict(row)} | result) + "\n")

    def discard(self, row: Row) -> None:
        self.file(row).unlink(missing_ok=True)

    def read(self) -> dict[Row, list[dict]]:
        """Returns each stored row's results, in the table's order."""
        rows: dict[Row, list[dict]] = {}
        for file in self.folder.glob("*.jsonl"):
            for result in map(json.loads, file.read_text().splitlines()):
                row = result.pop("row")
                rows.setdefault(Row(row["contender"], row["schema"], tuple(row["properties"])), []).append(result)
        order = sorted(rows, key=lambda row: (row.schema, list(CONTENDERS).index(row.contender), row.properties))
        return {row: sorted(rows[row], key=lambda result: result["id"]) for row in order}
