"""Stands between a contender and the model, as the one place where calls and tokens are counted."""

import json
from collections import defaultdict
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile
from threading import Thread
from typing import Self

import httpx

from harness.model import Model
from harness.task import Task, without_space

# The server refused what the contender asked for. Any other failure says nothing about the contender.
REFUSALS = {HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY}

SHUTDOWN_POLL_SECONDS = 0.01

# What every tool returns.
TOOL_RESULT = "The tool ran."
CLOSING_WORDS = {
    "choices": [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": "Done."}}],
    "usage": {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0},
}


def all_tools_ran(request: dict) -> bool:
    results = takewhile(lambda message: message["role"] == "tool", reversed(request["messages"]))
    return {result["content"] for result in results} == {TOOL_RESULT}


class RecordingProxy(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, model: Model, tasks: list[Task], extra_samples: int = 0, after_examples: bool = False) -> None:
        super().__init__(("127.0.0.1", 0), CompletionHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.model = model
        self.max_calls = model.conditions.attempts + extra_samples
        # Longest first, since one prompt may be the start of another.
        self.tasks = sorted(tasks, key=lambda task: -len(task.prompt))
        self.after_examples = after_examples
        self.calls: dict[int, list[dict]] = defaultdict(list)
        self.failure: str | None = None

    def __enter__(self) -> Self:
        Thread(target=self.serve_forever, args=[SHUTDOWN_POLL_SECONDS], daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()

    def answer(self, request: dict) -> tuple[int, dict]:
        try:
            return self.record(request)
        except (httpx.HTTPError, LookupError, ValueError) as error:
            self.failure = f"{type(error).__name__}: {error}"
            return HTTPStatus.BAD_GATEWAY, {"error": {"message": self.failure}}

    def record(self, request: dict) -> tuple[int, dict]:
        if all_tools_ran(request):
            # A task is scored by its tool's runs, so the model's last words would only cost time.
            return HTTPStatus.OK, CLOSING_WORDS
        task = self.task_of(request)
        calls = self.calls[task.id]
        if len(calls) == self.max_calls:
            raise ValueError(f"task {task.id} has used all its attempts")
        try:
            response = self.model.complete(request, task.id, len(calls) + 1)
        except httpx.HTTPStatusError as error:
            if error.response.status_code not in REFUSALS:
                raise
            calls.append({"request": request, "refusal": error.response.text, "tokens": 0})
            return error.response.status_code, {"error": {"message": error.response.text}}
        message = response["choices"][0]["message"]
        reply = message.get("tool_calls") or message["content"]
        calls.append({"request": request, "reply": reply, "tokens": response["usage"]["total_tokens"]})
        return HTTPStatus.OK, response

    def task_of(self, request: dict) -> Task:
        """A request is known by its prompt, so that no contender needs a hook for it."""
        asked = [each["content"] for each in request["messages"] if each["role"] == "user"]
        if self.after_examples:
            # The text stands alone in its turn, but for the lines that a library adds below it.
            found = (task for turn in asked[::-1] for task in self.tasks if f"{turn}\n".startswith(f"{task.text}\n"))
        else:
            first = without_space(asked[0])
            found = (task for task in self.tasks if without_space(task.prompt) in first)
        if task := next(found, None):
            return task
        raise LookupError("a request holds no task's prompt")


class CompletionHandler(BaseHTTPRequestHandler):
    server: RecordingProxy

    def do_POST(self) -> None:
        status, response = self.server.answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        body = json.dumps(response).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments: object) -> None:
        """Calls are recorded with their results."""
