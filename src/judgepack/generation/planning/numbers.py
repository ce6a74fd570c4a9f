"""Small tests of special numbers: the limits of machine types, the usual moduli, and patterns of digits and factors."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from judgepack.generation.analysis.analyse import Analysis
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.planning.outline import Outline
from judgepack.generation.planning.small import small_style
from judgepack.language.model import Kind
from judgepack.shapes.almost_primes import almost_primes
from judgepack.shapes.numbers import is_prime

WIDE_LIMITS = (
    *(2**31 - 1, 2**31, -(2**31), -(2**31) - 1, 2**53 + 1, 2**32, 2**63 - 1, -(2**63), 2**32 - 1, 2**63, 2**64 - 1),
    *(2**64, 2**53, 2**31 + 1, -(2**31) + 1, 2**32 + 1, 2**53 - 1),
)
"""Of the usual machine types, the most telling first."""
_MODULI = (998_244_353, 10**9 + 7)
NARROW_LIMITS = (*_MODULI, 2**24 + 1, *(2**bits + offset for bits in (16, 15, 8, 7) for offset in (0, -1, 1)))
_MOST_DIGITS = 19
_FEW_NUMBERS = 3
"""A problem about digits or factors seldom reads more."""
_HARD_TO_FACTOR = 10**6
"""Below this, chance draws numbers with few and large factors too."""
_MOST_FACTORED = 11


def _integers(analysis: Analysis) -> list[Step]:
    names = {name for name, variable in analysis.encoded.spec.variables.items() if variable.kind is Kind.INT}
    return [s for s in analysis.steps.values() if s.variable.name in names and s.role in (Role.NUMBER, Role.ARRAY)]


def _holds(step: Step, value: int) -> bool:
    return (step.low or 0) < value < (step.high or 0)


def at_limits(analysis: Analysis, limits: Sequence[int]) -> Iterator[Outline]:
    """A list holds all the limits at once. Single numbers need a file for each."""
    base = small_style(analysis)
    in_range = {step: inside for step in _integers(analysis) if (inside := [x for x in limits if _holds(step, x)])}
    if any(step.axis for step in in_range):
        style = replace(base, size="large", cap=200, numbers="limits", arrays="limits", different=False)
        yield Outline("limits", "the limits of machine types, and their neighbours", style)
    single = {step.variable.name: inside for step, inside in in_range.items() if not step.axis}
    for index in range(max(map(len, single.values()), default=0)):
        levels = tuple((name, each[(index + shift) % len(each)]) for shift, (name, each) in enumerate(single.items()))
        description = "at the limits of machine types: " + ", ".join(f"{name} = {value}" for name, value in levels)
        name = f"limit-{levels[0][1]}".replace("--", "-minus-")
        yield Outline(name, description, replace(base, cap=20, levels=levels))


def _single_numbers(analysis: Analysis, holding: int) -> list[Step]:
    return [step for step in _integers(analysis) if not step.axis and _holds(step, holding)]


def _at_values(analysis: Analysis, limit: int, values: Mapping[Step, int], description: str) -> Iterator[Outline]:
    if levels := tuple((step.variable.name, value) for step, value in values.items()):
        yield Outline(f"limit-{limit}", description, replace(small_style(analysis), cap=6, levels=levels))


def at_moduli(analysis: Analysis) -> Iterator[Outline]:
    """Numbers that have no inverse. Later names get larger multiples, so that `a < b` can hold."""
    for modulus in _MODULI:
        numbered = enumerate(_single_numbers(analysis, modulus), 1)
        values = {step: modulus * min(times, (step.high or 0) // modulus) for times, step in numbered}
        yield from _at_values(analysis, modulus, values, f"multiples of the usual modulus {modulus}")


def above_moduli(analysis: Analysis) -> Iterator[Outline]:
    """A geometric sum divides by `x - 1`, and a count of residues by `p - 1`, which then have no inverse."""
    for modulus in _MODULI:
        primes = filter(is_prime, count(modulus + 1, modulus))
        paired = zip(_single_numbers(analysis, modulus + 1), primes, strict=False)
        values = {step: prime if _holds(step, prime) else modulus + 1 for step, prime in paired}
        yield from _at_values(analysis, modulus + 1, values, f"one above multiples of the usual modulus {modulus}")


def by_factors(analysis: Analysis) -> Iterator[Outline]:
    """For an input of a few single numbers: those that are worst for Euclid's algorithm, and for factoring."""
    steps, base = _integers(analysis), small_style(analysis)
    tops = {step.variable.name: step.high for step in steps if step.high and step.high >= _HARD_TO_FACTOR}
    if not tops or len(steps) > _FEW_NUMBERS or any(step.axis for step in analysis.steps.values()):
        return
    if len(tops) > 1:
        levels = tuple(zip(tops, _last_fibonacci_numbers(min(tops.values())), strict=False))
        yield Outline("fibonacci", "two consecutive Fibonacci numbers", replace(base, levels=levels))
    widest = max(tops, key=tops.__getitem__)
    for value in almost_primes(tops[widest])[:_MOST_FACTORED]:
        description = f"a composite number that is hard to factor: {widest} = {value}"
        yield Outline(f"almost-prime-{value}", description, replace(base, levels=((widest, value),)))


def _last_fibonacci_numbers(top: int) -> tuple[int, int]:
    smaller, larger = 1, 2
    while smaller + larger <= top:
        smaller, larger = larger, smaller + larger
    return smaller, larger


def by_digits(analysis: Analysis) -> Iterator[Outline]:
    """For an input of single numbers: the widest with a pattern in its digits, then all with each number of digits."""
    steps = _integers(analysis)
    if not steps or any(step.axis for step in analysis.steps.values()):
        return
    widest = max(steps, key=lambda step: step.high or 0)
    most = min(len(str(min(widest.high or 0, 10**_MOST_DIGITS) - 1)), _MOST_DIGITS)
    half = max(most // 2, 3)
    patterns = ["7" * most, "1".ljust(half, "9"), "3".ljust(most - 1, "0") + "1", "4" * (half - 1) + "5"]
    patterns += ["9876543210"[:most], "123456789"[:most]]
    base = small_style(analysis)
    lengths = sorted(range(2, most), key=lambda length: (length % 3 != 1, length % 3, length))
    for index in range(max(len(patterns), len(lengths))):
        for length in lengths[index : index + 1]:
            yield Outline(f"digits-{length}", f"values of up to {length} digits", replace(base, spread=10**length))
        for digits in patterns[index : index + 1]:
            if len(steps) <= _FEW_NUMBERS and most > 3 and _holds(widest, int(digits)):
                style = replace(base, levels=((widest.variable.name, int(digits)),), numbers="log-uniform")
                yield Outline(f"pattern-{digits}", f"a pattern of digits: {widest.variable.name} = {digits}", style)
