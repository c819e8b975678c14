"""Instructor as a contender. Like the Java ones, it reads a job, and prints a line of JSON as each task ends."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import date
from typing import Literal

import instructor
from openai import OpenAI
from pydantic import BaseModel, Field

from harness.pydantic_models import model_of

# The models have no docstrings, since Instructor would send them to the model.


class Person(BaseModel):
    name: str
    age: int
    city: str


class Guest(BaseModel):
    name: str
    city: str


class Booking(BaseModel):
    guest: Guest
    arrival: date
    nights: int = Field(ge=1, le=30)
    room: str = Field(pattern="^[A-Z][0-9]{2}$")


class Score(BaseModel):
    player: str
    points: int


class Scores(BaseModel):
    scores: list[Score]


class Classification(BaseModel):
    topic: Literal["BILLING", "DELIVERY", "LOGIN"]


class Contact(BaseModel):
    name: str
    phone: str


class Lookup(BaseModel):
    contact: Contact | None = Field(description="null if there is none")


# Each kind's model, and the field that holds the answer where the model is a wrapper.
MODELS = {
    "flat": (Person, None),
    "nested": (Booking, None),
    "list": (Scores, "scores"),
    "enum": (Classification, "topic"),
    "optional": (Lookup, "contact"),
}


def outcome(client: instructor.Instructor, attempts: int, own_model: type[BaseModel] | None, task: dict) -> dict:
    model, field = (own_model, None) if own_model else MODELS[task["kind"]]
    try:
        # The context fills the message's template, and is where a validator looks for a quotation.
        answer = client.create(
            model="unused",
            response_model=model,
            messages=[{"role": "user", "content": "{{ prompt }}"}],
            context={"prompt": task["prompt"], "text": task["text"]},
            max_retries=attempts - 1,
        )
    except Exception as error:  # noqa: BLE001 - whatever reaches the caller is the result
        return {"id": task["id"], "error": f"{type(error).__name__}: {error}"}
    value = answer.model_dump(mode="json", by_alias=True)
    return {"id": task["id"], "value": value[field] if field else value}


def main() -> None:
    job = json.load(sys.stdin)
    setup = job["setup"]
    client = instructor.from_openai(
        OpenAI(base_url=setup["url"], api_key="unused", timeout=None, max_retries=0),
        mode=instructor.Mode.JSON_SCHEMA if setup["schema"] else instructor.Mode.JSON,
    )
    own_model = model_of(json.loads(setup["answerSchema"]), "Answer") if setup["answerSchema"] else None
    with ThreadPoolExecutor(setup["parallel"]) as pool:
        running = [pool.submit(outcome, client, setup["attempts"], own_model, task) for task in job["tasks"]]
        for done in as_completed(running):
            print(json.dumps(done.result()), flush=True)


if __name__ == "__main__":
    main()
