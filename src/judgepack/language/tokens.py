"""Cuts one line of `input` or `constraints` into tokens, taking the symbols that statements use as well."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal, Protocol

from judgepack.diagnostics import Place, SpecError, excerpt, nearest
from judgepack.language.model import Number
from judgepack.language.tex import without_tex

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
    "=<": "<=",
    "=>": ">=",
    "<>": "!=",
    **dict.fromkeys(["∑", "Σ", r"\sum"], "total(n)"),
    **dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹", "10^9"),
    "!": "not",
    "&": "and",
    "÷": "/",
    "<<": "2^k",
    "===": "==",
    "∉": "not in",
}
_FORMULA_ENDS = re.compile(r"\$|\\\)|\\quad")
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


class Undeclared(SpecError):
    """A line uses a name that the spec does not have."""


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
        self._pasted, self._content = self._content, without_tex(self._content)
        self._is_tex = self._pasted != self._content
        self.tokens = self._cut()
        first, last = self.tokens[0], self.tokens[-1]
        self.written = self._tex_text(0, len(self._content)) if self._is_tex else self._content[first.start : last.end]
        self.place = self.place_of(first)
        self.indent = len(place.text[: self._offset + first.start].removeprefix("\ufeff").expandtabs(4))

    def text_of(self, part: Stretch, last: Stretch | None = None) -> str:
        start, end = part.start, (last or part).end
        return self._tex_text(start, end) if self._is_tex else self._content[start:end]

    def _tex_text(self, start: int, end: int) -> str:
        """In the language's own spelling, with the products written out."""
        pieces, at = [], None
        for token in (each for each in self.tokens[:-1] if start <= each.start and each.end <= end):
            pieces += [" " * (at is not None and token.start > at), self._content[token.start : token.end] or "*"]
            at = token.end
        return "".join(pieces).lstrip("*")

    def place_of(self, part: Stretch) -> Place:
        return Place(self._place.file, self._place.line, self._offset + part.start + 1, self._place.text)

    def error(self, part: Stretch, message: str, hint: str = "") -> SpecError:
        return SpecError(message, self.place_of(part), hint)

    def undeclared(self, part: Stretch, name: str, declared: Iterable[str]) -> Undeclared:
        return Undeclared(f"`{name}` is not declared", self.place_of(part), nearest(name, declared))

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
            in_formula = self._is_tex and tokens and not _FORMULA_ENDS.search(self._pasted, tokens[-1].end, start)
            if in_formula and _is_product(tokens[-1], kind, text):
                tokens.append(Token("symbol", "*", start, start))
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
        if token.text in ";.。":
            hint = "leave it out; each constraint has a line of its own"
        elif token.text in ("...", "…", r"\dots", r"\ldots", r"\cdots"):
            hint = "write `a[n]` in `input`; in a constraint `a` stands for every value, as in `increasing(a)`"
        elif token.text in "?@~$":
            hint = f'text is written in quotes: `"{token.text}"`'
        elif not hint and token.text.isalpha():
            hint = "names use ASCII letters, digits and `_`; a comment starts with `#`"
        return self.error(token, f"`{excerpt(token.text)}` has no meaning here", hint)


def _is_product(before: Token, kind: str | None, text: str) -> bool:
    """Whether a formula multiplies by writing side by side, as in `2n` and `n(n - 1)`."""
    ends_factor = before.kind == "number" or (before.kind == "symbol" and before.text == ")")
    if kind == "name":
        return ends_factor and text not in KEYWORDS
    return text == "(" and (ends_factor or (before.kind == "name" and len(before.text) == 1))


def unescaped(raw: str) -> str:
    """A string's value: a backslash protects only a quote or another backslash."""
    return re.sub(r"""\\(["'\\])""", r"\1", raw)
