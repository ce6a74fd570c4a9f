"""Patterns in words, where words are plainer than the regular expression."""

from __future__ import annotations

import re
import string

from judgepack.language.model import Pattern
from judgepack.statements.markup import code
from judgepack.statements.numerals import number_tex
from judgepack.statements.wording import Wording

_VISIBLE = string.ascii_letters + string.digits + string.punctuation
_CLASSES = {
    "printable": _VISIBLE + " ",
    "visible": _VISIBLE,
    "letters": string.ascii_letters,
    "lower": string.ascii_lowercase,
    "upper": string.ascii_uppercase,
    "digits": string.digits,
    "space": " ",
}
_IDIOMS = {"[1-9][0-9]*": "numeral", r"[1-9]\d*": "numeral", "[!-~]([ -~]*[!-~])?": "unpadded"}


def pattern_claim(name: str, pattern: Pattern, say: Wording) -> str:
    if pattern.source in _IDIOMS:
        return say(f"claim.{_IDIOMS[pattern.source]}", name=name)
    if re.fullmatch(r"\w+(\|\w+)*", pattern.source):
        return say("claim.is", name=name, value=say.listing([*map(code, pattern.source.split("|"))], "or"))
    if not (found := _alphabet_and_lengths(pattern)):
        return say("claim.matches", name=name, pattern=code(pattern.source))
    alphabet, low, high = found
    if low == high == 1:
        return say("claim.among", name=name, alphabet=alphabet_phrase(alphabet, say, counted=True))
    form = "_exactly" if low == high else "_between" if high is not None else "_at_least" if low > 1 else ""
    lengths = {"low": f"${number_tex(low)}$", "high": f"${number_tex(high or 0)}$"}
    return say(
        f"claim.consists{form}", name=name, alphabet=alphabet_phrase(alphabet, say, counted=bool(form)), **lengths
    )


def _alphabet_and_lengths(pattern: Pattern) -> tuple[str, int, int | None] | None:
    """For a pattern that is one set of characters, repeated."""
    repeat = re.fullmatch(r"(?:\[(?:\\.|[^\]\\])+\]|\\?.)(?:([+*])|\{(\d+)(,?)(\d*)\})?", pattern.source)
    if not repeat:
        return None
    alphabet = "".join(chr(32 + index) for index, target in enumerate(pattern.transitions[0]) if target >= 0)
    if repeat[2]:
        return alphabet, int(repeat[2]), int(repeat[4]) if repeat[4] else None if repeat[3] else int(repeat[2])
    return alphabet, int(repeat[1] != "*"), None if repeat[1] else 1


def alphabet_phrase(alphabet: str, say: Wording, counted: bool) -> str:
    rest, phrases = set(alphabet), []
    for name, members in _CLASSES.items():
        if rest >= set(members):
            rest -= set(members)
            phrases.append(say(f"alphabet.{name}"))
    left = sorted(rest)
    if len(left) > 4 and left[0].isalnum() and left[-1].isalnum() and ord(left[-1]) - ord(left[0]) == len(left) - 1:
        phrases.append(say("alphabet.range", first=code(left[0]), last=code(left[-1])))
    elif left:
        key = "alphabet.characters" if counted and not phrases else "alphabet.the_characters"
        key = "alphabet.the_character" if len(left) == 1 else key
        phrases.append(say(key, characters=say.listing([*map(code, left)])))
    return say.listing(phrases)
