"""The OpenAPI description, whose schemas Pydantic makes.

A request is already a Pydantic model. A result is a dataclass with fields that are not JSON keys,
so each gets a model that has just the keys of its `to_dict`.
"""

from collections.abc import Mapping
from dataclasses import fields
from fractions import Fraction
from functools import cache, reduce
from inspect import getdoc
from operator import or_
from types import GenericAlias, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, Field, create_model
from pydantic.json_schema import JsonSchemaValue, models_json_schema

from .. import __version__
from .._core.questions import QUESTIONS
from .._core.result import Record, is_optional
from .._dice.roll import Floats
from .door import API, answer_to


class Refusal(BaseModel):
    """The cause, and the way out."""

    detail: str
    warnings: list[str] = Field(default_factory=list)


def description() -> dict[str, Any]:
    """Return the OpenAPI document, which describes the request and the answer of every route."""
    routes = _routes()
    hints = {name: get_type_hints(route) for name, route in routes.items()}
    requests = {name: hints[name]["request"] for name in routes}
    answers = {name: _model_of(hints[name]["return"]) for name in routes}
    models = [*requests.values(), *answers.values(), Refusal]
    references, schemas = models_json_schema(
        [(model, "validation") for model in models], ref_template="#/components/schemas/{model}"
    )

    def body(model: type[BaseModel]) -> JsonSchemaValue:
        return {"content": {"application/json": {"schema": references[model, "validation"]}}}

    paths = {}
    for name, route in routes.items():
        answer = answers[name]
        meaning = f"What `risk {name} --json` prints." if name in QUESTIONS else getdoc(answer)
        operation = {
            "operationId": name,
            "summary": getdoc(route),
            "requestBody": body(requests[name]),
            "responses": {
                "200": {"description": meaning, **body(answer)},
                "4XX": {"description": getdoc(Refusal), **body(Refusal)},
            },
        }
        paths[f"/api/v1/{name}"] = {"post": operation}
    return {
        "openapi": "3.1.0",
        "info": {"title": "riskodds", "version": __version__},
        "paths": paths,
        "components": {"schemas": schemas["$defs"]},
    }


def _routes() -> dict[str, Any]:
    """Return the function that answers each route, by the route's name."""
    return {name: answer_to(f"/api/v1/{name}") for name in API}


@cache
def _answer_classes() -> frozenset[type]:
    return frozenset(get_type_hints(route)["return"] for route in _routes().values())


@cache
def _model_of(record: Any) -> type[BaseModel]:
    """Return a model with the JSON keys of a class of record. A route's answer adds warnings."""
    hints = get_type_hints(record)
    keys: dict[str, Any] = {}
    for key in fields(record):
        if key.metadata.get("json", True):
            default = None if is_optional(key) else ...  # To Pydantic, the dots mean "required".
            keys[key.name] = _json_type(hints[key.name]), default
    if record in _answer_classes():
        keys["warnings"] = list[str], Field(default_factory=list)
    return create_model(record.__name__, __doc__=getdoc(record), **keys)


def _is_record(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Record)


def _json_type(hint: Any) -> Any:
    """Return the type of what `Record.to_dict` makes of a field with this type hint."""
    if hint == Floats:
        return list[list[float]]
    if hint is Fraction:
        return str
    if _is_record(hint):
        return _model_of(hint)
    container = get_origin(hint)
    if container is None:
        return hint
    contents = [_json_type(part) for part in get_args(hint)]
    if container in (Union, UnionType):
        return reduce(or_, contents)
    if container is Mapping:
        _key_type, value_type = contents
        return GenericAlias(dict, (str, value_type))
    return GenericAlias(list, contents[0])
