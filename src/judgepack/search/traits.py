"""The goals that an input and its answer meet by their looks alone."""

from __future__ import annotations

import math
import re
import zlib
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from judgepack.judging.spread import is_category
from judgepack.search.dictionary import Dictionary
from judgepack.search.goals import (
    ANSWER,
    ANSWER_AT_FULL_SIZE,
    ANSWER_AT_SCALE,
    LARGE,
    MAGNITUDE,
    MIDDLING,
    OVERFLOW,
    SMALL,
    VARIETY,
    WORD,
    Trial,
)

LARGEST_ANSWER, LOWEST_ANSWER = "the largest answer", "the lowest answer"

_ANSWER_HEAD = 2000
"""So many bytes of an answer are searched for numbers."""
_DIGITS = (2, 4, 7, 10, 16)
_SIZE_NAMES = ("a tiny", "a small", "a modest", "a mid-sized", "a large", "a very large")
_PACKED_SHARES, _REGULARITIES = (0.08, 0.3), ("very regular", "fairly regular", "varied")
"""How much of an input is left when it is compressed, and what each stretch between those shares is called."""
_LEAST_FULL_SIZE = 200
"""Bytes. Shorter inputs hardly compress, however regular they are."""
_FEW_CASES = 10
_HEADER = 6
"""How many of an input's first numbers are taken for its parameters."""
_NUMBER = re.compile(rb"(?<![\w.])-?\d{1,300}(?:\.\d+)?")


def digit_class(number: int | bytes) -> int:
    return bisect(_DIGITS, len((b"%d" % number if isinstance(number, int) else number).lstrip(b"-").partition(b".")[0]))


def _outgrown(integers: Sequence[int]) -> Iterator[str]:
    """The machine types that are too narrow for one of these. A double holds some large numbers, such as 10^16."""
    for bits in (32, 64):
        if any(not -(1 << bits - 1) <= number < 1 << bits - 1 for number in integers):
            yield f"a signed integer of {bits} bits"
    if any(int(float(number)) != number for number in integers):
        yield "a double"


def answer_numbers(answer: bytes) -> list[bytes]:
    """Those at its start. A later one that is cut short there is left out, since it would pass for a record."""
    head = answer if len(answer) <= _ANSWER_HEAD else answer[:_ANSWER_HEAD].rstrip(b"0123456789.")
    return _NUMBER.findall(head or answer[:_ANSWER_HEAD])


def answer_measures(printed: Sequence[bytes]) -> dict[str, float]:
    """As in `Trial.measures`, from an answer's numbers."""
    if not (numbers := list(map(float, printed))):
        return {}
    measures = {LARGEST_ANSWER: max(numbers), LOWEST_ANSWER: -min(numbers)}
    if fractions := [abs(number) for number in numbers if 0 < abs(number) < 1]:
        measures["the answer nearest to zero"] = -math.log(min(fractions))
    return measures


def measure_of(trial: Trial, measure: str) -> float:
    """One of `answer_measures`, for an input that has only been answered. 0 if the answer has no number."""
    return answer_measures(answer_numbers(trial.answer)).get(measure, 0)


def full_size(sizes: Sequence[int]) -> int:
    """For a suite whose tests have these sizes: half the size that a tenth of them reach."""
    large = sorted(sizes)[len(sizes) * 9 // 10] if sizes else 0
    return max(large // 2, _LEAST_FULL_SIZE)


def outcome_name(kinds: Iterable[str]) -> str:
    """For an answer of these kinds. Those that say only how large a number is all have one name."""
    outcome = min(filter(is_category, kinds), default=None)
    return f"the answer {outcome}" if outcome else "an ordinary answer"


def note_answer_at_full_size(trial: Trial) -> None:
    """The simplest way to a rare outcome at full size is a constant input, on which every solution has it easy."""
    if trial.cases > _FEW_CASES:
        return
    middle = trial.data[len(trial.data) // 4 :][: SMALL // 2]
    regularity = _REGULARITIES[bisect(_PACKED_SHARES, len(zlib.compress(middle, 1)) / len(middle))]
    for kind in trial.kinds:
        answer = outcome_name([kind])
        trial.meet(ANSWER_AT_FULL_SIZE, (answer, regularity), f"is a {regularity} input of full size with {answer}")


def note_traits(trial: Trial, dictionary: Dictionary) -> None:
    head = trial.data[:SMALL]
    numbers = _NUMBER.findall(head[:1000])
    scale = (trial.size_class, (max(map(digit_class, numbers), default=0) + 1) // 2)
    for kind in trial.kinds:
        at_scale = f"is {_SIZE_NAMES[trial.size_class]} input with a rare answer ({kind})"
        if is_category(kind):
            trial.meet(ANSWER, kind, f"has an answer of a rare kind ({kind})")
            trial.meet(ANSWER_AT_SCALE, (kind, scale), at_scale)
        else:
            trial.meet(MAGNITUDE, (kind, trial.size_class), at_scale)
    printed = answer_numbers(trial.answer)
    for type_name in _outgrown([int(number) for number in printed if b"." not in number]):
        trial.meet(OVERFLOW, type_name, f"has an answer that {type_name} cannot hold")
    trial.measures |= answer_measures(printed)
    for word in dictionary.words:
        if len(word) > 1 and not word.isdigit() and word.encode() in head:
            trial.meet(WORD, word, f"holds `{word}`, which a solution or the statement mentions")
    varied = "is unlike the other tests"
    trial.meet(VARIETY, ("answer", trial.size_class, zlib.crc32(trial.answer) % 24), varied)
    if trial.size_class >= 3:
        trial.meet(LARGE, trial.size_class, "is a large input of another shape")
    elif trial.size_class and len(set(head.split())) > 2:
        trial.meet(MIDDLING, (trial.size_class, scale[1]), "is big enough for a heuristic to go wrong")
    kind = next(iter(trial.kinds), "") if len(trial.kinds) == 1 else ""
    parameters = list(
        enumerate(numbers[:_HEADER] if len(numbers) <= _HEADER else head.split(b"\n", 1)[0].split()[:_HEADER])
    )
    parameters = [(position, number) for position, number in parameters if _NUMBER.fullmatch(number)]
    for position, number in parameters:
        trial.meet(
            VARIETY, (position, number if len(number) == 1 else (digit_class(number), number[-1] % 2), kind), varied
        )
    for (first, left), (second, right) in combinations(parameters, 2):
        order = (float(left) > float(right)) - (float(left) < float(right))
        trial.meet(VARIETY, (first, second, order, digit_class(left) // 2, digit_class(right) // 2), varied)
