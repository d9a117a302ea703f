"""The OpenAPI description, derived from the request models and the result classes."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from inspect import getdoc
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from pydantic.json_schema import models_json_schema

from .. import __version__
from .._core.questions import QUESTIONS
from .._core.result import is_optional
from .._dice.roll import Floats
from .door import API, answer_to

_REFERENCE = "#/components/schemas/{model}"
_PLAIN = {
    int: "integer",
    float: "number",
    bool: "boolean",
    str: "string",
    Fraction: "string",
    NoneType: "null",
}
_REFUSAL = {
    "type": "object",
    "properties": {
        "detail": {"type": "string"},
        "warnings": {"type": "array", "items": {"type": "string"}},
    },
    "required": ["detail"],
}


def description() -> dict[str, Any]:
    routes = {name: answer_to(f"/api/v1/{name}") for name in API}
    hints = {name: get_type_hints(route) for name, route in routes.items()}
    requests = dict.fromkeys(hint["request"] for hint in hints.values())
    _, found = models_json_schema(
        [(model, "validation") for model in requests], ref_template=_REFERENCE
    )
    schemas = found["$defs"]

    def content(schema: dict[str, Any]) -> dict[str, Any]:
        return {"content": {"application/json": {"schema": schema}}}

    def answer(name: str, kind: type) -> dict[str, Any]:
        reference = _schema(kind, schemas)
        schemas[kind.__name__]["properties"]["warnings"] = _schema(list[str], schemas)
        meaning = f"What `risk {name} --json` prints." if name in QUESTIONS else getdoc(kind)
        return {"description": meaning} | content(reference)

    paths = {
        f"/api/v1/{name}": {
            "post": {
                "operationId": name,
                "summary": getdoc(routes[name]),
                "requestBody": content({"$ref": _REFERENCE.format(model=hint["request"].__name__)}),
                "responses": {
                    "200": answer(name, hint["return"]),
                    "4XX": {"description": "The cause, and the way out."} | content(_REFUSAL),
                },
            }
        }
        for name, hint in hints.items()
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "riskodds", "version": __version__},
        "paths": paths,
        "components": {"schemas": schemas},
    }


def _schema(kind: Any, named: dict[str, Any]) -> dict[str, Any]:
    """The JSON Schema of what `Record.to_dict` makes of `kind`. Records are added to `named`."""
    if kind == Floats:
        return _schema(list[list[float]], named)
    if kind in _PLAIN:
        return {"type": _PLAIN[kind]}
    if is_dataclass(kind) and isinstance(kind, type):
        hints = get_type_hints(kind)
        keys = [key for key in fields(kind) if key.metadata.get("json", True)]
        named[kind.__name__] = {
            "type": "object",
            "description": getdoc(kind),
            "properties": {key.name: _schema(hints[key.name], named) for key in keys},
            "required": [key.name for key in keys if not is_optional(key)],
        }
        return {"$ref": _REFERENCE.format(model=kind.__name__)}
    inner = [_schema(part, named) for part in get_args(kind) if part is not ...]
    if get_origin(kind) in (Union, UnionType):
        return {"anyOf": inner}
    if get_origin(kind) is Mapping:
        return {"type": "object", "additionalProperties": inner[1]}
    return {"type": "array", "items": inner[0]}
