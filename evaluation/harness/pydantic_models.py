"""Turns an answer's schema into the Pydantic model that a user of Instructor would write for it."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, ValidationInfo, create_model

from harness.schema import CONSTRAINTS, TYPES, VERBATIM, type_of, types_of
from harness.scoring import is_quoted


def model_of(schema: dict, name: str) -> type[BaseModel]:
    fields = {}
    for index, (key, member) in enumerate(schema["properties"].items()):
        default = ... if key in schema.get("required", []) else None
        # The alias allows a key that Pydantic keeps for itself, such as "_id" or "copy".
        field = Field(default, alias=key, description=member.get("description"))
        fields[f"field{index}"] = (annotation_of(member, key.title()), field)
    return create_model(name, __doc__=schema.get("description"), **fields)


def annotation_of(schema: dict, name: str) -> object:
    kind = type_of(schema)
    if "enum" in schema:
        annotation = Literal[tuple(each for each in schema["enum"] if each is not None)]
    elif kind == "object":
        annotation = model_of(schema, name)
    elif kind == "array":
        annotation = list[annotation_of(schema["items"], name)]
    else:
        annotation = float if kind == "number" else TYPES[kind]
    if constraints := {argument: schema[keyword] for keyword, argument in CONSTRAINTS.items() if keyword in schema}:
        annotation = Annotated[annotation, Field(**constraints)]
    if schema.get(VERBATIM) and kind == "string":
        annotation = Annotated[annotation, AfterValidator(require_quotation)]
    return annotation | None if "null" in types_of(schema) else annotation


def require_quotation(value: str, info: ValidationInfo) -> str:
    """Instructor's way to check a citation: a validator looks for it in the call's context, and its error is sent."""
    if not is_quoted(value, info.context["text"]):
        raise ValueError(
            f"`{value}` is not in the text. Quote the text exactly, or give null where it has no such value"
        )
    return value
