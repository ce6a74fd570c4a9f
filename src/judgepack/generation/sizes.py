"""How large a spec's inputs can be, and how large one input is. A size is named as in the spec: `n`, `len(s)`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from judgepack.generation.analysis.preferences import analysis_for
from judgepack.generation.analysis.steps import Role
from judgepack.language.model import GraphHas, Kind, Spec
from judgepack.language.walk import variables_in
from judgepack.validation.reader import Reader


def size_bounds(spec: Spec) -> dict[str, int]:
    """The most that each size can be, given all constraints and the limit on the bytes of one planned test.

    A size is a name that sets the length of a list, the number of cases or of vertices, or the length of a text.
    """
    analysis = analysis_for(spec, volume=None)
    encoded = analysis.encoded
    extents = {*encoded.lengths.values(), *(body.last for body in _graphs(spec))}
    sizes = {name for extent in extents for name in variables_in(extent)}
    sizes |= {length for text, length in encoded.measures.items() if text.kind is not Kind.DECIMAL}
    steps = (step for name, step in analysis.steps.items() if name in sizes and step.role is not Role.TAG)
    return {step.variable.name: step.high for step in steps if step.high is not None and step.high != step.low}


def _graphs(spec: Spec) -> list[GraphHas]:
    return [each.body for each in spec.constraints if isinstance(each.body, GraphHas)]


def sizes_reached(spec: Spec, data: bytes) -> dict[str, int]:
    """The largest value in a legal input of each size in `size_bounds`."""
    values = Reader(spec).read(data)
    found = {}
    for name, variable in spec.variables.items():
        if variable.kind is Kind.INT:
            found[name] = max(_flattened(values[name]), default=0)
        elif variable.kind in (Kind.WORD, Kind.LINE):
            found[f"len({name})"] = max(map(len, _flattened(values[name])), default=0)
    return {name: found[name] for name in size_bounds(spec)}


def _flattened(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for each in value:
            yield from _flattened(each)
    elif value is not None:
        yield value
