"""The suite that a problem gets when its setter lists no tests."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from types import MappingProxyType

from judgepack.generation.preview import Preview, preview
from judgepack.generation.recipes import Recipe, inner_sizes, recipes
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
        chosen = list(islice(candidates, most))
        reached = {label for recipe in chosen for label in self._preview(recipe).reached}
        extra = self._reaching([bound for bound in bounds if bound.label not in reached])
        # Make room for them, from the least telling test on, without losing a bound.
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
        least = max(self._preview(large[0].restyled(cases=1)).size, 1)
        share = self._budget // 2 // max(sum(recipe.large for recipe in candidates[:most]), 1)
        for recipe in candidates:
            if not recipe.large:
                yield recipe
                continue
            rank = large.index(recipe)
            if rank >= _FULL_CASES // 2 and (rank + 1) * least > self._budget * (2 if rank < _FULL_CASES else 1):
                name, description = (
                    re.sub("(the )?largest", "large", text) for text in (recipe.name, recipe.description)
                )
                yield Recipe(name, description, replace(recipe.style, cases=1, volume=_REDUCED))
            else:
                yield self._filled(recipe, rank, (self._budget // 4 if rank < _FULL_FILES else share) // least)

    def _filled(self, recipe: Recipe, rank: int, times: int) -> Recipe:
        """With `times` the fewest cases. Under a total, more cases would be smaller ones, so most tests get one."""
        if all(total.fact.domain.binders for step in inner_sizes(self._program) for total in step.sums):
            steps = self._program.steps.values()
            fewest = max((step.low or 1 for step in steps if step.role is Role.CASES), default=0)
            return recipe.restyled(cases=max(times * fewest, 1))
        return (
            recipe.restyled(cases=MANY, form="full-cases")
            if rank == 1 and not recipe.style.form
            else recipe.restyled(cases=1)
        )

    def _reaching(self, bounds: Sequence[Bound]) -> list[Recipe]:
        """Few and small tests that meet these bounds exactly, where any input can."""
        found: list[Recipe] = []
        for bound in bounds:
            if any(bound.label in self._preview(recipe).reached for recipe in found):
                continue
            name = "edge-" + _slug(bound.label)[:24].rstrip("-")
            name += f"-{len(found)}" * any(recipe.name == name for recipe in found)
            if (alone := self._reaching_one(bound, name)) is None:
                continue
            for index, recipe in enumerate(found):
                both = recipe.restyled(reach=recipe.style.reach + alone.style.reach)
                if {each.label for each in both.style.reach} <= self._preview(both).reached:
                    found[index] = replace(both, description=f"{recipe.description}; {bound.label}")
                    break
            else:
                found.append(alone)
        return found

    def _reaching_one(self, bound: Bound, name: str) -> Recipe | None:
        """Preferably a test that is seen to meet the bound; else one that is too large to tell."""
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
