"""Cuts one line of `input` or `constraints` into tokens, taking the symbols that statements use as well."""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal, Protocol

from judgepack.diagnostics import Place, SpecError, excerpt
from judgepack.language.model import Number

MAX_LINE_LENGTH = 10_000
MAX_DECIMAL_EXPONENT = 100_000

KEYWORDS = frozenset({"and", "or", "not", "in", "if", "for", "matches"})

# One character for one, so that columns stay right.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord(odd): ord(plain) for odd, plain in zip("“”‘’−–×·⋅∗、【】\ufeff", "\"\"''--****,[] ", strict=True)
}
_SYNONYMS = {
    **dict.fromkeys(["≤", "⩽", "≦"], "<="),
    **dict.fromkeys(["≥", "⩾", "≧"], ">="),
    "≠": "!=",
    "=": "==",
    "**": "^",
    "&&": "and",
    "||": "or",
    "∈": "in",
    "→": "->",
}
_MISSPELT = {
    **dict.fromkeys(["=<", r"\le", r"\leq"], "<="),
    **dict.fromkeys(["=>", r"\ge", r"\geq"], ">="),
    **dict.fromkeys(["<>", r"\ne", r"\neq"], "!="),
    **dict.fromkeys([r"\times", r"\cdot"], "*"),
    **dict.fromkeys(["∑", "Σ", r"\sum"], "total(n)"),
    **dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹", "10^9"),
    "!": "not",
    "&": "and",
    "÷": "/",
    "<<": "2^k",
    "===": "==",
    "∉": "not in",
}
_TOKEN = re.compile(
    r"""(?P<space>\s+) | (?P<comment>\#.*)
    | (?P<number>[0-9]+(?:_[0-9]+)*(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)
    | (?P<name>[A-Za-z_][A-Za-z0-9_]*)
    | (?P<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')
    | (?P<wrong>=<|=>|<>|<<|===|\.\.\.|\\[a-z]+)
    | (?P<symbol><=|>=|==|!=|->|\.\.|//|\*\*|&&|\|\||[-+*/%^<>=()\[\]{},:|≤⩽≦≥⩾≧≠∈→])
    | (?P<other>.)""",
    re.VERBOSE,
)


class Stretch(Protocol):
    """Part of a line, by offsets into its content."""

    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


@dataclass(frozen=True)
class Token:
    kind: Literal["number", "name", "string", "symbol", "end"]
    text: str
    """A keyword is a symbol. A string has lost its quotes but keeps its backslashes."""
    start: int
    end: int


class SourceLine:
    """One line of a spec. Its `tokens` always close with an `end`."""

    def __init__(self, place: Place) -> None:
        self._place = place
        self._offset = max(place.column, 1) - 1
        self._content = place.text[self._offset :]
        if len(self._content) > MAX_LINE_LENGTH:
            raise SpecError(f"this line is longer than {MAX_LINE_LENGTH} characters", Place(place.file, place.line))
        self.tokens = self._cut()
        first, last = self.tokens[0], self.tokens[-1]
        self.written = self._content[first.start : last.end]
        self.place = self.place_of(first)
        self.indent = len(place.text[: self._offset + first.start].removeprefix("\ufeff").expandtabs(4))

    def text_of(self, part: Stretch, last: Stretch | None = None) -> str:
        return self._content[part.start : (last or part).end]

    def place_of(self, part: Stretch) -> Place:
        return Place(self._place.file, self._place.line, self._offset + part.start + 1, self._place.text)

    def error(self, part: Stretch, message: str, hint: str = "") -> SpecError:
        return SpecError(message, self.place_of(part), hint)

    def number(self, token: Token) -> Number:
        exponent = token.text.lower().partition("e")[2]
        if exponent and abs(Decimal(exponent)) > MAX_DECIMAL_EXPONENT:
            raise self.error(token, f"`{excerpt(token.text)}` has an exponent past {MAX_DECIMAL_EXPONENT}")
        value = Fraction(Decimal(token.text))
        return value.numerator if value.denominator == 1 else value

    def _cut(self) -> list[Token]:
        tokens: list[Token] = []
        for match in _TOKEN.finditer(self._content.translate(_PLAIN)):
            kind, text, (start, end) = match.lastgroup, match.group(), match.span()
            if kind == "string":
                tokens.append(self._string(Token("string", self._content[start + 1 : end - 1], start, end)))
            elif kind == "number":
                tokens.append(Token("number", text, start, end))
            elif kind == "name" and text not in KEYWORDS:
                tokens.append(Token("name", text, start, end))
            elif kind in ("name", "symbol"):
                tokens.append(Token("symbol", _SYNONYMS.get(text, text), start, end))
            elif kind in ("wrong", "other"):
                raise self._stray(Token("symbol", text, start, end))
        end = tokens[-1].end if tokens else 0
        return [*tokens, Token("end", "", end, end)]

    def _string(self, token: Token) -> Token:
        if odd := re.search(r"[^ -~]", token.text):
            raise self.error(token, f"text must be printable ASCII, which `{excerpt(odd.group())}` is not")
        return token

    def _stray(self, token: Token) -> SpecError:
        if token.text in "\"'":
            return self.error(token, "this quote is never closed")
        hint = f"write `{_MISSPELT[token.text]}`" if token.text in _MISSPELT else ""
        if token.text in ";.$。":
            hint = "leave it out; each constraint has a line of its own"
        elif token.text in ("...", "…"):
            hint = "write `a[n]` in `input`; in a constraint `a` stands for every value, as in `increasing(a)`"
        elif token.text in "?@~":
            hint = f'text is written in quotes: `"{token.text}"`'
        elif not hint and token.text.isalpha():
            hint = "names use ASCII letters, digits and `_`; a comment starts with `#`"
        return self.error(token, f"`{excerpt(token.text)}` has no meaning here", hint)


def unescaped(raw: str) -> str:
    """A string's value: a backslash protects only a quote or another backslash."""
    return re.sub(r"""\\(["'\\])""", r"\1", raw)
