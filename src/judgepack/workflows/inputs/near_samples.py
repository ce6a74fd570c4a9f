"""Planned tests that are samples with a few changes. A sample often has a structure that chance never gives."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle

from judgepack.generation.edits.mutate import mutate
from judgepack.language.model import Spec
from judgepack.language.write import write_input
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader

_CHANGES = (2, 1, 3, 2)
"""How many each test has."""
_ATTEMPTS = 8


def near_samples(spec: Spec, samples: Sequence[bytes], is_legal: Callable[[bytes], bool]) -> Iterator[bytes]:
    """The longest samples first, since they hold the most."""
    reader, taken = Reader(spec), set(samples)
    usable = sorted(filter(is_legal, samples), key=len, reverse=True)
    for number, (sample, changes) in enumerate(zip(cycle(usable), _CHANGES, strict=False)):
        rng = Rng(f"near a sample {number}")
        for _ in range(_ATTEMPTS):
            values = reader.read(sample)
            for _ in range(changes):
                values = mutate(spec, values, rng)
            if (data := write_input(spec, values)) not in taken and is_legal(data):
                taken.add(data)
                yield data
                break
