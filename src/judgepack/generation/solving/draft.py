"""One pass over the layout. After a dead end the next pass keeps all but the rows that were to blame."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.facts import Fact
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.columns.exact import Column, compact, full, least, most
from judgepack.generation.columns.groups import Groups
from judgepack.generation.solving.frames import Frame
from judgepack.generation.solving.table import MAX_VALUES, Stuck, Table, TooBig, Work
from judgepack.generation.style import Style
from judgepack.language.model import Axis, Each, Variable
from judgepack.shapes.rng import Ints, Rng


class Retry(NamedTuple):
    """An earlier pass, and the rows of it to draw again with everything inside them."""

    table: Table
    axis: Axis
    rows: Ints


class TableDraft:
    def __init__(
        self, analysis: Analysis, style: Style, rng: Rng, words: Sequence[str], work: Work, retry: Retry | None
    ) -> None:
        self.analysis, self.style, self.rng, self.words, self._retry = analysis, style, rng, words, retry
        self.table = Table(analysis.encoded, work)
        self.table.doubtful = bool(retry and retry.table.doubtful)
        self.table.against_graph = retry.table.against_graph if retry else ()
        self.root = Frame(self.table)
        self.suggested: dict[Variable, Column] = {}
        """Values that were drawn ahead, together with an earlier variable's."""
        self.coordinates: dict[Variable, tuple[Ints, int]] = {}
        """For each name of a pair of points: how far its values lie into a square, and that square's side."""
        self.links: dict[tuple[Axis | None, Axis | None], tuple[Any, Ints]] = {}
        """For two lists, the rows of the first that repeat one of the second, and which."""
        self.choices: list[int] = []
        """How many values each of the style's picks had to choose from."""
        self.counted = 1
        """Where the cases count up, the number of combinations that the names so far have."""
        self._frames: dict[Axis | None, Frame] = {None: self.root}
        self._origins: dict[Axis | None, tuple[Ints, Any]] = {None: (np.zeros(1, np.int64), np.ones(1, bool))}
        """For each row, its place in the earlier pass and whether it is kept."""

    def frame(self, axis: Axis | None) -> Frame:
        return self._frames[axis]

    def open(self, axis: Axis) -> None:
        """Lay out the rows of an axis, whose lengths are drawn by now."""
        encoded, around = self.analysis.encoded, self._frames[axis.parent]
        counts = around.value(encoded.lengths[axis])
        if presence := encoded.axis_presence(axis):
            counts = counts * around.value(presence)
        if least(counts) < 0:
            raise Stuck((), axis.parent, np.flatnonzero(full(counts < 0, around.size)))
        counts = compact(full(counts, around.size))
        if most(counts) > MAX_VALUES or counts.sum() > MAX_VALUES:
            raise TooBig(f"this list would have more than {MAX_VALUES:,} elements, the limit for one input", axis.place)
        groups = self.table.groups[axis] = Groups(counts.astype(np.int64, copy=False))
        self.table.work.allow(groups.size)
        self._frames[axis] = around.inside(Each(axis))
        self._trace(axis, groups)
        self.require(self.analysis.axis_facts[axis])

    def _trace(self, axis: Axis, groups: Groups) -> None:
        earlier = self._retry and self._retry.table.groups.get(axis)
        if self._retry and earlier and earlier.size and axis.parent in self._origins:
            parents, kept = (each[groups.owner] for each in self._origins[axis.parent])
            origin = (earlier.starts[parents] + groups.position) * kept
            if axis is self._retry.axis:
                kept[self._retry.rows] = False
            self._origins[axis] = origin, kept

    def kept(self, step: Step) -> tuple[Any, Any] | None:
        """Which rows keep their value from the earlier pass, and those values."""
        if not self._retry or step.variable not in self._retry.table.columns or step.axis not in self._origins:
            return None
        origin, kept = self._origins[step.axis]
        if step.axis is self._retry.axis and (step.role is Role.EDGE or step.graphs or step.constructed):
            kept = np.ones_like(kept)  # Part of a graph, or of a constructed list, cannot be drawn again.
        return kept, self._retry.table.columns[step.variable][origin]

    def kept_rows(self, axis: Axis) -> Any:
        """Which rows come from the earlier pass, for an axis around a name that is `kept`."""
        return self._origins[axis][1]

    @property
    def is_settled(self) -> bool:
        """Whether the pass has yet to reach what it draws again."""
        return self._retry is not None and self._retry.axis not in self.table.groups

    def failing(self, fact: Fact) -> Frame:
        """The instances in which a fact does not hold."""
        self.table.work.testing = fact.reasons
        frame = self.root.instances(fact.domain)
        holds = frame.holds(fact.body)
        return frame.picked(np.flatnonzero(~holds))

    def require(self, facts: Sequence[Fact]) -> None:
        for fact in facts:
            if (frame := self.failing(fact)).size:
                raise blame(fact, frame)


def blame(fact: Fact, failing: Frame) -> Stuck:
    """Blame the rows that hold the failing instances."""
    axis = next((each.axis for each in reversed(fact.domain.binders) if isinstance(each, Each)), None)
    return Stuck(fact.reasons, axis, np.unique(full(failing.at(axis), failing.size)))
