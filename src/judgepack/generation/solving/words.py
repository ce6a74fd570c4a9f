"""Texts that hold the words of the samples, which are often the keywords of a problem."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from judgepack.generation.columns.groups import Groups
from judgepack.shapes.rng import Ints, Rng
from judgepack.shapes.texts import from_words, spell


def with_words(rng: Rng, shape: str, known: Sequence[str], alphabet: str, texts: Groups) -> Ints:
    """Indexes into the alphabet. `sample-words` fills each text with words; the others put one at an end."""
    noise = rng.integers(0, len(alphabet) - 1, texts.size)
    usable = sorted((word for word in known if word and {*word} <= {*alphabet}), key=len)
    if not usable:
        return noise
    filler = from_words(rng, texts.size, usable) if shape == "sample-words" else spell(noise, alphabet)
    fitting = np.searchsorted([len(word) for word in usable], texts.counts, "right")[texts.counts > 0].tolist()
    pieces = []
    for (start, end), count in zip(texts.spans(), fitting, strict=True):
        text = filler[start:end]
        word = usable[rng.integer(0, count - 1)] if count else ""
        if shape == "sample-words" and count and len(usable[count - 1]) == len(text):
            word = rng.choice([each for each in usable if len(each) == len(text)])
        rest = text[: len(text) - len(word)]
        pieces.append(word + rest if shape == "word-first" else rest + word)
    indexes = np.zeros(256, np.int64)
    indexes[list(alphabet.encode())] = np.arange(len(alphabet))
    return indexes[np.frombuffer("".join(pieces).encode(), np.uint8)]
