"""Inputs against a polynomial hash whose base and modulus are written in a solution."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from judgepack.generation.style import Style, random_style, worst_cases
from judgepack.search.dictionary import numbers_in
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import SMALL, WRONG
from judgepack.search.sources import Declaration
from judgepack.shapes.rng import Rng

Hash = tuple[int, int]
"""A base and a modulus."""

_LEAST_MODULUS = 1000
_MOST_HASHES = 4
_ATTEMPTS = 24
"""For each set of hashes."""
_OPERAND = r"[A-Za-z_]\w*|\d[\w']*"
_DEFINITION = re.compile(r"(?:#define +(\w+) +|(\w+) *=(?!=) *)([-+*^<()\d\w.' ]+?) *(?:[,;]|$)", re.MULTILINE)
_FACTOR = re.compile(rf"(?<!\*)\*=? *({_OPERAND})|({_OPERAND})(?= *\*(?!\*))")
_MODULUS = re.compile(rf"%=? *({_OPERAND})")


def hashes_in(source: str) -> list[Hash]:
    """Constants that one statement multiplies by and then takes a remainder by."""
    constants = {macro or name: _value(text) for macro, name, text in _DEFINITION.findall(source)}

    def values(operands: Iterator[str]) -> list[int]:
        return [value for each in operands if (value := constants.get(each) or _value(each))]

    found = []
    for statement in re.split(r"[;\n]", source):
        bases = values(left or right for left, right in _FACTOR.findall(statement))
        for modulus in values(iter(_MODULUS.findall(statement))):
            if modulus >= _LEAST_MODULUS:
                found += [(base, modulus) for base in bases if base % modulus > 2 and math.gcd(base, modulus) == 1]
    return list(dict.fromkeys(found))[:_MOST_HASHES]


def _value(text: str) -> int:
    """Of a number, or of a sum such as `1e9 + 7` or `(1 << 61) - 1`. 0 for anything else."""
    total = 0
    for sign, term in re.findall(r"(^|[-+])([^-+]+)", re.sub(r"\((?:int|long|ll)[\w ]*\)|[()]", "", text)):
        numbers = list(numbers_in(term))
        if len(numbers) != 1 or not term.strip()[0].isdigit():
            return 0
        total += -numbers[0] if sign == "-" else numbers[0]
    return total


class Collisions:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self._evaluator, self._source = evaluator, source
        self._style: Style | None = worst_cases(source.spec).get("against-hash")
        comparer = evaluator.comparer
        paths = dict.fromkeys(each.path for each in comparer.solutions if each.path.is_file()) if self._style else {}
        found = {path: hashes_in(path.read_text("latin-1")) for path in paths}
        self._of_reference = set(found.get(comparer.reference.path, ()))
        self._waiting = [hashes for hashes in found.values() if hashes] * _ATTEMPTS

    def collide(self, rng: Rng) -> None:
        if not self._waiting or not self._style:
            return
        written, spec = self._waiting.pop(), self._source.spec
        # The powers of the base may rise along the word, or fall.
        hashes = written if rng.chance(0.5) else [(pow(base, -1, modulus), modulus) for base, modulus in written]
        other = random_style(spec, rng, 1)
        style = replace(self._style, hashes=tuple(hashes), cap=rng.choice((200, 1000, SMALL)), ranges=other.ranges)
        draw = self._source.draw_in(spec, None, style, rng)
        evaluator = self._evaluator
        if not (trial := evaluator.reference_runs.on(draw)) or not evaluator.verify(trial):
            return
        # If the reference has this hash too, its own answer may now be wrong, and nobody is judged by it.
        for solution in evaluator.comparer.solutions if self._of_reference.isdisjoint(written) else ():
            if solution.always:
                evaluator.screener.really_passes(solution, trial)
            elif not solution.witness and evaluator.screener.reject(solution, trial):
                trial.rejects.add(solution.name)
                evaluator.examine(trial, rng, (WRONG, solution.name, f"rejects {solution.name}"))
