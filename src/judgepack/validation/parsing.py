"""The generated Python reader, ready to call in this process."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import gcd
from typing import Any

from judgepack.language.model import Values
from judgepack.properties import runtime
from judgepack.validation import clues
from judgepack.validation.lowering import LoweredSpec
from judgepack.validation.python import PythonWriter
from judgepack.validation.runtime import operations, scanner

Scan = Callable[[scanner.Scanner, set[int], set[int]], Values]
"""Raises `Fault`. It adds the subtasks that the input is outside to the first set, and bounds reached to the second."""


def compiled(lowered: LoweredSpec, *, rules: bool, bounds: bool = False) -> Scan:
    names: dict[str, Any] = {"Fraction": Fraction, "cache": cache, "gcd": gcd}
    for module in (scanner, operations, runtime, clues):
        names |= {name: value for name, value in vars(module).items() if not name.startswith("_")}
    names |= {prop.identifier: prop.check for prop in lowered.properties}
    exec(compile(PythonWriter(lowered).source(rules=rules, clues=True, bounds=bounds), "<reader>", "exec"), names)
    scan: Scan = names["scan"]
    return scan
