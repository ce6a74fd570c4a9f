"""What an outline will give, found cheaply: its sizes are drawn, but the contents only of short lists."""

from __future__ import annotations

from dataclasses import dataclass, replace

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.facts import Fact
from judgepack.generation.analysis.preferences import row_bytes
from judgepack.generation.analysis.steps import Role
from judgepack.generation.columns.exact import full
from judgepack.generation.generate import first_tries
from judgepack.generation.solving.frames import Frame
from judgepack.generation.solving.render import render
from judgepack.generation.solving.solve import Solver
from judgepack.generation.solving.table import HURRIED, PATIENT, Exhausted, Pace, Stuck, Table, Work
from judgepack.generation.starved import Starved
from judgepack.generation.style import Style
from judgepack.language.model import Bound, Spec
from judgepack.language.walk import compare, moved, variables_in
from judgepack.shapes.rng import Rng

_SHORT = 3000
"""The longest list whose contents a preview draws."""


@dataclass(frozen=True)
class Preview:
    reached: frozenset[str] = frozenset()
    unseen: frozenset[str] = frozenset()
    """The bounds on values that were not drawn."""
    size: int = 0
    """About how many bytes."""
    data: bytes | None = None
    """The input itself, if it is small."""
    wasted: int = 0
    """The work that was spent, if it gave no input."""


def preview(spec: Spec, seed: int, style: Style, pace: Pace = PATIENT) -> Preview:
    rng, wasted = Rng(seed), 0
    for attempt in first_tries(style):
        analysis = attempt.analysis_of(spec)
        solver = Solver(analysis, rng, (), sketch=_SHORT, work=Work(lambda work: pace))
        try:
            table = solver.solve(attempt)
            verdicts = {bound.label: _reaches(table, bound) for bound in spec.bounds}
        except (Stuck, Exhausted, Starved):
            wasted += solver.work.spent
            continue
        reached, unseen = (frozenset(label for label in verdicts if verdicts[label] is each) for each in (True, None))
        data = render(table) if solver.is_whole(table) else None
        return Preview(reached, unseen, _size(analysis, table, attempt), data)
    return Preview(size=_size_alone(spec, style), wasted=wasted)


def _size_alone(spec: Spec, style: Style) -> int:
    """Where the contents could not be drawn. It is 0 if the sizes cannot be either."""
    analysis = style.analysis_of(spec)
    try:
        table = Solver(analysis, Rng(0), (), sketch=1, work=Work(lambda work: HURRIED)).solve(style)
        return _size(analysis, table, style)
    except (Stuck, Exhausted, Starved):
        return 0


def _reaches(table: Table, bound: Bound) -> bool | None:
    meets = compare(moved(bound.smaller, 1) if bound.strict else bound.smaller, "==", bound.larger)
    verdicts = []
    for each in table.encoded.constraints((replace(bound.constraint, body=meets),)):
        if not table.has(Fact(each.body, each.domain, ()).needs):
            return None
        verdicts.append(Frame(table).instances(each.domain).holds(each.body).any())
    return any(verdicts)


def _size(analysis: Analysis, table: Table, style: Style) -> int:
    encoded = analysis.encoded
    rows = {axis: groups.size for axis, groups in table.groups.items()}
    for axis in (axis for axis in encoded.spec.axes if axis not in rows):
        length = encoded.lengths[axis]
        known = table.has(variables_in(length))
        deepest = max((each.axes for each in variables_in(length)), key=len, default=())
        frame = Frame.over(table, deepest[-1] if deepest else None) if known else None
        mean = int(full(frame.value(length), frame.size).sum()) / max(frame.size, 1) if frame else 1
        rows[axis] = int(rows[axis.parent] * mean)
    is_lowest = style.arrays == "min" and all((step.low or 0) >= 0 for step in analysis.steps.values())
    spread = None if style.levels else 0 if is_lowest else style.spread
    size = sum(row_bytes(analysis, axis, spread) * count for axis, count in rows.items())
    for text, measure in encoded.measures.items():
        if analysis.steps[encoded.numbers[text]].role is Role.TEXT and measure in table.columns:
            size += int(table.columns[measure].sum())
    return size
