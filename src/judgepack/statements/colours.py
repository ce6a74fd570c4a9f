"""Colours in formulas. Pandoc drops them, so they cross it as pieces of text that mark where each starts and ends."""

from __future__ import annotations

import html
import re
import unicodedata

COMMAND = re.compile(r"\\color\s*\{([^{}]*)\}")
"""`formulas.portable` has turned each \\textcolor into this."""

_NAMED = {
    "black": "000000",
    "blue": "0000ff",
    "brown": "a52a2a",
    "cyan": "00aeef",
    "gray": "808080",
    "green": "008000",
    "grey": "808080",
    "magenta": "ff00ff",
    "olive": "808000",
    "orange": "ff8000",
    "pink": "ff8fa3",
    "purple": "800080",
    "red": "ff0000",
    "teal": "008080",
    "violet": "9400d3",
    "white": "ffffff",
    "yellow": "d9b300",
}
_START, _END = "\ue008", "\ue009"
_TOKEN = re.compile(COMMAND.pattern + r"|\\sqrt\[[^\]]*\]|\\[A-Za-z]+|\\.|.", re.DOTALL)
"""The index of a root is one token, and so keeps no colour of its own."""
_OPENERS = ("{", "\\begin", "\\left")
_CLOSERS = ("}", "\\end", "\\right")


def hex_digits(colour: str) -> str | None:
    """`ff0000` for `red`, `#f00` or `#FF0000`; None for a colour that is not known."""
    name = colour.strip().lstrip("\\#").lower()
    if re.fullmatch("[0-9a-f]{3}", name):
        return "".join(digit * 2 for digit in name)
    return name if re.fullmatch("[0-9a-f]{6}", name) else _NAMED.get(name)


def marked(formula: str) -> str:
    """As in TeX, a colour lasts to the end of its group, or of its cell in a matrix."""
    pieces = []
    open_colours = [0]  # For each group around this token.
    for token in _TOKEN.finditer(formula):
        text = token[0]
        if text in (*_CLOSERS, "&", "\\\\"):
            pieces.append(rf"\text{{{_END}}}" * open_colours[-1])
            open_colours[-1] = 0
        if text in _CLOSERS and len(open_colours) > 1:
            open_colours.pop()
        elif text in _OPENERS:
            open_colours.append(0)
        elif token[1] is not None:
            text = rf"\text{{{_START}{hex_digits(token[1]) or _NAMED['black']}}}"
            open_colours[-1] += 1
            if formula[token.end() :].lstrip().startswith(("^", "_")):
                text += "{}"
        pieces.append(text)
    return "".join(pieces) + rf"\text{{{_END}}}" * open_colours[-1]


def unmarked(text: str) -> str:
    """For a formula that pandoc cannot read, which is shown or reported as TeX."""
    return re.sub(rf"\\+text\{{(?:{_START}\w+|{_END})\}}", "", text)


def in_mathml(page: str) -> str:
    def opening(mark: re.Match[str]) -> str:
        # Inside \mathbf and the like, pandoc has put the digits in that style too.
        return f'<mrow style="color: #{unicodedata.normalize("NFKC", html.unescape(mark[1]))}">'

    page = re.sub(f"<mtext[^<>]*>&#{ord(_START)};([^<>]+)</mtext>", opening, page)
    return re.sub(f"<mtext[^<>]*>&#{ord(_END)};</mtext>", "</mrow>", page)


def in_typst(math: str) -> str:
    math = re.sub(f'upright\\("{_START}(\\w+)"\\)', r'#text(fill: rgb("\1"))[$', math)
    return re.sub(f'upright\\("{_END}"\\)', "$]", math)
