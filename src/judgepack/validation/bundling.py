"""The Python check of a property as source that runs without judgepack."""

from __future__ import annotations

import dis
import inspect
import textwrap
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

from judgepack.properties import runtime
from judgepack.properties.parts import Property


def check_source(prop: Property) -> str:
    """Defines `prop.identifier`. Its helpers lie in a scope of their own, so their names cannot clash."""
    definitions: dict[str, str] = {}
    _define(prop.check.__name__, prop.check, definitions)
    body = textwrap.indent("\n".join([*definitions.values(), f"return {prop.check.__name__}"]), "    ")
    return f"def {prop.identifier}():\n{body}\n{prop.identifier} = {prop.identifier}()\n"


def _define(name: str, value: object, definitions: dict[str, str]) -> None:
    """Add a global and all that it uses: our functions by their source, constants by value, the rest as imports."""
    module = getattr(value, "__module__", "")
    if module == runtime.__name__:
        return  # Readers include that file whole.
    if isinstance(value, ModuleType):
        source = f"import {value.__name__} as {name}"
    elif isinstance(value, FunctionType) and module.startswith("judgepack."):
        source = inspect.getsource(value)
    elif inspect.isroutine(value) or inspect.isclass(value):
        source = f"from {module} import {value.__name__} as {name}"
    else:
        source = f"{name} = {value!r}"
    if name in definitions:
        assert definitions[name] == source, f"one check uses two things called {name}"
        return
    definitions[name] = source
    if isinstance(value, FunctionType) and module.startswith("judgepack."):
        for used in _globals_in(value.__code__):
            if used in value.__globals__:  # The others are built in.
                _define(used, value.__globals__[used], definitions)


def _globals_in(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _globals_in(instruction.argval)
