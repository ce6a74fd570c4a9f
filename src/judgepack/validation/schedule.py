"""When a rule can be checked: as soon as what it uses has been read, and once a pass where the lists allow."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judgepack.language.layout import nodes_in
from judgepack.language.model import Axis, Field, Line, Node, OneOf, Repeat, Variable
from judgepack.validation.lowering import Program, Rule
from judgepack.validation.terms import Fold, Load, Local, Lookup, Loop, Step, Term, terms_of, within


@dataclass(frozen=True)
class Here:
    """The lists that are being read, outermost first, and the locals that stand for where reading is in them."""

    path: tuple[Axis, ...] = ()
    locals: tuple[Local, ...] = ()

    def depth(self, load: Load) -> int:
        """How many of the load's positions are the ones being read."""
        pairs = zip(load.store.axes, load.positions, self.path, self.locals, strict=False)
        return sum(1 for _ in itertools.takewhile(lambda p: p[0] is p[2] and p[1] is p[3], pairs))

    def outer(self, depth: int) -> Here:
        return Here(self.path[:depth], self.locals[:depth])


@dataclass(frozen=True)
class Slot:
    """A moment in the reading. It stands in for the leading loops, which leaves `steps`."""

    moment: int
    here: Here
    steps: tuple[Step, ...]


def variables_of(node: Line | OneOf) -> list[Variable]:
    """Each once, in reading order."""
    if isinstance(node, Line):
        return [item.variable for item in node.items if isinstance(item, Field)]
    return [node.tag, *dict.fromkeys(variable for line in node.variants.values() for variable in variables_of(line))]


def literals_of(layout: Sequence[Node]) -> list[str]:
    """Every fixed text: on lines, as tags and as closing lines."""
    texts = []
    for node in nodes_in(layout):
        lines = node.variants.values() if isinstance(node, OneOf) else [node] if isinstance(node, Line) else []
        texts += [item for line in lines for item in line.items if isinstance(item, str)]
        texts += map(str, node.variants) if isinstance(node, OneOf) else []
        texts += [node.sentinel or ""] if isinstance(node, Repeat) else []
    return texts


class Timeline:
    """Numbers the moments of a layout in reading order, from 0 for the start of the file."""

    def __init__(self, layout: Sequence[Node]) -> None:
        self.start: dict[Axis, int] = {}
        """Of each pass. A list inside `one of` has none: nothing is checked until that line ends."""
        self.after: dict[Variable | Axis, int] = {}
        """A value, or a whole list, has been read."""
        self._clock = itertools.count(1)
        self._number(layout)

    def _number(self, nodes: Sequence[Node]) -> None:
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

    def slot(self, steps: Sequence[Step], terms: Sequence[Term], here: Here, streams: Callable[[Axis], bool]) -> Slot:
        """The earliest place, inside `here`, to evaluate `terms` in every instance of `steps`."""
        best = self._attempt(steps, terms, here)
        for taken, step in enumerate(steps, 1):
            axis = list_of(step, here)
            if not (isinstance(step, Loop) and axis and axis in self.start and streams(axis)):
                break
            here = Here((*here.path, axis), (*here.locals, step.local))
            deeper = self._attempt(steps[taken:], terms, here)
            if deeper.moment >= self.after[axis]:
                break
            best = deeper
        return best

    def _attempt(self, steps: Sequence[Step], terms: Sequence[Term], here: Here) -> Slot:
        moment = self.start[here.path[-1]] if here.path else 0
        for load in within(*terms_of(steps), *terms):
            if isinstance(load, Load):
                unread = load.store.axes[here.depth(load) :]
                moment = max(moment, self.after[unread[0] if unread else load.store.source])
        return Slot(moment, here, tuple(steps))


def list_of(step: Step, here: Here) -> Axis | None:
    """The list directly inside `here` that the step runs over, if that is what it does."""
    if isinstance(step, Loop) and isinstance(count := step.count, Load):
        axis = count.store.source
        if isinstance(axis, Axis) and axis.path[:-1] == here.path and count.positions == here.locals:
            return axis
    return None


def scheduled(program: Program, timeline: Timeline, streams: Callable[[Axis], bool]) -> list[tuple[Rule, Slot]]:
    """Every rule with its slot. Plain ones come first, as a value out of bounds explains more than a wrong total."""
    rules = sorted(program.rules, key=lambda rule: any(isinstance(term, Fold | Lookup) for term in within(rule.body)))
    return [(rule, timeline.slot(rule.steps, [rule.body], Here(), streams)) for rule in rules]
