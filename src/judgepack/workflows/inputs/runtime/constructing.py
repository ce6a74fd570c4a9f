"""Calls the setter's `construct` and `construct_case` on one draw."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from tempfile import TemporaryFile
from types import SimpleNamespace
from typing import Any

import numpy as np

from judgepack.diagnostics import nearest
from judgepack.language.model import Kind, Spec, Values
from judgepack.language.parse import parse_spec, source_lines
from judgepack.language.write import write_input
from judgepack.shapes.rng import Rng
from judgepack.validation.runtime.checking import failed_assertion, last_line, narrowed
from judgepack.workflows.inputs.runtime.serving import FAILED, PASSED, REFUSED, Answer, Handler


class _Misuse(Exception):
    """What the constructor did wrong, in words that follow its name."""


def constructor(read: Callable[[bytes], Values], case_names: list[str], spec_text: str) -> Handler:
    layout, _, constraints = spec_text.partition("\n\n")
    spec = parse_spec(source_lines(layout, "input"), source_lines(constraints, "constraints"))
    Rng(0)  # numpy loads its random module at the first use, which every fork would otherwise pay for.

    def construct(module: dict[str, Any], draw: bytes, seed: int) -> Answer:
        try:
            with TemporaryFile(dir=".") as printed:
                # Replacing `sys.stdout` would miss what goes through an alias that was made at the top of the file.
                sys.stdout.flush()
                os.dup2(printed.fileno(), 1)
                values = _constructed(module, read(draw), case_names, Rng(seed))
                if not sys.stdout.closed:
                    sys.stdout.flush()
                printed.seek(0)
                return PASSED, 0, printed.read() or _written(spec, values)
        except AssertionError as error:
            return REFUSED, last_line(error, module["__file__"]), failed_assertion(error).encode(errors="replace")
        except AttributeError as error:
            if isinstance(error.obj, Rng) and error.name:
                hint = nearest(error.name, [name for name in vars(Rng) if not name.startswith("_")])
                error.args = (f"`rng` has no `{error.name}`; {hint}",)
            raise
        except _Misuse as misuse:
            return FAILED, 0, str(misuse).encode(errors="replace")

    return construct


def _constructed(module: dict[str, Any], values: Values, case_names: list[str], rng: Rng) -> Values:
    if "construct" in module:
        values = _called(module["construct"], values, rng)
    if "construct_case" in module:
        cases = [_called(module["construct_case"], case, rng) for case in narrowed(values, case_names)]
        if not case_names:
            return cases[0]
        for name in (each for each in values if each not in case_names):
            if not all(case[name] is values[name] or np.array_equal(case[name], values[name]) for case in cases):
                raise _Misuse(f"set a name outside the case\nall cases share `v.{name}`, so set it in `construct`")
        values = values | {name: [case[name] for case in cases] for name in case_names}
    return values


def _called(function: Callable[[Any, Rng], object], values: Values, rng: Rng) -> Values:
    v = SimpleNamespace(**values)
    result = function(v, rng)
    if result is not None and result is not v:
        raise _Misuse("returned a value\nit should change `v`, or print the input")
    if unknown := sorted(vars(v).keys() - values.keys()):
        raise _Misuse(f"set an unknown name\n`v.{unknown[0]}` is not declared")
    return vars(v)


def _written(spec: Spec, values: Values) -> bytes:
    plain: Values = {}
    for name, variable in spec.variables.items():
        is_string = variable.kind is Kind.CHAR and variable.is_array
        try:
            plain[name] = _plain(values[name], len(variable.axes) - is_string, variable.is_text)
        except TypeError:
            raise _Misuse(f"left a value of the wrong type\n`v.{name}` does not fit its declaration") from None
    try:
        return write_input(spec, plain)
    except (LookupError, TypeError):
        raise _Misuse("left values that do not fit together\na row lacks one of its values") from None


def _plain(value: Any, depth: int, is_text: bool) -> Any:
    """As the reader would give it. Setters also leave arrays, tuples, lists of characters and truth values."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is None:
        return None
    if depth:
        return [each if type(each) is int else _plain(each, depth - 1, is_text) for each in value]
    if is_text:
        return "".join(value)
    if isinstance(value, list | tuple):
        raise TypeError
    return int(value) if isinstance(value, bool) else repr(value) if isinstance(value, float) else value
