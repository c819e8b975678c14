"""The part of JSON Schema that an answer may use, which is the part that every contender can be told."""

from harness.errors import EvaluationError

VERBATIM = "x-verbatim"
TYPES = {"object": dict, "array": list, "string": str, "integer": int, "number": (int, float), "boolean": bool}
# Each constraint, and the argument of Pydantic's Field that states it.
CONSTRAINTS = {
    "minimum": "ge",
    "maximum": "le",
    "minLength": "min_length",
    "maxLength": "max_length",
    "minItems": "min_length",
    "maxItems": "max_length",
    "pattern": "pattern",
}
STRUCTURE = ["type", "properties", "required", "additionalProperties", "items", "enum"]
KEYWORDS = [*STRUCTURE, *CONSTRAINTS, "$schema", "title", "description", VERBATIM]


def types_of(schema: dict) -> list:
    return schema["type"] if isinstance(schema.get("type"), list) else [schema.get("type")]


def type_of(schema: dict) -> str:
    return next(each for each in types_of(schema) if each != "null")


def require_supported(schema: object, path: str = "$") -> None:
    def refuse(problem: str) -> EvaluationError:
        return EvaluationError(f"at {path}: {problem}")

    if not isinstance(schema, dict):
        raise refuse("a schema must be a JSON object")
    if unknown := [keyword for keyword in schema if keyword not in KEYWORDS]:
        raise refuse(f"{unknown[0]} is not supported. The keywords are: {', '.join(KEYWORDS)}")
    if [each for each in types_of(schema) if each != "null"] not in [[name] for name in TYPES]:
        raise refuse(f'type must be one of {", ".join(TYPES)}, alone or in a list with "null"')
    if path == "$" and schema["type"] != "object":
        raise refuse("an answer must be an object")
    if not isinstance(schema.get("enum", []), list) or not isinstance(schema.get("required", []), list):
        raise refuse("enum and required must be lists")
    if type_of(schema) == "array":
        require_supported(schema.get("items"), f"{path}[]")
    if type_of(schema) == "object":
        if not isinstance(schema.get("properties"), dict) or not schema["properties"]:
            raise refuse("an object must have properties")
        for name, member in schema["properties"].items():
            require_supported(member, f"{path}.{name}")


def misfit(schema: dict, value: object, path: str = "$") -> str | None:
    """Says where a truth has another structure than its schema, so that no answer could ever equal it."""
    if value is None and "null" in types_of(schema):
        return None
    kind = type_of(schema)
    if not isinstance(value, TYPES[kind]) or isinstance(value, bool) != (kind == "boolean"):
        return f"{path} must be of the type {kind}"
    if value not in schema.get("enum", [value]):
        return f"{path} is not in its enum"
    inner = []
    if kind == "array":
        inner = [misfit(schema["items"], element, f"{path}[{index}]") for index, element in enumerate(value)]
    if kind == "object":
        inner = [f"{path}.{name} is missing" for name in schema.get("required", []) if name not in value]
        for name, member in value.items():
            known = schema["properties"].get(name)
            inner.append(misfit(known, member, f"{path}.{name}") if known else f"{path}.{name} is not in the schema")
    return next(filter(None, inner), None)


def without_verbatim(schema: dict) -> dict:
    plain = {keyword: value for keyword, value in schema.items() if keyword != VERBATIM}
    if "items" in plain:
        plain["items"] = without_verbatim(plain["items"])
    if "properties" in plain:
        plain["properties"] = {name: without_verbatim(member) for name, member in plain["properties"].items()}
    return plain


def verbatim_fields(schema: dict, prefix: str = "") -> list[str]:
    """The fields outside any list that must be quotations, by dotted name, such as `guest.name`."""
    found = []
    for name, member in schema.get("properties", {}).items():
        found += [prefix + name] if member.get(VERBATIM) else verbatim_fields(member, f"{prefix}{name}.")
    return found
