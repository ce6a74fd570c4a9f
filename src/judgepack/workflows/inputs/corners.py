"""The values that a generator's declared arguments take in a suite."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import combinations_with_replacement

from judgepack.generation.generate import generate
from judgepack.generation.starved import Starved
from judgepack.generation.style import Style, fields_by_name
from judgepack.language.model import Spec
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader

_CANDIDATES = 150
_NUMBERS, _WEIGHTS = ("max", "min", "random", "log-uniform"), (3, 2, 1, 1)


def corners(spec: Spec, subtasks: Sequence[Spec], count: int) -> list[str]:
    """Different lines of values, `count` at the most. The whole problem and the subtasks that narrow it take turns."""
    specs = {each.text: each for each in (spec, *subtasks)}.values()
    queues = [_most_telling_first(each, count) for each in specs]
    lines = (queue[rank] for rank in range(count) for queue in queues if rank < len(queue))
    return list(dict.fromkeys(lines))[:count]


def _most_telling_first(spec: Spec, count: int) -> list[str]:
    """The largest values, the smallest, and then whichever line adds the most new pairs of traits."""
    reader, lines = Reader(spec), _candidates(spec)
    traits = {line: _pairs_of_traits(reader, line) for line in lines}
    chosen = list(dict.fromkeys(lines[:2]))
    seen = {pair for line in chosen for pair in traits[line]}
    # Among equals, a line that meets more upper bounds is likelier to give a full-size test.
    highs = {line: sum(value == spec.ranges[name].high for name, value in reader.read(line).items()) for line in lines}
    while len(chosen) < min(count, len(traits)):
        left = (line for line in traits if line not in chosen)
        best = max(left, key=lambda line: (len(traits[line] - seen), highs[line]))
        chosen.append(best)
        seen |= traits[best]
    return [line.decode() for line in chosen]


def _candidates(spec: Spec) -> list[bytes]:
    rng = Rng(0)
    numbers = [name for name, fields in fields_by_name(spec).items() if "numbers" in fields]
    lines = [
        generate(spec, 0, Style(size="largest", numbers="max")),
        generate(spec, 0, Style("smallest", numbers="min")),
    ]
    for seed in range(_CANDIDATES):
        with suppress(Starved):
            style = Style(named=tuple((name, rng.choice(_NUMBERS, _WEIGHTS)) for name in numbers))
            lines.append(generate(spec, seed, style, tries=3))
    return lines


def _pairs_of_traits(reader: Reader, line: bytes) -> set[tuple[Hashable, ...]]:
    """A trait is a word, whether a number is low, middling or high, or that a bound such as `k <= n` is met."""
    traits: list[Hashable] = [*sorted(reader.reached(line))]
    for name, value in reader.read(line).items():
        span = reader.spec.ranges[name]
        level = value if isinstance(value, str) else (value == span.low, value == span.high)
        traits.append((name, level))
    return set(combinations_with_replacement(traits, 2))
