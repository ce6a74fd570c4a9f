"""When a rule can be checked: as soon as what it uses has been read, and once a pass where the lists allow."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judgepack.language.model import Axis, Field, LayoutNode, Line, OneOf, Repeat, Variable, nodes_in
from judgepack.validation.lowering import LoweredSpec, Rule
from judgepack.validation.terms import Clause, Fold, Load, Local, Lookup, Loop, Term, terms_of, within


@dataclass(frozen=True)
class Here:
    """The lists that are being read, outermost first, and the locals that stand for where reading is in them."""

    path: tuple[Axis, ...] = ()
    locals: tuple[Local, ...] = ()

    def depth(self, load: Load) -> int:
        """How many of the load's positions are the ones being read."""
        pairs = zip(load.storage.axes, load.positions, self.path, self.locals, strict=False)
        return sum(1 for _ in itertools.takewhile(lambda p: p[0] is p[2] and p[1] is p[3], pairs))

    def outer(self, depth: int) -> Here:
        return Here(self.path[:depth], self.locals[:depth])


@dataclass(frozen=True)
class Checkpoint:
    """A moment in the reading. It stands in for the leading loops, which leaves `clauses`."""

    moment: int
    here: Here
    clauses: tuple[Clause, ...]


def variables_of(node: Line | OneOf) -> list[Variable]:
    """Each once, in reading order."""
    if isinstance(node, Line):
        return [item.variable for item in node.items if isinstance(item, Field)]
    return [node.tag, *dict.fromkeys(variable for line in node.variants.values() for variable in variables_of(line))]


def literals_of(layout: Sequence[LayoutNode]) -> list[str]:
    """Every fixed text: on lines, as tags and as closing lines."""
    texts = []
    for node in nodes_in(layout):
        if isinstance(node, Repeat):
            texts.append(node.sentinel or "")
            continue
        lines = node.variants.values() if isinstance(node, OneOf) else [node]
        texts += [item for line in lines for item in line.items if isinstance(item, str)]
        if isinstance(node, OneOf):
            texts += map(str, node.variants)
    return texts


class Timeline:
    """Numbers the moments of a layout in reading order, from 0 for the start of the file."""

    def __init__(self, layout: Sequence[LayoutNode]) -> None:
        self.start: dict[Axis, int] = {}
        """Of each pass. A list inside `one of` has none: nothing is checked until that line ends."""
        self.after: dict[Variable | Axis, int] = {}
        """A value, or a whole list, has been read."""
        self._clock = itertools.count(1)
        self._number(layout)

    def _number(self, nodes: Sequence[LayoutNode]) -> None:
        for node in nodes:
            if isinstance(node, Repeat):
                self.start[node.axis] = next(self._clock)
                self._number(node.body)
                self.after[node.axis] = self.after[node.counter or node.axis] = next(self._clock)
            elif isinstance(node, OneOf):
                variables = variables_of(node)
                arrays = [variable.axes[-1] for variable in variables if variable.is_array]
                self.after |= dict.fromkeys([*variables, *arrays], next(self._clock))
            else:
                for variable in variables_of(node):
                    self.after[variable] = next(self._clock)
                    if variable.is_array:
                        self.start[variable.axes[-1]] = self.after[variable]
                        self.after[variable.axes[-1]] = next(self._clock)

    def checkpoint(
        self, clauses: Sequence[Clause], terms: Sequence[Term], here: Here, streams: Callable[[Axis], bool]
    ) -> Checkpoint:
        """The earliest place, inside `here`, to evaluate `terms` in every instance of `clauses`."""
        best = self._attempt(clauses, terms, here)
        for taken, clause in enumerate(clauses, 1):
            axis = list_of(clause, here)
            if not (isinstance(clause, Loop) and axis and axis in self.start and streams(axis)):
                break
            here = Here((*here.path, axis), (*here.locals, clause.local))
            deeper = self._attempt(clauses[taken:], terms, here)
            if deeper.moment >= self.after[axis]:
                break
            best = deeper
        return best

    def _attempt(self, clauses: Sequence[Clause], terms: Sequence[Term], here: Here) -> Checkpoint:
        moment = self.start[here.path[-1]] if here.path else 0
        for load in within(*terms_of(clauses), *terms):
            if isinstance(load, Load):
                unread = load.storage.axes[here.depth(load) :]
                moment = max(moment, self.after[unread[0] if unread else load.storage.source])
        return Checkpoint(moment, here, tuple(clauses))


def list_of(clause: Clause, here: Here) -> Axis | None:
    """The list directly inside `here` that the clause runs over, if that is what it does."""
    if isinstance(clause, Loop) and isinstance(count := clause.count, Load):
        axis = count.storage.source
        if isinstance(axis, Axis) and axis.path[:-1] == here.path and count.positions == here.locals:
            return axis
    return None


def scheduled(
    lowered: LoweredSpec, timeline: Timeline, streams: Callable[[Axis], bool]
) -> list[tuple[Rule, Checkpoint]]:
    """Every rule with its checkpoint. Plain ones come first: a value out of bounds explains more than a wrong sum."""
    rules = sorted(lowered.rules, key=lambda rule: any(isinstance(term, Fold | Lookup) for term in within(rule.body)))
    return [(rule, timeline.checkpoint(rule.clauses, [rule.body], Here(), streams)) for rule in rules]
