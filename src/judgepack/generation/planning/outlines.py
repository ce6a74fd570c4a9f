"""The tests that a careful setter would write for an input of this kind, the most telling first."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice, zip_longest

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.preferences import analysis_for, inner_sizes
from judgepack.generation.analysis.readings import Reading, read_as, readings_of
from judgepack.generation.analysis.steps import Role
from judgepack.generation.planning import numbers, small
from judgepack.generation.planning.corners import Corners
from judgepack.generation.planning.large import large_outlines
from judgepack.generation.planning.outline import Outline, most_cases
from judgepack.generation.style import Style
from judgepack.language.model import Spec

_MANY_CASES = 20
"""From this many, a file of cases does the work of many files."""
_EARLY_MIXED = 8
_NUMBER_SHAPES = ("squares", "powers-of-ten", "almost-primes")
"""Shapes that no test of a list has, and that cases of a few numbers need."""


def holds_many_cases(spec: Spec) -> bool:
    return readings_of(spec) == ("cases",) and most_cases(_analysis(spec, "cases")) >= _MANY_CASES


def outlines(spec: Spec) -> list[Outline]:
    """The plan takes a prefix of this list, a short one for a subtask, so small and large tests alternate."""
    reading, *others = readings_of(spec)
    analysis = _analysis(spec, reading)
    corners = Corners(analysis)
    corners.cover(sizes="low", values="low")
    corners.cover(sizes="low", values="high")
    large, more_large = (_read(each, reading) for each in large_outlines(analysis, corners))
    at_corners = _read(corners.rest(Style(size="largest", cases=3)), reading)
    sized = _read(small.by_size(analysis), reading)
    if holds_many_cases(spec):
        sized += _read(small.of_many_cases(analysis), reading)
        at_corners = [each for each in at_corners if each.large and each.style.size_levels[1:]]
    varied = _read(_varied(analysis, holds_many_cases(spec)), reading)
    for other in others:
        sized += _as_cases(_analysis(spec, other))
        large = _with_long_rows(large, _analysis(spec, other))
    lowest, highest = _read(small.smallest(), reading)
    found = [lowest, *large[:2], *sized[:2], *large[2:6], sized[2], highest, sized[3], *large[6:10]]
    found += [*(each for each in at_corners if each.large), *large[10:], *sized[4:], *varied[:5]]
    found += [*(each for each in at_corners if not each.large), *varied[5:]]
    if _has_fixed_size(analysis):
        return list(map(_without_size, [*found, *more_large, *small.mixed()]))
    return [*found, *_read(small.mixed(), reading), *more_large]


def _varied(analysis: Analysis, has_cases: bool) -> list[Outline]:
    """The small tests that fill the suite. Their families take turns, since each finds other mistakes."""
    wide, narrow = (list(numbers.at_limits(analysis, each)) for each in (numbers.WIDE_LIMITS, numbers.NARROW_LIMITS))
    moduli = [*numbers.at_moduli(analysis), *numbers.above_moduli(analysis)]
    limits = [*wide[:1], *moduli[:2], *_by_turns(wide[1:], moduli[2:])]
    limits += [each for each in narrow if each.name == "limits"]
    shapes, miniatures, digits = (
        small.in_shapes(analysis),
        list(small.in_miniature(analysis)),
        numbers.by_digits(analysis),
    )
    factors = numbers.by_factors(analysis)
    if len(analysis.steps) == 1:  # A lone number has no pairs to meet, so there is room for all its limits.
        return [*limits, *_by_turns(digits, factors, miniatures, shapes, narrow)]
    ties, relations = small.with_ties(analysis), small.with_relations(analysis)
    if has_cases:  # Among so many cases, chance relates small values.
        scales = _by_turns(miniatures[:2], small.mixed())
        wide_relations = (each for each in relations if each.style.spread is None)
        return [*_by_turns(shapes, ties, limits, islice(wide_relations, 1), scales), *narrow]
    coincidences = _by_turns(ties, relations)
    lopsided = _by_turns(small.near_smallest(analysis), small.lopsided())
    scales = _by_turns(miniatures[1::2], islice(small.mixed(), _EARLY_MIXED))
    special = _by_turns(digits, factors)
    return [*_by_turns(shapes, miniatures[::2], coincidences, lopsided, limits, scales, special), *narrow]


def full_size(spec: Spec) -> list[Outline]:
    """For tests that each have to be hard by themselves: all those of full size, with no name held at a corner."""
    analysis = analysis_for(spec)
    main, more = large_outlines(analysis, Corners(analysis, most_names=0))
    large = [each for each in (*main, *more) if each.large]
    return list(map(_without_size, large)) if _has_fixed_size(analysis) else large


def _has_fixed_size(analysis: Analysis) -> bool:
    return not any(step.role in (Role.SIZE, Role.PORTION, Role.CASES) for step in analysis.steps.values())


def _analysis(spec: Spec, reading: Reading) -> Analysis:
    return analysis_for(read_as(spec, reading))


def _read(given: Iterable[Outline], reading: Reading) -> list[Outline]:
    return [each.restyled(reading=reading) for each in given]


def _by_turns(*groups: Iterable[Outline]) -> list[Outline]:
    return [each for turn in zip_longest(*groups) for each in turn if each]


def _as_cases(analysis: Analysis) -> list[Outline]:
    """For rows of one line, which may each be a case."""
    tiny, other, medium, *_ = small.by_size(analysis)
    chosen = [tiny, other, medium, *small.of_many_cases(analysis), *islice(small.with_ties(analysis), 1)]
    chosen += [each.restyled(spread=None) for each in small.in_shapes(analysis) if each.style.numbers in _NUMBER_SHAPES]
    return [replace(each, name=f"rows-{each.name}") for each in _read(chosen, "cases")]


def _with_long_rows(large: list[Outline], as_cases: Analysis) -> list[Outline]:
    """Where one row can be as long as the list, every other full-size test has few rows, and long ones."""
    if not any((step.high or 0) >= most_cases(as_cases) for step in inner_sizes(as_cases)):
        return large
    long_rows = {each.name: each for each in _read(large_outlines(as_cases, Corners(as_cases))[0], "cases")}
    chosen = [long_rows.get(each.name, each) if index % 4 in (1, 2) else each for index, each in enumerate(large)]
    chosen.insert(1, replace(long_rows["largest"], name="largest-rows"))
    return chosen


def _without_size(outline: Outline) -> Outline:
    """For an input whose size is fixed."""
    if not outline.large:
        return outline
    name = outline.name.removeprefix("largest").lstrip("-") or "random"
    description = (
        outline.description.removeprefix("the largest sizes").lstrip(",; ").replace("and values", "the largest values")
    )
    return replace(outline, name=name, description=description)
