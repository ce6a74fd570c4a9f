"""The suite that a problem gets when its setter lists no tests."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

from judgepack.generation.preview import Preview, preview
from judgepack.generation.recipes import Recipe, recipes
from judgepack.generation.steps import Role
from judgepack.generation.style import MANY, Style
from judgepack.generation.wishes import POSITIONS, Reach, program_for
from judgepack.language.model import Bound, Spec

MOST_TESTS, MOST_FOR_SUBTASK = 30, 12
_SUITE_BYTES, _SUBTASK_BYTES = 36_000_000, 12_000_000
_FULL_FILES = 2
"""Tests that have as many full-size cases as the spec allows."""
_FULL_CASES = 8
"""Tests that keep their full size at up to twice the budget; half of them do whatever it costs."""
_REDUCED = 500_000


@dataclass(frozen=True)
class PlannedTest:
    name: str
    spec: Spec
    subtask: str | None
    style: Style
    seed: int
    description: str


def plan(spec: Spec, subtasks: Mapping[str, Spec] = MappingProxyType({})) -> list[PlannedTest]:
    """Each subtask's tests, then the whole problem's, small before large. Raises SpecError if nothing can be drawn."""
    tests: list[PlannedTest] = []
    for name, own in subtasks.items():
        bounds = own.bounds[len(spec.bounds) :]
        most = MOST_FOR_SUBTASK if own.text != spec.text else 3
        tests += _Planner(own, name, _SUBTASK_BYTES).tests(most, bounds)
    return tests + _Planner(spec, None, _SUITE_BYTES).tests(MOST_TESTS, spec.bounds)


class _Planner:
    def __init__(self, spec: Spec, subtask: str | None, budget: int) -> None:
        self._spec, self._subtask, self._budget = spec, subtask, budget
        self._program = program_for(spec)
        self._previews: dict[Recipe, Preview] = {}

    def tests(self, most: int, bounds: Sequence[Bound]) -> list[PlannedTest]:
        candidates = self._distinct(self._afforded(recipes(self._program), most))
        chosen = [recipe for _, recipe in zip(range(most), candidates, strict=False)]
        reached = {label for recipe in chosen for label in self._preview(recipe).reached}
        extra = self._reaching([bound for bound in bounds if bound.label not in reached])
        for recipe in chosen[:2:-1]:
            others = {
                label for each in (*chosen, *extra) if each is not recipe for label in self._preview(each).reached
            }
            if len(chosen) + len(extra) > most and self._preview(recipe).reached <= others:
                chosen.remove(recipe)
        ordered = sorted([*chosen, *extra][:MOST_TESTS], key=lambda recipe: len(str(self._preview(recipe).size)))
        return [
            PlannedTest(self._name(each), self._spec, self._subtask, each.style, self._seed(each), each.description)
            for each in ordered
        ]

    def _name(self, recipe: Recipe) -> str:
        return f"{_slug(self._subtask)}-{recipe.name}" if self._subtask else recipe.name

    def _seed(self, recipe: Recipe) -> int:
        return int.from_bytes(hashlib.sha256(f"{self._subtask}/{recipe.name}".encode()).digest()[:6], "big")

    def _preview(self, recipe: Recipe) -> Preview:
        if recipe not in self._previews:
            self._previews[recipe] = preview(self._spec, self._seed(recipe), recipe.style)
        return self._previews[recipe]

    def _distinct(self, candidates: Iterator[Recipe]) -> Iterator[Recipe]:
        seen: set[bytes | str] = set()
        for recipe in candidates:
            data = self._preview(recipe).data
            if data not in seen and recipe.name not in seen:
                seen |= {recipe.name} if data is None else {recipe.name, data}
                yield recipe

    def _afforded(self, candidates: list[Recipe], most: int) -> Iterator[Recipe]:
        """Large tests get as many cases as the suite's size allows, and the last of them may be smaller."""
        large = [recipe for recipe in candidates if recipe.large]
        one_case = max(self._preview(replace(large[0], style=replace(large[0].style, cases=1))).size, 1)
        each = self._budget // 2 // max(sum(recipe.large for recipe in candidates[:most]), 1)
        sizes = [step for step in self._program.steps.values() if step.role in (Role.SIZE, Role.PORTION) and step.axis]
        fewest = max((step.low or 1 for step in self._program.steps.values() if step.role is Role.CASES), default=1)
        totalled = any(not total.fact.domain.binders for step in sizes for total in step.sums)
        for recipe in candidates:
            rank = large.index(recipe) if recipe.large else -1
            if rank < 0:
                yield recipe
            elif (rank + 1) * one_case > self._budget * (2 if rank < _FULL_CASES else 1) and rank >= _FULL_CASES // 2:
                name, description = (
                    text.replace("the largest", "large").replace("largest", "large")
                    for text in (recipe.name, recipe.description)
                )
                yield Recipe(name, description, replace(recipe.style, cases=1, volume=_REDUCED))
            elif totalled:
                full = rank == 1 and not recipe.style.form
                yield replace(
                    recipe,
                    style=replace(recipe.style, cases=MANY, form="full-cases")
                    if full
                    else replace(recipe.style, cases=1),
                )
            else:
                volume = self._budget // 4 if rank < _FULL_FILES else each
                yield replace(recipe, style=replace(recipe.style, cases=max(volume * fewest // one_case, 1)))

    def _reaching(self, bounds: Sequence[Bound]) -> list[Recipe]:
        """Few and small tests that meet these bounds exactly, where any input can."""
        found: list[Recipe] = []
        for bound in bounds:
            if any(bound.label in self._preview(recipe).reached for recipe in found):
                continue
            if (alone := self._reaching_one(bound)) is None:
                continue
            for index, recipe in enumerate(found):
                both = replace(recipe, style=replace(recipe.style, reach=recipe.style.reach + alone.style.reach))
                if {each.label for each in both.style.reach} <= self._preview(both).reached:
                    found[index] = replace(both, description=f"{recipe.description}; {bound.label}")
                    break
            else:
                found.append(alone)
        return found

    def _reaching_one(self, bound: Bound) -> Recipe | None:
        name = "edge-" + _slug(bound.label)[:24].rstrip("-")
        unsure = None
        for base in (Style(size="smallest", cases=1), Style(size="largest", cases=MANY)):
            for at in POSITIONS if bound.constraint.domain.binders and base.cases == 1 else POSITIONS[:1]:
                reach = (Reach(bound.label, at),)
                if program_for(self._spec, "", reach) is self._program:
                    continue  # The wish contradicts the spec, and was dropped.
                recipe = Recipe(name, f"meets exactly: {bound.label}", replace(base, reach=reach))
                if bound.label in self._preview(recipe).reached:
                    return recipe
                unsure = unsure or (recipe if bound.label in self._preview(recipe).unseen else None)
            if unsure:
                break
        return unsure


def _slug(text: str) -> str:
    spelt = text.replace("<", " le ").replace(">", " ge ").replace("^", "e")
    return "-".join(re.findall(r"[a-z0-9]+", spelt.lower())) or "x"
