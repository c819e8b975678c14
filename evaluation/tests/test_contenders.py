"""Runs the real contenders, through the command line, against the stub."""

import json
from pathlib import Path

import pytest
from conftest import Stub, evaluate

from harness.generated_tasks import generate
from harness.rows import CONTENDERS
from harness.scoring import Verdict, verdict
from harness.task import Source

TASKS = generate(1, 10)
NAMES = [name for name, contender in CONTENDERS.items() if Source.GENERATED in contender.sources]
WRAPPERS = {"list": "scores", "enum": "topic", "optional": "contact"}


def right_reply(request: dict) -> str:
    """The task's answer, in the wrapper that the request names."""
    text = json.dumps(request).replace('\\"', '"')
    task = next(task for task in TASKS if json.dumps(task.prompt)[1:-1] in text)
    if task.kind in WRAPPERS:
        for key in (WRAPPERS[task.kind], "values", "value"):
            if f'"{key}"' in text:
                return json.dumps({key: task.answer})
    return task.answer if task.kind == "enum" else json.dumps(task.answer)


@pytest.mark.parametrize("schema", ["no", "yes"])
@pytest.mark.parametrize("contender", NAMES)
def test_a_right_reply_is_a_right_answer_in_one_call(contender: str, schema: str, stub: Stub, tmp_path: Path) -> None:
    stub.reply = right_reply
    (results,) = evaluate(stub, tmp_path, "--contenders", contender, "--schema", schema, "--tasks", "10").values()
    assert [(each["kind"], verdict(each), len(each["calls"])) for each in results] == [
        (task.kind, Verdict.RIGHT, 1) for task in TASKS
    ]
    assert {"json_schema" in request.get("response_format", {}) for request in stub.requests} == {schema == "yes"}


def test_each_contender_that_retries_has_the_same_attempts(stub: Stub, tmp_path: Path) -> None:
    stub.reply = lambda request: "Sorry."
    rows = evaluate(stub, tmp_path, "--schema", "no", "--tasks", "1", "--attempts", "4")
    assert {row.contender: (verdict(result), len(result["calls"])) for row, (result,) in rows.items()} == {
        name: (Verdict.EXCEPTION, 1 if name == "langchain4j" else 4) for name in NAMES
    }


def test_langchain4js_guardrail_reads_the_date_that_its_schema_asks_for(stub: Stub, tmp_path: Path) -> None:
    booking = TASKS[1].answer
    date = dict(zip(["year", "month", "day"], map(int, booking["arrival"].split("-")), strict=True))
    stub.reply = lambda request: json.dumps(booking | {"arrival": date})
    options = ["--contenders", "langchain4j-guardrail", "--schema", "yes", "--tasks", "2"]
    (results,) = evaluate(stub, tmp_path, *options).values()
    assert results[1]["value"] == booking


def test_a_property_reaches_the_starter_and_makes_a_row_of_its_own(stub: Stub, tmp_path: Path) -> None:
    stub.reply = lambda request: "Sorry."
    options = ["--contenders", "starter", "--schema", "no", "--tasks", "1"]
    evaluate(stub, tmp_path, *options)
    rows = evaluate(stub, tmp_path, *options, "--set", "guardrail.defaults.reprompt=Again")
    assert [row.properties for row in rows] == [(), ("guardrail.defaults.reprompt=Again",)]
    assert stub.requests[-1]["messages"][-1]["content"] == "Again"


def test_a_run_stops_where_the_server_fails_and_goes_on_from_there(stub: Stub, tmp_path: Path) -> None:
    options = ["--contenders", "instructor", "--schema", "yes", "--tasks"]
    stub.reply = right_reply
    evaluate(stub, tmp_path, *options, "1")
    stub.reply = lambda request: 503
    with pytest.raises(SystemExit, match="503"):
        evaluate(stub, tmp_path, *options, "2")
    stub.reply = right_reply
    (results,) = evaluate(stub, tmp_path, *options, "2").values()
    assert [(result["id"], verdict(result)) for result in results] == [(0, Verdict.RIGHT), (1, Verdict.RIGHT)]
    (results,) = evaluate(stub, tmp_path, *options, "1", "--fresh").values()
    assert len(results) == 1
    with pytest.raises(SystemExit, match="Give another --results folder"):
        evaluate(stub, tmp_path, *options, "1", "--temperature", "1")
