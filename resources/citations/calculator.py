"""The `calculate` tool, with which a model works out a dose or a rate."""

from typing import Any

from resources.citations.claims.workings import calculate
from wolfmed.errors import UserError
from wolfmed.llm.messages import ToolSpec
from wolfmed.text import storable

CALCULATE = ToolSpec(
    name="calculate",
    description="Work out a dose, a rate or a conversion exactly, with its units checked. It "
    "returns the working, which you copy into your sentence.",
    parameters={
        "type": "object",
        "properties": {
            "expression": {
                "type": "string",
                "description": "Numbers with their units, + - × / and brackets, and no other "
                "words or thousands separators: 0,5 ml/kg × 70 kg.",
            },
            "unit": {"type": "string", "description": "The result's, such as ml/h. Optional."},
        },
        "required": ["expression"],
    },
)


def run_calculation(arguments: dict[str, Any]) -> dict[str, Any]:
    expression, unit = arguments.get("expression"), arguments.get("unit") or ""
    if not isinstance(expression, str) or not isinstance(unit, str):
        raise UserError("Give `expression`, and `unit` if you need it, as strings.")
    return {"working": calculate(storable(expression), storable(unit))}
