"""What a constraint that is pasted from a statement has in TeX, as in `$1 \\le n \\le 2 \\times 10^5$`."""

from __future__ import annotations

import re

_NAMES = r"\\(?:mathit|mathrm|text|textit|textrm|operatorname)\s*\{\s*(?P<name>[A-Za-z][A-Za-z0-9]*)\s*\}"
_COMMAND = re.compile(
    rf"""(?P<kept>["“](?:[^"”\\]|\\.)*["”]|'(?:[^'\\]|\\.)*'|\#.*)
    | (?P<grouped>[0-9]{{1,3}}(?:(?:\\,|\{{,\}}|\\\ |~)[0-9]{{3}})+)
    | {_NAMES} | \\[A-Za-z]+ | \\. | [$~]""",
    re.VERBOSE,
)
_SPELLINGS = {
    **dict.fromkeys([r"\le", r"\leq", r"\leqslant"], "<="),
    **dict.fromkeys([r"\ge", r"\geq", r"\geqslant"], ">="),
    **dict.fromkeys([r"\ne", r"\neq"], "!="),
    **dict.fromkeys([r"\times", r"\cdot"], "*"),
    **dict.fromkeys([r"\lvert", r"\rvert", r"\vert"], "|"),
    **dict.fromkeys(["$", "~", r"\(", r"\)", r"\,", r"\;", r"\:", r"\!", "\\ ", r"\quad", r"\left", r"\right"], ""),
    **{rf"\{name}": name for name in ("min", "max", "gcd", "in", "{", "}")},
    r"\lt": "<",
    r"\gt": ">",
    r"\bmod": "%",
    r"\to": "->",
    r"\land": "and",
    r"\lor": "or",
    r"\notin": "not in",
}
_FRACTION = re.compile(r"\\[dt]?frac\s*\{")


def without_tex(line: str) -> str:
    """The line in the language's own spelling. Its length stays, and so do the columns outside fractions.

    A command that has no such spelling is left for the reader of tokens to refuse.
    """
    marks = [each[0] for each in _COMMAND.finditer(line) if not each["kept"]]
    if marks.count("$") < 2 and not any("\\" in mark for mark in marks):
        return line  # A lone `$` or `~` is more likely a character that lacks its quotes.
    plain = _COMMAND.sub(_respelt, line)
    for found in reversed([each for each in _COMMAND.finditer(line) if each[0].endswith("frac")]):
        fraction = _FRACTION.match(plain, found.start())
        plain = (fraction and _divided(plain, fraction)) or plain
    # A dash before a formula is the bullet of a list, where one inside it would be a sign.
    bullet = re.match(r"\s*[-*]\s+(?=\$|\\\()", line)
    plain = " " * bullet.end() + plain[bullet.end() :] if bullet else plain
    stop = re.search(r"(?<=\$)\s*[.,;。，；](?=\s*$)", line)
    return plain[: stop.start()].ljust(len(line)) if stop else plain


def _respelt(found: re.Match[str]) -> str:
    if found["grouped"]:
        return re.sub("[^0-9]", "", found[0]).ljust(len(found[0]))
    return (found["name"] or _SPELLINGS.get(found[0], found[0])).rjust(len(found[0]))


def _divided(line: str, fraction: re.Match[str]) -> str | None:
    """With `\\frac{a}{b}` as `((a)/(b))`, in the room that the command leaves."""
    middle = _closing(line, fraction.end())
    if middle is None or line[middle + 1 : middle + 2] != "{" or (end := _closing(line, middle + 2)) is None:
        return None
    divided = f"(({line[fraction.end() : middle]})/({line[middle + 2 : end]}))"
    return line[: fraction.start()] + divided.ljust(end + 1 - fraction.start()) + line[end + 1 :]


def _closing(line: str, start: int) -> int | None:
    depth = 1
    for index in range(start, len(line)):
        if not (depth := depth + (line[index] == "{") - (line[index] == "}")):
            return index
    return None
