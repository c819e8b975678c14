"""A stub of an OpenAI-compatible server, on loopback."""

import json
import math
from collections.abc import Callable, Iterator
from http.server import ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from harness.__main__ import main
from harness.proxy import CompletionHandler
from harness.rows import Row
from harness.store import Store


class Stub(ThreadingHTTPServer):
    """Answers each request with what `reply` gives for it: a text, or an HTTP status to fail with."""

    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), CompletionHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests: list[dict] = []
        self.reply: Callable[[dict], str | int] = lambda request: json.dumps(request["seed"])
        # The probability of a reply, which is sent as one token to a request that asks for it.
        self.probability: Callable[[dict], float] = lambda request: 1

    def answer(self, request: dict) -> tuple[int, dict]:
        self.requests.append(request)
        reply = self.reply(request)
        if isinstance(reply, int):
            return reply, {"error": {"message": "scripted"}}
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": reply}}
        if request.get("logprobs"):
            token = {"token": reply, "logprob": math.log(self.probability(request)), "bytes": list(reply.encode())}
            choice["logprobs"] = {"content": [token]}
        usage = {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10}
        completion = {"id": "1", "object": "chat.completion", "created": 1, "model": "stub"}
        return 200, completion | {"choices": [choice], "usage": usage}


def evaluate(stub: Stub, folder: Path, *options: str) -> dict[Row, list[dict]]:
    main(["--url", stub.url, "--model", "stub", "--seed", "1", "--results", str(folder), *options])
    return Store(folder).read()


def write_lines(file: Path, *lines: object) -> Path:
    file.write_text("".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines))
    return file


@pytest.fixture
def stub() -> Iterator[Stub]:
    with Stub() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
