"""Pairs of corners: each name low, middling and high against each other one, in as few tests as greed finds."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import combinations, product

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.analysis.tags import is_plain_tag
from judgepack.generation.analysis.vertices import vertices_of
from judgepack.generation.planning.outline import Outline
from judgepack.generation.solving.levels import LEVELS
from judgepack.generation.style import RangePart, Style
from judgepack.language.guarantees import shaped_names
from judgepack.language.structure import structure_of

Corner = tuple[str, RangePart]


class Corners:
    """Keeps count of the pairs that no test has yet."""

    def __init__(self, analysis: Analysis, most_names: int = 8) -> None:
        steps = free_steps(analysis)[:most_names]
        self.sizes = [step.variable.name for step in steps if step.role is Role.SIZE]
        self.numbers = [step.variable.name for step in steps if step.role in (Role.NUMBER, Role.PORTION)]
        self.arrays = [step.variable.name for step in steps if step.role is Role.ARRAY]
        self.values = [*self.numbers, *self.arrays]
        self._open: dict[frozenset[Corner], None] = {
            frozenset(zip(names, levels, strict=False)): None
            for names in combinations([*self.sizes, *self.values], min(max(len(steps), 1), 2))
            for levels in product(LEVELS, repeat=2)
        }
        self._turn = 0

    def cover(self, sizes: RangePart, values: RangePart) -> None:
        """Count a test that has all sizes at one level, and all values at one."""
        self._cover({**dict.fromkeys(self.sizes, sizes), **dict.fromkeys(self.values, values)})

    def at_full_size(self, names: Collection[str]) -> tuple[Corner, ...]:
        """Levels for these names that add the most pairs to a test of the largest sizes."""
        levels = self._completed(dict.fromkeys(self.sizes, "high"), names)
        self._cover(levels)
        return tuple((name, levels[name]) for name in names)

    def rest(self, base: Style) -> Iterator[Outline]:
        """Tests for all the pairs that are left."""
        while self._open:
            levels = self._completed(dict(sorted(next(iter(self._open)))), [*self.values, *self.sizes])
            self._cover(levels)
            sizes, values = (tuple((name, levels[name]) for name in names) for names in (self.sizes, self.values))
            description = ", ".join(f"{name} {level}" for name, level in (*sizes, *values))
            name = "corner-" + "".join(str(level)[0] for _, level in (*sizes, *values))
            style = replace(base, levels=values, size_levels=sizes)
            yield Outline(name, description, style, large=any(level == "high" for _, level in sizes))

    def _cover(self, levels: Mapping[str, RangePart]) -> None:
        self._open = {pair: None for pair in self._open if not pair <= levels.items()}

    def _completed(self, fixed: Mapping[str, RangePart], names: Collection[str]) -> dict[str, RangePart]:
        levels = dict(fixed)
        for name in (each for each in names if each not in fixed):
            # In a tie the values take turns, and sizes stay small.
            self._turn += 1
            start = self._turn % len(LEVELS)
            order = LEVELS[1::-1] + LEVELS[2:] if name in self.sizes else LEVELS[start:] + LEVELS[:start]
            gains = {
                level: sum(frozenset([(name, level), corner]) in self._open for corner in levels.items())
                for level in order
            }
            levels[name] = max(order, key=gains.__getitem__)
        return levels


def free_steps(analysis: Analysis) -> list[Step]:
    """Those of the names that have room for three levels, and are free to take them."""
    return [step for step in analysis.steps.values() if _is_free(step, analysis)]


def _is_free(step: Step, analysis: Analysis) -> bool:
    spec, variable = analysis.encoded.spec, step.variable
    if step.role not in (Role.SIZE, Role.PORTION, Role.NUMBER, Role.ARRAY) or step.span < 2:
        return False
    if is_plain_tag(analysis, step):
        return False
    vertices = vertices_of(spec)
    ends = vertices.loose_ends | vertices.asked
    ends |= {end for names in vertices.endpoints.values() if names[1:] for end in names}
    is_right_end = any(other.partner and other.partner[0] is step for other in analysis.steps.values())
    given = {analysis.encoded.measures.get(word) for size in structure_of(spec).sizes.values() for word in size.words}
    is_permutation = bool(step.distinct and step.varying_limits)
    return not (variable in ends | given or is_right_end or is_permutation or variable.name in shaped_names(spec))
