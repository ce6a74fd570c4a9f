"""How large a spec's inputs can be, and how large one input is. A size is named as in the spec: `n`, `len(s)`."""

from __future__ import annotations

from judgepack.generation.analysis.preferences import analysis_for
from judgepack.generation.analysis.steps import Role
from judgepack.language.model import Kind, Spec
from judgepack.language.structure import structure_of
from judgepack.language.walk import variables_in
from judgepack.language.write import positions_in, value_at
from judgepack.validation.reader import Reader


def size_bounds(spec: Spec) -> dict[str, int]:
    """The most that each size can be, given all constraints and the limit on the bytes of one planned test.

    A size is a name that sets the length of a list, the number of cases or of vertices, or the length of a text.
    """
    analysis = analysis_for(spec, volume=None)
    encoded = analysis.encoded
    sizes = set(variables_in(*map(encoded.translate, structure_of(spec).extents)))
    sizes |= {length for text, length in encoded.measures.items() if text.is_text}
    steps = (step for name, step in analysis.steps.items() if name in sizes and step.role is not Role.TAG)
    return {step.variable.name: step.high for step in steps if step.high is not None and step.high != step.low}


def sizes_reached(spec: Spec, data: bytes) -> dict[str, int]:
    """The largest value in a legal input of each size in `size_bounds`."""
    values = Reader(spec).read(data)
    found = {}
    for name, variable in spec.variables.items():
        held = [value_at(values, variable, position) for position in positions_in(values[name], len(variable.axes))]
        if variable.kind is Kind.INT:
            found[name] = max(held, default=0)
        elif variable.is_text:
            found[f"len({name})"] = max(map(len, held), default=0)
    return {name: found[name] for name in size_bounds(spec)}


def largest_value(spec: Spec) -> int:
    """No bounded number or length is further from zero."""
    ends = (end for span in spec.ranges.values() for end in (span.low, span.high) if end is not None)
    return max((abs(int(end)) + 1 for end in ends), default=1)
