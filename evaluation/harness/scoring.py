"""One verdict for what a contender gave its caller, or for what it had a tool do."""

import json
from enum import Enum


class Verdict(Enum):
    RIGHT = "right"
    WRONG = "wrong"
    MARKED = "marked for review"
    EXCEPTION = "exception"


class ToolVerdict(Enum):
    RIGHT = "right run"
    WRONG = "wrong run"
    NO_RUN = "no run"
    STOPPED = "stopped"
    CRASH = "crash"


def canonical(value: object) -> object:
    """Drops what scoring ignores: a string's case and runs of white space, a list's order, and a key that is null."""
    if isinstance(value, str):
        return " ".join(value.casefold().split())
    if isinstance(value, list):
        return sorted(map(canonical, value), key=lambda element: json.dumps(element, sort_keys=True))
    if isinstance(value, dict):
        return {key: canonical(member) for key, member in value.items() if member is not None}
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def is_right(result: dict) -> bool:
    """Whether the caller got the right value, marked for review or not."""
    return "value" in result and canonical(result["value"]) == canonical(result["answer"])


def verdict(result: dict) -> Verdict:
    if "error" in result:
        return Verdict.EXCEPTION
    if result.get("doubts"):
        return Verdict.MARKED
    return Verdict.RIGHT if is_right(result) else Verdict.WRONG


def field_names(value: dict, prefix: str = "") -> list[str]:
    """The dotted names of an object's fields, such as `guest.name`. A list is one field."""
    return [
        name
        for key, member in value.items()
        for name in (field_names(member, f"{prefix}{key}.") if isinstance(member, dict) else [prefix + key])
    ]


def field(value: object, name: str) -> object:
    if not isinstance(value, dict):
        return None
    key, _, rest = name.partition(".")
    return value[name] if name in value else field(value.get(key), rest)


def field_verdict(result: dict, name: str) -> Verdict:
    """A field is marked by a doubt at its own path, at one inside it, or at one around it."""
    if "error" in result:
        return Verdict.EXCEPTION
    path = f"$.{name}."
    doubts = [doubt.replace("[", ".") + "." for doubt in result.get("doubts", [])]
    if any(path.startswith(doubt) or doubt.startswith(path) for doubt in doubts):
        return Verdict.MARKED
    return verdict({"value": field(result["value"], name), "answer": field(result["answer"], name)})


def is_quoted(value: str, text: str) -> bool:
    return bool(value.strip()) and canonical(value) in canonical(text)


def is_invented(result: dict) -> bool:
    """Whether an unmarked wrong answer has a quotation that is not in the text."""
    if verdict(result) is not Verdict.WRONG:
        return False
    values = [field(result["value"], name) for name in result["verbatim"]]
    return any(isinstance(value, str) and not is_quoted(value, result["text"]) for value in values)


def arguments_fit(arguments: object, right: dict[str, list]) -> bool:
    """`right` lists the right values of each argument. Among them, "" means that it may be absent or null."""
    if not isinstance(arguments, dict) or not arguments.keys() <= right.keys():
        return False
    return all(argument_fits(arguments.get(name), options) for name, options in right.items())


def argument_fits(value: object, options: list) -> bool:
    if value is None:
        return "" in options or None in options
    return any(value_fits(value, option) for option in options if option != "")


def value_fits(value: object, option: object) -> bool:
    if isinstance(option, dict) and all(isinstance(each, list) for each in option.values()):
        return arguments_fit(value, option)
    if isinstance(option, list):
        return isinstance(value, list) and len(value) == len(option) and all(map(value_fits, value, option))
    # Python takes True for 1.
    return canonical(value) == canonical(option) and isinstance(value, bool) == isinstance(option, bool)


def parsed(arguments: str) -> object:
    try:
        return json.loads(arguments)
    except ValueError:
        return None


def tool_verdict(result: dict) -> ToolVerdict:
    """A wrong run is the worst fault, so it counts as one however the call ended. So does a second run."""
    runs = result["runs"]
    if len(runs) > 1 or (runs and not arguments_fit(parsed(runs[0]), result["answer"])):
        return ToolVerdict.WRONG
    if "error" in result:
        return ToolVerdict.STOPPED if result["rejected"] else ToolVerdict.CRASH
    return ToolVerdict.RIGHT if runs else ToolVerdict.NO_RUN
