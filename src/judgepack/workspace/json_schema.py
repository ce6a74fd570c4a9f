"""JSON Schemas of problem.yaml and contest.yaml, for editors. Run as a module, it writes them into a folder."""

from __future__ import annotations

import ast
import inspect
import json
import sys
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from judgepack.workspace.schema import ContestKeys, Keys, ProblemKeys


class _AsTyped(GenerateJsonSchema):
    """Defaults and titles are left out: they would show parsed values, which a setter never types."""

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        described = super().model_schema(schema)
        for model in schema["cls"].__mro__:
            for key, text in _descriptions(model).items() if issubclass(model, Keys) else ():
                described["properties"][key]["description"] = text
        return described


def _descriptions(model: type[Keys]) -> dict[str, str]:
    """The string under each key. pydantic can collect these, but would parse the source at every start of the tool."""
    definition = ast.parse(inspect.getsource(model)).body[0]
    assert isinstance(definition, ast.ClassDef)
    return {
        ast.unparse(key.target): ast.literal_eval(below.value)
        for key, below in pairwise(definition.body)
        if isinstance(key, ast.AnnAssign) and isinstance(below, ast.Expr)
    }


def schemas() -> dict[str, str]:
    """Each schema's text, by file name."""
    models: dict[str, type[Keys]] = {"problem.json": ProblemKeys, "contest.json": ContestKeys}
    dialect = {"$schema": _AsTyped.schema_dialect}
    return {
        name: json.dumps(dialect | model.model_json_schema(schema_generator=_AsTyped), indent=2) + "\n"
        for name, model in models.items()
    }


if __name__ == "__main__":
    for name, text in schemas().items():
        Path(sys.argv[1], name).write_text(text)
