"""A statement's source as a template. Jinja's own marks are common in TeX and in code, so only real tags reach it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from judgepack.statements.convert import from_html
from judgepack.statements.markup import markdown_text, regions
from judgepack.statements.notation import number_between
from judgepack.statements.quotes import quoted_tex
from judgepack.statements.sandbox import Sandbox
from judgepack.workspace.model import MIB, Workspace

_MARKS: dict[str, Any] = {
    "variable_start_string": "\ue001",
    "variable_end_string": "\ue002",
    "block_start_string": "\ue003",
    "block_end_string": "\ue004",
    "comment_start_string": "\ue005",
    "comment_end_string": "\ue006",
}
_KEYWORDS = "(?:end)?(?:if|for|set|macro|with|raw|filter|call)|elif|else|include|import|from"
_TAG = re.compile(
    rf"\{{%(?P<block>[-+]?\s*(?:{_KEYWORDS})\b[^\n]*?(?:\n[^\n]*?)??)%\}}"
    r"|\{\{(?P<value>[^{}\\\n]*(?:\n[^{}\\\n]*)?)\}\}"
)
"""An editor that wraps lines may have broken a tag in two."""
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0b-\x1f\x7f\u200b\u2060\ufeff\ue000-\ue009]")
_MARKUP_SPACE = re.compile(r"(?m)^( *(?:#+|[-+*>]|\d+[.)]))[\xa0\u3000]|^ *[\xa0\u3000][ \xa0\u3000]*$")
"""Pasted text has other spaces where Markdown needs a plain one: after a heading's or item's mark, on an empty line."""
_NEARBY = 16
"""Characters on each side of a tag: enough for an operator."""
_SET_NAME = re.compile(r"\{%[-+]?\s*(?:set|for)\s+(\w+)")


@dataclass(frozen=True)
class GeneratedPart:
    """A part that the tool writes. Naming it in a statement calls `place`, which gives its Markdown."""

    place: Callable[[], str]


class Plain(str):
    """Text from problem.yaml, which is not Markdown."""


def expand(
    source: str, file: str, names: Mapping[str, object], workspace: Workspace, visible: Callable[[str, str], str]
) -> str:
    """Markdown with every tag filled in, comments left out, and `$` or `$$` around all math.

    `visible` is given the text and the name of each source, included ones too, and takes out what is hidden.
    """

    def prepare(text: str, name: str) -> str:
        return _retagged(visible(_UNPRINTABLE.sub("", text), name))

    sandbox = Sandbox(workspace, MIB, prepare, finalize=_in_prose, **_MARKS)
    sandbox.filters |= {"_in_math": _in_math, "_from_html": lambda text: f"\n{from_html(text)}\n"}
    # Inside {% raw %}, Jinja prints the marks of a comment.
    return re.sub("\ue005\n*\ue006", "", sandbox.render(file, names, source))


def _retagged(source: str) -> str:
    own_names = "".join(f"|{name}\\b" for name in _SET_NAME.findall(source))
    # No TeX has a dot between two names, and `\frac{{n}}{2}` has none.
    in_math = re.compile(rf"[\s(-]*(?:\d+\s*[-+*]\s*)?(?:[A-Za-z_]\w*(?:\.[A-Za-z_]|\[['\"]){own_names})")
    in_prose = re.compile(rf"\s+\S.*\s$|\s*[A-Za-z_]\w*\s*(?:$|[.(|\[])|{in_math.pattern}")

    def retag(text: str, is_tag: re.Pattern[str]) -> str:
        def mark(tag: re.Match[str]) -> str:
            if tag["block"]:
                return f"\ue003{tag['block']}\ue004"
            around = text[max(0, tag.start() - _NEARBY) : tag.start()], text[tag.end() : tag.end() + _NEARBY]
            end = f"|_in_math{tuple(' '.join(side.split()) for side in around)!a}" if is_tag is in_math else ""
            return f"\ue001({tag['value']}){end}\ue002" if is_tag.match(tag["value"]) else tag[0]

        return _TAG.sub(mark, text)

    pieces = []
    for kind, text in regions(source):
        if kind in ("inline", "display"):
            text = text.replace("\xa0", " ")
        match kind:
            case "prose":
                pieces.append(retag(_MARKUP_SPACE.sub(r"\1 ", text), in_prose))
            case "code":
                pieces.append(text)
            case "html":
                pieces.append(f"\ue001{text!r}|_from_html\ue002{_blank(text)}")
            case "comment":
                pieces.append(_blank(text))
            case "inline":
                pieces.append("$" + retag(re.sub(r"^ +|(?<!\\) +$", "", text), in_math) + "$")
            case "display":
                pieces.append("$$" + retag(text, in_math) + "$$")
    return "".join(pieces)


def _blank(text: str) -> str:
    """A comment for Jinja that keeps the numbers of the lines after this text."""
    return "\ue005" + "\n" * text.count("\n") + "\ue006"


def _in_prose(value: object) -> object:
    if isinstance(value, GeneratedPart):
        return f"\n\n{value.place()}\n\n"
    if isinstance(value, Plain):
        return markdown_text(value)
    if isinstance(value, int | Fraction | float):
        return f"${quoted_tex(value)}$"
    return _in_math(value) if not isinstance(value, str) else value


def _in_math(value: object, before: str = "", after: str = "") -> str:
    if isinstance(value, int | Fraction | float):
        return f"{{{number_between(before, quoted_tex(value), after)}}}"
    text = str(value)  # An undefined name fails here.
    if not isinstance(value, str):
        raise ValueError("this is neither a number nor text; quote a bound, as in {{ n.max }} or {{ n.min }}")
    return text
