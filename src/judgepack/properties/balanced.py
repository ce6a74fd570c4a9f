"""`balanced(s)`: a word or a row of characters holds only brackets among `()[]{}`, each closed in turn by its kind."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from judgepack.properties.parts import EditedList, ListDraft, ListProperty, Operand, Phrase
from judgepack.properties.runtime import Flaw

if TYPE_CHECKING:
    from judgepack.shapes.rng import Rng

_CPP = """
struct Check {
  std::vector<char> awaited;
  bool holds = true;
  void add(char bracket) {
    char closing = bracket == '(' ? ')' : bracket == '[' ? ']' : bracket == '{' ? '}' : 0;
    if (closing) awaited.push_back(closing);
    else if (!awaited.empty() && awaited.back() == bracket) awaited.pop_back();
    else holds = false;
  }
  bool result() const { return holds && awaited.empty(); }
};
"""
_CLOSING = {"(": ")", "[": "]", "{": "}"}


def not_balanced(brackets: Sequence[str]) -> Flaw | None:
    opened: list[int] = []
    for position, bracket in enumerate(brackets):
        if bracket in _CLOSING:
            opened.append(position)
        elif bracket not in _CLOSING.values():
            return Flaw("is not a bracket", (position,))
        elif not opened:
            return Flaw("closes nothing", (position,))
        elif _CLOSING[brackets[(start := opened.pop())]] != bracket:
            return Flaw("does not match", (position, start))
    return Flaw("is never closed", (opened[-1],)) if opened else None


def _kinds(rows: ListDraft) -> list[str]:
    from judgepack.shapes.rng import require

    kinds = [opening for opening, closing in _CLOSING.items() if {opening, closing} <= {*rows.allowed[0]}]
    require(kinds, "no pair of brackets is allowed")
    return kinds


def pair_up(rows: ListDraft) -> None:
    """Keep each bracket that opens, and each place that closes, as far as the length allows."""
    (brackets,), kinds = rows.columns, _kinds(rows)
    awaited: list[str] = []
    for position, bracket in enumerate(brackets):
        if not awaited or (bracket in _CLOSING and len(awaited) < len(brackets) - position - 1):
            brackets[position] = bracket if bracket in kinds else rows.rng.choice(kinds)
            awaited.append(_CLOSING[brackets[position]])
        else:
            brackets[position] = awaited.pop()


def _uniform(rng: Rng, pairs: int) -> str:
    from judgepack.shapes.texts import brackets

    return brackets(rng, pairs)


def _deep(rng: Rng, pairs: int) -> str:
    """Climbs through its first half and falls through its second, with steps back on the way."""
    return "".join("(" if rng.chance(0.75 if step < pairs else 0.25) else ")" for step in range(2 * pairs))


def _peaks(rng: Rng, pairs: int) -> str:
    heights = rng.split(pairs, max(int(pairs**0.5), 1)).tolist()
    return "".join("(" * height + ")" * height for height in heights)


def _binary(rng: Rng, pairs: int) -> str:
    return f"({_binary(rng, pairs // 2)}{_binary(rng, (pairs - 1) // 2)})" if pairs else ""


_OUTLINES: dict[str, Callable[[Rng, int], str]] = {
    "nested": lambda rng, pairs: "(" * pairs + ")" * pairs,
    "flat": lambda rng, pairs: "()" * pairs,
    "uniform": _uniform,
    "caterpillar": lambda rng, pairs: "(()" * (pairs // 2) + "()" * (pairs % 2) + ")" * (pairs // 2),
    "binary": _binary,
    "peaks": _peaks,
    "deep": _deep,
    "wrapped": lambda rng, pairs: "(" + "()" * (pairs - 1) + ")",
}
"""Where brackets open and close."""


def _build(outline: Callable[[Rng, int], str], rows: ListDraft) -> None:
    (brackets,), kinds = rows.columns, _kinds(rows)
    marks = outline(rows.rng, len(brackets) // 2)[: len(brackets)].ljust(len(brackets))
    brackets[:] = [rows.rng.choice(kinds) if mark == "(" else ")" for mark in marks]
    pair_up(rows)


def _matched(brackets: Sequence[str]) -> list[int]:
    opened, matched = [], []
    for position, bracket in enumerate(brackets):
        if bracket in _CLOSING:
            opened.append(position)
        elif opened and bracket in _CLOSING.values():
            matched += [opened.pop(), position]
    return sorted(matched)


def drop_or_pair_up(rows: EditedList) -> None:
    length, matched = len(rows.columns[0]), _matched(rows.columns[0])
    if rows.shrinking and len(matched) in rows.lengths:
        rows.keep(matched)
    elif length % 2:
        rows.keep([*range(length), length - 1] if length + 1 in rows.lengths else range(length - 1))
    pair_up(rows)


BALANCED = ListProperty(
    name="balanced",
    operands=(Operand.CHARACTER,),
    check=not_balanced,
    cpp=_CPP,
    construct=pair_up,
    shapes={name: partial(_build, outline) for name, outline in _OUTLINES.items()},
    repair=drop_or_pair_up,
    wording=Phrase("{values} form a balanced bracket sequence", "{values} 构成合法括号序列"),
    rows_multiple_of=2,
    characters="()[]{}",
    drawn_as="brackets",
)
