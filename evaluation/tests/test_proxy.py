from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import httpx
import pytest
from conftest import Stub

from harness.model import ANY_OBJECT, Conditions, Model
from harness.proxy import RecordingProxy
from harness.task import Task

SHORT = Task(0, "list", "Anna got 1.", None)
LONG = Task(1, "list", "Anna got 1. Ben got 2.", None)


@pytest.fixture
def proxy(stub: Stub, tmp_path: Path) -> Iterator[RecordingProxy]:
    with RecordingProxy(Model(stub.url, None, Conditions("stub", 1, 0.2, 64, 2), tmp_path), [SHORT, LONG]) as proxy:
        yield proxy


def send(proxy: RecordingProxy, task: Task, **fields: object) -> int:
    request = {"messages": [{"role": "user", "content": f"{task.prompt}\nAs JSON."}], **fields}
    return httpx.post(f"{proxy.url}/chat/completions", json=request).status_code


def test_sampling_is_the_same_for_all_but_for_a_chosen_temperature(proxy: RecordingProxy, stub: Stub) -> None:
    send(proxy, SHORT, model="other", max_tokens=1)
    send(proxy, SHORT, temperature=0.9)
    sent = [(request["model"], request["max_tokens"], request["temperature"]) for request in stub.requests]
    assert sent == [("stub", 64, 0.2), ("stub", 64, 0.9)]


def test_json_mode_becomes_a_schema_only_when_asked(proxy: RecordingProxy, stub: Stub) -> None:
    json_mode = {"type": "json_object"}
    own_schema = {"type": "json_schema", "json_schema": {"name": "list", "schema": {"type": "array"}}}
    send(proxy, SHORT, response_format=json_mode)
    proxy.model.conditions = replace(proxy.model.conditions, json_mode_as_schema=True)
    send(proxy, LONG, response_format=json_mode)
    send(proxy, LONG, response_format=own_schema)
    assert [request["response_format"] for request in stub.requests] == [json_mode, ANY_OBJECT, own_schema]


def test_a_request_sent_again_gets_a_new_sample(proxy: RecordingProxy) -> None:
    send(proxy, SHORT)
    send(proxy, SHORT)
    first, second = proxy.calls[SHORT.id]
    assert first["reply"] != second["reply"]


def test_the_same_attempt_in_another_row_gets_the_stored_reply(proxy: RecordingProxy, stub: Stub) -> None:
    send(proxy, SHORT)
    with RecordingProxy(proxy.model, [SHORT]) as other:
        send(other, SHORT)
    assert other.calls == proxy.calls
    assert len(stub.requests) == 1


def test_a_prompt_that_starts_with_another_is_its_own_task(proxy: RecordingProxy) -> None:
    send(proxy, LONG)
    assert list(proxy.calls) == [LONG.id]


def test_a_call_past_the_attempts_stops_the_run(proxy: RecordingProxy) -> None:
    assert [send(proxy, SHORT) for _ in range(3)] == [200, 200, 502]
    assert "all its attempts" in proxy.failure


def test_a_refused_request_counts_against_the_contender(proxy: RecordingProxy, stub: Stub) -> None:
    stub.reply = lambda request: 400
    assert send(proxy, SHORT) == 400
    assert (len(proxy.calls[SHORT.id]), proxy.failure) == (1, None)
