"""Inputs whose answer is taken under a modulus, and lies at an end of its range.

A solution that adds or subtracts after its last reduction is wrong only there, and chance does not get there. So the
answer is observed near a small input, and then calculated for millions of others.
"""

from __future__ import annotations

import math
import string
from collections.abc import Callable, Iterator, Mapping

from judgepack.generation.edits.slots import legal_interval, slots, value_of, with_value
from judgepack.language.model import Kind
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import RESIDUE, SMALL, Trial
from judgepack.search.modular import MOST_MODULUS, continued, nearest_wraps, picks_that_sum_to
from judgepack.search.reference_runs import QUICK
from judgepack.search.sources import Declaration, Draw
from judgepack.search.traits import LARGEST_ANSWER, answer_numbers
from judgepack.shapes.rng import Rng

_LEAST_MODULUS = 10**4
"""Chance reaches both ends of a smaller one."""
_PATIENCE, _ENOUGH = 60, 8
"""It ends after so many steps in a row that find nothing, or once it has found so many inputs."""
_OBSERVED, _FEWEST_CALCULATED, _CALCULATED = 14, 10**4, 1 << 20
"""Values of one number, in a row."""
_NEAR = 10**5
"""An answer is near an end if that is at most this part of the modulus away."""
_ALPHABETS = (string.digits.encode(), string.ascii_lowercase.encode(), string.ascii_uppercase.encode())
_SURPLUS = 20
"""Times the modulus: how many ways to choose characters are wanted, and so how many give each answer."""
_MOST_MISFITS, _MOST_CHECKED = 3, 6
_SLIP = 2
"""A sum may be off by so much, as when a comparison adds one at the end."""
_SECONDS = 1.0

Edits = Mapping[int, int]
"""New characters, by their positions in the text."""


