"""Small changes to words, and the nearest word that a pattern accepts."""

from __future__ import annotations

from judgepack.generation.edits.draft import MAX_LENGTH
from judgepack.language.model import Pattern
from judgepack.language.regex import PRINTABLE
from judgepack.shapes.rng import Rng


def with_other_character(text: str, alphabet: str, rng: Rng) -> str:
    index = rng.integer(0, max(len(text) - 1, 0))
    return text[:index] + rng.choice(alphabet) + text[index + 1 :]


def conformed(pattern: Pattern, text: str, rng: Rng) -> str:
    """Keeps what it can of `text`. A pattern with gaps in its lengths may still refuse the result."""
    chars, state = [], 0
    for char in text[: pattern.max_length].ljust(min(pattern.min_length, MAX_LENGTH), "\0"):
        row = pattern.transitions[state]
        if not " " <= char <= "~" or row[ord(char) - 32] < 0:
            if not (allowed := [each for each, to in zip(PRINTABLE, row, strict=True) if to >= 0]):
                break
            char = rng.choice(allowed)
        chars.append(char)
        state = row[ord(char) - 32]
    return "".join(chars) + _shortest_ending(pattern, state)


def _shortest_ending(pattern: Pattern, start: int) -> str:
    endings, queue = {start: ""}, [start]
    for state in queue:
        if state in pattern.accepting:
            return endings[state]
        for char, to in zip(PRINTABLE, pattern.transitions[state], strict=True):
            if to >= 0 and to not in endings:
                endings[to] = endings[state] + char
                queue.append(to)
    return ""
