"""Reduces a JSON Schema to the keywords that model services accept."""

import json
from typing import Any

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


def portable_schema(schema: dict[str, Any]) -> dict[str, Any]:
    reduced: dict[str, Any] = {}
    for keyword, value in schema.items():
        if keyword in PLAIN:
            reduced[keyword] = value
        elif keyword in NAMED_SCHEMAS:
            reduced[keyword] = {name: portable_schema(inner) for name, inner in value.items()}
        elif keyword in SCHEMA_LISTS:
            reduced[keyword] = [portable_schema(inner) for inner in value]
        elif keyword in SINGLE_SCHEMAS:
            reduced[keyword] = portable_schema(value) if isinstance(value, dict) else value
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
