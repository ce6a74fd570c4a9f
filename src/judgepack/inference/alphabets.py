"""The characters of a text, and the patterns that its values might follow."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

from judgepack.inference.observations import Observation
from judgepack.inference.rounding import rounded_high
from judgepack.language.model import Kind

CLASSES = tuple(map(frozenset, (ascii_lowercase, ascii_uppercase, digits)))


def widened(characters: Collection[str], share: float) -> frozenset[str]:
    """With all of each class, such as the digits, of which more than that share is there."""
    seen = frozenset(characters)
    return seen.union(*(whole for whole in CLASSES if len(whole & seen) > share * len(whole)))


def likely_alphabet(each: Observation) -> frozenset[str]:
    """A few words do not show all the letters, but much text with only `a` and `b` means just those."""
    is_much = max(each.number_of_values, sum(map(len, each.texts))) >= 30
    return widened(each.characters, 0.5 if is_much else 0)


def character_class(characters: Collection[str]) -> str:
    codes, parts = sorted(map(ord, characters)), []
    for _, run in groupby(enumerate(codes), lambda pair: (pair[1] - pair[0], chr(pair[1]).isalnum())):
        members = "".join(chr(code) for _, code in run)
        is_range = len(members) > 3 and members.isalnum()
        parts.append(f"{members[0]}-{members[-1]}" if is_range else re.sub(r"[-\[\]\\^\"]", r"\\\g<0>", members))
    return f"[{''.join(parts)}]"


def membership(each: Observation, characters: Collection[str]) -> str:
    """The constraint that the name's text is made of these characters."""
    if each.kind is Kind.CHAR and len(characters) <= 6 and not set(characters) & set('-"\\'):
        return f'{each.name} in "{"".join(sorted(characters))}"'
    times = {Kind.CHAR: "", Kind.WORD: "+"}.get(each.kind, "*")
    return f'{each.name} matches "{character_class(characters)}{times}"'


def patterns(texts: Sequence[str], characters: Collection[str]) -> Iterator[str]:
    """Common forms of words and lines, the loosest first. The caller checks which of them hold."""
    every = widened(characters, 0)
    if " " in every:
        word = character_class(every - {" "})
        yield f"{word}({character_class(every)}*{word})?"
        yield f"{word}+( {word}+)*"
        longest = max(len(part) for text in texts for part in text.split(" "))
        yield f"{word}{{1,{longest}}}( {word}{{1,{longest}}})*"
        more_words = rounded_high(max(text.count(" ") for text in texts) + 1) - 1
        yield f"{word}+( {word}+){{0,{more_words}}}"
    first = widened({text[0] for text in texts if text}, 0.3)
    rest = widened({character for text in texts for character in text[1:]}, 0.3)
    if first and rest and first != rest:
        yield f"{character_class(first)}{character_class(rest)}*"
    if every == set(digits):
        yield "0|[1-9][0-9]*"
        yield "[1-9][0-9]*"
    if ":" in every:
        yield from (f"([01][0-9]|2[0-3]){':[0-5][0-9]' * parts}" for parts in (1, 2))
    if len(forms := {_form(text) for text in texts}) <= 4 and max(map(len, forms)) < 60:
        yield "|".join(sorted(forms))
    if len({len(text) for text in texts}) == 1 and 1 < len(texts[0]) <= 12:
        yield "".join(character_class(set(column)) for column in zip(*texts, strict=True))


def _form(text: str) -> str:
    """`Ab-12` gives `[A-Z]+[a-z]+[\\-][0-9]+`."""
    runs = groupby(text[:100], lambda character: widened(character, 0))
    return "".join(
        character_class(members) + "+" if len(members) > 1 else character_class(members) * len(list(run))
        for members, run in runs
    )
