"""The suite that a problem gets when its setter lists no tests."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from types import MappingProxyType

from judgepack.generation.analysis.preferences import POSITIONS, Reach, analysis_for, inner_sizes
from judgepack.generation.analysis.readings import read_as
from judgepack.generation.analysis.steps import Role
from judgepack.generation.planning.every_input import SEED, every_input
from judgepack.generation.planning.outline import Outline
from judgepack.generation.planning.outlines import holds_many_cases, outlines
from judgepack.generation.planning.preview import Preview, preview
from judgepack.generation.solving.table import HURRIED, PATIENT
from judgepack.generation.style import MANY, Style
from judgepack.language.model import Bound, Spec

MOST_TESTS, MOST_WITH_CASES, MOST_FOR_SUBTASK = 48, 32, 12
MOST_FILLERS = 12
"""More small tests, where a file holds one case. A suite that has no room for them leaves them out."""
MOST_LISTED = 64
"""With no more inputs than this, each is a test."""
_FILLER_BYTES = 20_000
_LISTED_BYTES = 200
"""A spec whose inputs can be longer has too many to list."""
_SUITE_BYTES, _SUBTASK_BYTES = 36_000_000, 12_000_000
_FULL_FILES = 2
"""Tests that have as many full-size cases as the spec allows."""
_FULL_CASES, _OVERDRAFT = 8, 1.5
"""That many tests keep their full size at up to this multiple of the budget; the first does whatever it costs.

