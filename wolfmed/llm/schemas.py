"""Reduces a JSON Schema to the keywords that model services accept."""

import json
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from wolfmed.llm.messages import Request

PLAIN = {"type", "required", "enum", "minimum", "maximum", "format", "title", "description"}
NAMED_SCHEMAS = {"properties", "$defs"}
SCHEMA_LISTS = {"anyOf", "oneOf", "prefixItems"}
SINGLE_SCHEMAS = {"items", "additionalProperties"}
# Refused as keywords, but replies are still held to them, so the model is told in words.
DESCRIBED = (
    "minItems",
    "maxItems",
    "minLength",
    "maxLength",
    "pattern",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "default",
)


def with_reduced_schemas(request: Request, keep: Collection[str] = ()) -> Request:
    """Returns the request with its schemas cut to the common keywords and those in `keep`."""
    return replace(
        request,
        tools=tuple(replace(t, parameters=_reduce(t.parameters, keep)) for t in request.tools),
        json_schema=request.json_schema and _reduce(request.json_schema, keep),
    )


def _reduce(schema: dict[str, Any], keep: Collection[str]) -> dict[str, Any]:
    reduced: dict[str, Any] = {}
    for keyword, value in schema.items():
        if keyword in PLAIN or keyword in keep:
            reduced[keyword] = value
        elif keyword in NAMED_SCHEMAS:
            reduced[keyword] = {name: _reduce(inner, keep) for name, inner in value.items()}
        elif keyword in SCHEMA_LISTS:
            reduced[keyword] = [_reduce(inner, keep) for inner in value]
        elif keyword in SINGLE_SCHEMAS:
            reduced[keyword] = _reduce(value, keep) if isinstance(value, dict) else value
        elif keyword == "const":
            reduced["enum"] = [value]
    if rules := _rules_in_words(schema):
        reduced["description"] = f"{schema.get('description', '')} ({rules})".lstrip()
    if "$ref" in schema:
        # A reference may have no sibling keywords.
        reference = {"$ref": schema["$ref"]}
        return {**reduced, "anyOf": [reference]} if reduced else reference
    return reduced


def _rules_in_words(schema: dict[str, Any]) -> str:
    return ", ".join(
        f"{keyword}: {json.dumps(schema[keyword], ensure_ascii=False)}"
        for keyword in DESCRIBED
        if schema.get(keyword) not in (None, "", [])
    )
