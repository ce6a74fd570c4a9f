"""Texts that hold the words of the samples, which are often the keywords of a problem."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from judgepack.generation.columns.groups import Groups
from judgepack.shapes.rng import Ints, Rng
from judgepack.shapes.texts import from_words, spell

_NEAR_MISSES = 12
"""How many are made of each word."""


def with_words(rng: Rng, shape: str, known: Sequence[str], alphabet: str, texts: Groups) -> Ints:
    """Indexes into the alphabet. Each text is filled with words, or has one at an end."""
    noise = rng.integers(0, len(alphabet) - 1, texts.size)
    usable = sorted((word for word in known if word and {*word} <= {*alphabet}), key=len)
    if not usable:
        return noise
    if shape == "near-words":
        usable = sorted((_near_miss(rng, word, alphabet) for word in usable * _NEAR_MISSES), key=len)
        shape = "sample-words"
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


def _near_miss(rng: Rng, word: str, alphabet: str) -> str:
    """With one letter doubled, dropped or replaced, or with its start or its end cut off."""
    at = rng.integer(0, len(word) - 1)
    before, letter, after = word[:at], word[at], word[at + 1 :]
    changed = [before + middle + after for middle in (2 * letter, 3 * letter, "", rng.choice(alphabet))]
    return rng.choice([*changed, before + letter, letter + after]) or word
