"""The model as every contender meets it: with the same sampling, and each distinct request sent once."""

import hashlib
import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

import httpx

from harness import prompted_tools

ANY_OBJECT = {"type": "json_schema", "json_schema": {"name": "object", "schema": {"type": "object"}}}


@dataclass(frozen=True)
class Conditions:
    """What must be equal for two rows to be compared."""

    model: str
    seed: int
    temperature: float
    max_tokens: int
    attempts: int
    json_mode_as_schema: bool = False
    tools_in_prompt: bool = False


class Model:
    def __init__(self, url: str, key: str | None, conditions: Conditions, cache: Path) -> None:
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self.client = httpx.Client(base_url=url, headers=headers, timeout=1800)
        self.conditions = conditions
        self.cache = cache
        cache.mkdir(parents=True, exist_ok=True)

    def complete(self, request: dict, task: int, attempt: int) -> dict:
        """Each attempt has its own seed, so a request that is sent again gets a new sample."""
        conditions = self.conditions
        # A request's own temperature stands, since raising it on a retry is a contender's choice.
        body = {"temperature": conditions.temperature} | request
        body |= {
            "model": conditions.model,
            "max_tokens": conditions.max_tokens,
            "seed": zlib.crc32(f"{conditions.seed}/{task}/{attempt}".encode()) >> 1,
            "stream": False,
        }
        if conditions.json_mode_as_schema and body.get("response_format") == {"type": "json_object"}:
            body["response_format"] = ANY_OBJECT
        if conditions.tools_in_prompt and "tools" in body:
            return prompted_tools.read(self.send(prompted_tools.write(body)))
        return self.send(body)

    def send(self, body: dict) -> dict:
        # The keys are not sorted: their order in a schema is the order in which the model must write.
        file = self.cache / f"{hashlib.sha256(json.dumps(sorted(body.items())).encode()).hexdigest()}.json"
        if not file.exists():
            response = self.client.post("chat/completions", json=body).raise_for_status()
            with NamedTemporaryFile(dir=self.cache, delete=False) as partial:
                partial.write(response.content)
            Path(partial.name).replace(file)
        return json.loads(file.read_bytes())
