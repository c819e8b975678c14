"""One verdict for what a contender gave its caller."""

import json
from enum import Enum


class Verdict(Enum):
    RIGHT = "right"
    WRONG = "wrong"
    EXCEPTION = "exception"


def canonical(value: object) -> object:
    """Drops what scoring ignores: letter case and runs of white space in a string, and the order of a list."""
    if isinstance(value, str):
        return " ".join(value.casefold().split())
    if isinstance(value, list):
        return sorted(map(canonical, value), key=lambda element: json.dumps(element, sort_keys=True))
    if isinstance(value, dict):
        return {key: canonical(member) for key, member in value.items()}
    return value


def verdict(result: dict) -> Verdict:
    if "error" in result:
        return Verdict.EXCEPTION
    return Verdict.RIGHT if canonical(result["value"]) == canonical(result["answer"]) else Verdict.WRONG