So do the classic worst cases, which slow nothing down at a part of their size.
"""
_TELLING = 200_000
"""Elements in a list, which stop any quadratic solution. A test keeps no more if that would leave later ones fewer."""
_WORTH_CUTTING = 0.75
"""A test is cut to that length only if less than this share of its bytes is left."""
_REDUCED = 500_000
"""The large tests that do not fit share what is left of the overdraft, but each gets so many bytes."""
_MOST_WASTED = 3_000_000
"""Work in rows, about a second. Once previews that gave no input have cost that much, the others are hurried."""


@dataclass(frozen=True)
class PlannedTest:
    name: str
    spec: Spec
    subtask: str | None
    style: Style
    seed: int
    description: str
    filler: int = 0
    """Its rank among the fillers, from 1 for the most telling; 0 if it is none."""


def plan(spec: Spec, subtasks: Mapping[str, Spec] = MappingProxyType({})) -> list[PlannedTest]:
    """Each subtask's tests, then the whole problem's, small before large. Raises SpecError if nothing can be drawn."""
    tests: list[PlannedTest] = []
    for name, own in subtasks.items():
        bounds = own.bounds[len(spec.bounds) :]
        most = MOST_FOR_SUBTASK if own.text != spec.text else 3  # With no constraints, it shares the problem's tests.
        tests += _Planner(own, name, _SUBTASK_BYTES).tests(most, bounds)
    most, fillers = (MOST_WITH_CASES, 0) if holds_many_cases(spec) else (MOST_TESTS, MOST_FILLERS)
    return tests + _Planner(spec, None, _SUITE_BYTES).tests(most, spec.bounds, fillers)


class _Planner:
    def __init__(self, spec: Spec, subtask: str | None, budget: int) -> None:
        self._spec, self._subtask, self._budget = spec, subtask, budget
        self._analysis = analysis_for(spec)
        sizes = (step for step in self._analysis.steps.values() if step.role in (Role.CASES, Role.SIZE))
        self._has_long_lists = any((step.high or 0) > _TELLING for step in sizes)
        self._previews: dict[Outline, Preview] = {}

    def tests(self, most: int, bounds: Sequence[Bound], most_fillers: int = 0) -> list[PlannedTest]:
        wanted = outlines(self._spec)
        if listed := self._listed(wanted, most if self._subtask else MOST_LISTED):
            return listed
        candidates = self._distinct(self._afforded(wanted, most))
        chosen = list(islice(candidates, most))
        reached = {label for outline in chosen for label in self._preview(outline).reached}
        extra = self._reaching([bound for bound in bounds if bound.label not in reached])
        # Make room for them, from the least telling test on, without losing a bound or the first three tests.
        for outline in chosen[:2:-1]:
            others = {
                label for each in (*chosen, *extra) if each is not outline for label in self._preview(each).reached
            }
            if len(chosen) + len(extra) > most and self._preview(outline).reached <= others:
                chosen.remove(outline)
        small = (each for each in islice(candidates, 2 * most_fillers) if self._is_small(each))
        ranks = {each: rank for rank, each in enumerate(islice(small, most_fillers), 1)}
        # By the number of digits in their sizes, so that tests of about one size stay the most telling first.
        kept = [*[*chosen, *extra][:MOST_TESTS], *ranks]
        ordered = sorted(kept, key=lambda outline: len(str(self._preview(outline).size)))
        return [self._test(each, self._seed(each), ranks.get(each, 0)) for each in ordered]

    def _listed(self, wanted: list[Outline], most: int) -> list[PlannedTest]:
        largest = next(outline for outline in wanted if outline.large).restyled(cases=1)
        styles = every_input(self._spec, most) if self._preview(largest).size <= _LISTED_BYTES else []
        listed = (Outline(f"all-{at}", f"input {at} of all {len(styles)}", style) for at, style in enumerate(styles, 1))
        return [self._test(each, SEED) for each in listed]

    def _test(self, outline: Outline, seed: int, filler: int = 0) -> PlannedTest:
        name = f"{_slug(self._subtask)}-{outline.name}" if self._subtask else outline.name
        return PlannedTest(name, self._spec, self._subtask, outline.style, seed, outline.description, filler)

    def _seed(self, outline: Outline) -> int:
        return int.from_bytes(hashlib.sha256(f"{self._subtask}/{outline.name}".encode()).digest()[:6], "big")

    def _preview(self, outline: Outline) -> Preview:
        if outline not in self._previews:
            pace = HURRIED if sum(each.wasted for each in self._previews.values()) > _MOST_WASTED else PATIENT
            self._previews[outline] = preview(self._spec, self._seed(outline), outline.style, pace)
        return self._previews[outline]

    def _is_small(self, outline: Outline) -> bool:
        data = self._preview(outline).data
        return data is not None and len(data) <= _FILLER_BYTES

    def _distinct(self, candidates: Iterator[Outline]) -> Iterator[Outline]:
        seen: set[bytes | str] = set()
        for outline in candidates:
            data = self._preview(outline).data
            if data not in seen and outline.name not in seen:
                seen |= {outline.name} if data is None else {outline.name, data}
                yield outline

    def _afforded(self, candidates: list[Outline], most: int) -> Iterator[Outline]:
        """Large tests get as many cases as the suite's size allows, and the last of them may be smaller."""
        large = [outline for outline in candidates if outline.large]
        # The first two take a quarter of the budget each, and the others share the remaining half.
        count = sum(outline.large for outline in candidates[:most])
        share = self._budget // 2 // max(count, 1)
        spent, ceiling = 0, int(self._budget * _OVERDRAFT)
        telling = [self._bytes(self._cut(outline, rank)) for rank, outline in enumerate(large[:count])]
        for outline in candidates:
            if not outline.large:
                yield outline
                continue
            rank = large.index(outline)
            if spent + self._bytes(outline) + sum(telling[rank + 1 :]) > ceiling:
                outline = self._cut(outline, rank)
            least = self._bytes(outline)
            may_overdraw = rank < _FULL_CASES or outline.style.is_worst_case
            volume = max((ceiling - spent) // (count - rank) if rank < count else 0, _REDUCED)
            if rank and least > volume and spent + least > (ceiling if may_overdraw else self._budget):
                spent += volume
                yield outline.reduced(volume=volume)
            else:
                spent += least
                times = (self._budget // 4 if rank < _FULL_FILES else share) // least
                yield self._filled(outline, rank, times) if outline.large else outline

    def _bytes(self, outline: Outline) -> int:
        """With the fewest cases."""
        return max(self._preview(outline.restyled(cases=1)).size, 1)

    def _cut(self, outline: Outline, rank: int) -> Outline:
        """With lists of the `_TELLING` length, where that saves much and the test need not have the full size."""
        if rank < _FULL_FILES or outline.style.is_worst_case or not self._has_long_lists:
            return outline
        cut = outline.reduced(cap=_TELLING)
        return cut if self._bytes(cut) < _WORTH_CUTTING * self._bytes(outline) else outline

    def _filled(self, outline: Outline, rank: int, times: int) -> Outline:
        """With `times` the fewest cases. Under a total, more cases would be smaller ones, so most tests get one."""
        analysis = analysis_for(read_as(self._spec, outline.style.reading))
        if not analysis.encoded.spec.cases:
            return outline.restyled(cases=1)
        if all(total.fact.domain.binders for step in inner_sizes(analysis) for total in step.sums):
            fewest = max((step.low or 1 for step in analysis.steps.values() if step.role is Role.CASES), default=0)
            return outline.restyled(cases=max(times * fewest, 1))
        if rank == 1 and not outline.style.form:
            return outline.restyled(cases=MANY, form="full-cases")
        return outline.restyled(cases=1)

    def _reaching(self, bounds: Sequence[Bound]) -> list[Outline]:
        """Few and small tests that meet these bounds exactly, where any input can."""
        found: list[Outline] = []
        for bound in bounds:
            if any(bound.label in self._preview(outline).reached for outline in found):
                continue
            name = "edge-" + _slug(bound.label)[:24].rstrip("-")
            if any(outline.name == name for outline in found):
                name += f"-{len(found)}"
            if (alone := self._reaching_one(bound, name)) is None:
                continue
            for index, outline in enumerate(found):
                both = outline.restyled(reach=outline.style.reach + alone.style.reach)
                if {each.label for each in both.style.reach} <= self._preview(both).reached:
                    found[index] = replace(both, description=f"{outline.description}; {bound.label}")
                    break
            else:
                found.append(alone)
        return found

    def _reaching_one(self, bound: Bound, name: str) -> Outline | None:
        """Preferably a test that is seen to meet the bound; else one that is too large to tell."""
        unsure = None
        for base in (Style(size="smallest", cases=1), Style(size="largest", cases=MANY)):
            for at in POSITIONS if bound.constraint.domain.binders and base.cases == 1 else POSITIONS[:1]:
                reach = (Reach(bound.label, at),)
                if analysis_for(self._spec, "", reach) is self._analysis:
                    continue  # The preference contradicts the spec, and was dropped.
                outline = Outline(name, f"meets exactly: {bound.label}", replace(base, reach=reach))
                if bound.label in self._preview(outline).reached:
                    return outline
                unsure = unsure or (outline if bound.label in self._preview(outline).unseen else None)
            if unsure:
                break
        return unsure


def _slug(text: str) -> str:
    spelt = text.replace("<", " le ").replace(">", " ge ").replace("^", "e")
    return "-".join(re.findall(r"[a-z0-9]+", spelt.lower())) or "x"
