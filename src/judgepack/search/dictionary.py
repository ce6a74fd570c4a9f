"""The strings and numbers that a problem's solutions and statements mention."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

_MOST = 300
_LEAST_SUM = 10**4
"""A sum of two numbers, such as `2 + 1`, is no modulus below this."""
_QUOTED = re.compile(
    r""""([ !#-\[\]-~]{1,400})"|(?<!\w)'([ -&(-\[\]-~]{1,400})'|`([ -_a-~]{1,80})`|\\text\w*\{([\w .-]+)\}"""
)
_NUMBER = re.compile(
    r"(?<![\w.])(?:(\d{1,2})(?:LL|ll|L)? *(\^|\*\*|<<) *\{?(\d{1,2})\b|(\d[\d_']{0,39}(?:\.\d{1,20})?(?:[eE]\d{1,2})?))"
)
_LARGE_SUM = re.compile(_NUMBER.pattern + r"\)? *\}? *\+ *\d{1,2}\b")
"""As a modulus is often written: `1e9 + 7`."""
_NOISE = re.compile(r"^\s*#\s*(include|pragma).*|__main__", re.MULTILINE)
_FORMATTING = re.compile(r"\\n(?=[\"'])|%[\d.]*l{0,2}[cdfsu]\b")
"""What a quoted phrase holds besides its words."""


@dataclass(frozen=True)
class Dictionary:
    words: tuple[str, ...]
    numbers: tuple[int, ...]

    @property
    def entries(self) -> tuple[str | int, ...]:
        return (*self.words, *self.numbers)


def dictionary_of(texts: Iterable[str]) -> Dictionary:
    text = _NOISE.sub("", "\n".join(texts))
    phrases = ["".join(groups).strip() for groups in _QUOTED.findall(_FORMATTING.sub(" ", text))]
    parts = ((phrase, *phrase.split(), *re.findall(r"[A-Za-z]{2,}", phrase)) for phrase in phrases if "%" not in phrase)
    words = [word for each in parts for word in each if word]
    sums = (sum(numbers_in(found[0])) for found in _LARGE_SUM.finditer(text))
    numbers = [*(each for each in sums if each > _LEAST_SUM), *numbers_in(text)]
    return Dictionary(tuple(dict.fromkeys(words))[:_MOST], tuple(dict.fromkeys(numbers))[:_MOST])


def numbers_in(text: str) -> Iterator[int]:
    for base, operator, exponent, plain in _NUMBER.findall(text):
        if plain:
            yield int(Decimal(plain.replace("'", "").replace("_", "")))
        else:
            yield int(base) << int(exponent) if operator == "<<" else int(base) ** int(exponent)