class Residues:
    """Any thread may use it."""

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        self._evaluator, self._source = evaluator, source
        self._found = self._in_vain = 0

    def step(self, rng: Rng) -> None:
        if self._found >= _ENOUGH or self._in_vain >= _PATIENCE or not (moduli := self._moduli()):
            return
        self._in_vain += 1
        modulus = rng.choice(moduli)
        if not (start := self._start(modulus, rng)):
            return
        steer = self._by_one_number if rng.chance(0.6) else self._by_characters
        for trial in steer(start, modulus, rng):
            answer = _residue(trial)
            distance = min(answer, modulus - 1 - answer)
            if distance * _NEAR <= modulus:
                where = "has just wrapped around" if answer == distance else "is about to wrap around"
                known = (RESIDUE, (where, distance == 0), f"has an answer that {where} {modulus}")
                self._evaluator.examine(trial, rng, known)
                self._found, self._in_vain = self._found + 1, 0

    def _moduli(self) -> list[int]:
        """The numbers in the sources and the statement that lie a little above every answer."""
        records = list(self._evaluator.pool.records.values())
        largest = max((trial.measures.get(LARGEST_ANSWER, 0) for trial in records), default=0)
        numbers = (each for each in self._evaluator.dictionary.numbers if _LEAST_MODULUS <= each <= MOST_MODULUS)
        return [each for each in numbers if largest < each < 1.5 * largest]

    def _start(self, modulus: int, rng: Rng) -> Trial | None:
        """One short, quick case whose answer is large enough to have wrapped."""
        source, limit = self._source, rng.choice((SMALL // 128, SMALL // 32))

        def fits(trial: Trial) -> bool:
            return source.can_edit(trial.draw, limit) and trial.cost < QUICK and 100 * _residue(trial) > modulus

        if not (fitting := list(filter(fits, self._evaluator.pool.trials))):
            return None
        draw = rng.choice(fitting).draw
        return self._answered(source.of_values(source.one_case(draw, rng), "steered to a residue", draw.seed))

    def _answered(self, draw: Draw) -> Trial | None:
        trial = self._evaluator.reference_runs.if_quick(draw)
        return trial if trial and _residue(trial) >= 0 else None

    def _by_one_number(self, start: Trial, modulus: int, rng: Rng) -> Iterator[Trial]:
        """For an answer that is a polynomial in that number."""
        spec, values = self._source.spec, self._source.one_case(start.draw, rng)
        if not (integers := [slot for slot in slots(spec, values) if slot.variable.kind is Kind.INT]):
            return
        low, high = legal_interval(spec, values, slot := rng.choice(integers))
        first = max(low, min(value_of(values, slot), high + 1 - _CALCULATED))
        if high - first < _FEWEST_CALCULATED:
            return
        # Among the least values, an answer often follows rules of its own.
        first += (high - first) // 10 if first == low else 0

        def at(step: int) -> Trial | None:
            changed = with_value(spec, values, slot, first + step)
            return self._answered(self._source.of_values(changed, start.draw.origin, start.draw.seed))

        observed = []
        for step in range(_OBSERVED):
            if not (trial := at(step)):
                return
            observed.append(_residue(trial))
        if (residues := continued(observed, modulus, min(high - first + 1, _CALCULATED))) is None:
            return
        for step in nearest_wraps(residues, modulus) or ():
            if (trial := at(step)) and _residue(trial) == residues[step]:
                yield trial

    def _by_characters(self, start: Trial, modulus: int, rng: Rng) -> Iterator[Trial]:
        """For an answer to which each letter or digit adds something, whatever the others are."""

        def edited(edits: Edits) -> Trial | None:
            text = bytes(edits.get(position, byte) for position, byte in enumerate(start.draw.text))
            return self._answered(self._source.of_text(text, start.draw.origin, start.draw.seed))

        if not (effects := self._effects(start, edited, modulus, rng)):
            return
        tables = [list(each.values()) for each in effects.values()]
        for target in (0, modulus - 1):
            ways = picks_that_sum_to(target - _residue(start), tables, modulus)
            for picks in rng.shuffled(ways)[:_MOST_CHECKED]:
                edits = {place: list(effects[place])[pick] for place, pick in zip(effects, picks, strict=True)}
                if (trial := edited(edits)) and _residue(trial) == target:
                    yield trial
                    break

    def _effects(
        self, start: Trial, edited: Callable[[Edits], Trial | None], modulus: int, rng: Rng
    ) -> dict[int, dict[int, int]]:
        """By position and character: what it adds to the answer. Empty unless there are enough that add up."""
        text, answer, is_late = start.draw.text, _residue(start), self._evaluator.clock.timer(_SECONDS)
        effects: dict[int, dict[int, int]] = {}
        together: dict[int, int] = {}  # One edit at each position that is of use.
        misfits = 0

        def effect(edits: Edits) -> int | None:
            trial = edited(edits)
            return (_residue(trial) - answer) % modulus if trial else None

        def adds_up(edits: Edits, expected: int) -> bool:
            found = effect(edits)
            return found is not None and (found - expected + _SLIP) % modulus <= 2 * _SLIP

        origin = rng.integer(0, len(text) - 1)  # From there on, so that the digits of one number come together.
        for position in (*range(origin, len(text)), *range(origin)):
            if misfits >= _MOST_MISFITS or is_late():
                break
            alphabet = next((each for each in _ALPHABETS if text[position] in each), b"")
            others = rng.shuffled([each for each in alphabet if each != text[position]])
            # One character shows whether the position is of use, before the others are run.
            legal = ((other, amount) for other in others if (amount := effect({position: other})) is not None)
            other, added = next(legal, (0, 0))
            if not _SLIP < added < modulus - _SLIP:
                continue
            so_far = sum(effects[place][character] for place, character in together.items())
            if not adds_up(together | {position: other}, so_far + added):
                misfits += 1
                continue
            together[position] = other
            effects[position] = {text[position]: 0, other: added}
            effects[position] |= {character: amount for character, amount in legal if amount}
            if math.prod(map(len, effects.values())) >= _SURPLUS * modulus:
                return effects
        return {}


def _residue(trial: Trial) -> int:
    """The last of its answer's first numbers, which has had most time to wrap. -1 if that is no residue."""
    numbers = answer_numbers(trial.answer)
    last = int(numbers[-1]) if numbers and numbers[-1].isdigit() else -1
    return last if last < MOST_MODULUS else -1
