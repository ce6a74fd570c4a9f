"""Small pieces of Markdown: text that must stay text, and where a source has code and math."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Literal

Region = Literal["prose", "code", "html", "comment", "inline", "display"]

_WITHIN_PARAGRAPH = r"(?:\\.|[^\\$\n]|\n(?![ \t]*\n))"
_REGIONS = re.compile(
    r"(?P<code>^[ \t>]*(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})[^\n]*\n.*?"
    r"(?:(?P<last_fence>^[ \t>]*(?P=fence)[`~]*[ \t]*$)|\Z)"
    r"|(?<!`)(?P<ticks>`+)(?!`)(?:[^\n]|\n(?![ \t]*\n))+?(?<!`)(?P=ticks)(?!`))"
    r"|(?P<code1>(?:(?<=\n\n)|\A)(?:(?: {4}|\t)[^\n]*\n)+)"
    r"|(?P<html>^<(?P<tag>table|pre)\b.*?</(?P=tag)>)"
    r"|(?P<comment><!--.*?-->)"
    r"|(?P<display3>\\begin\{(?P<environment>(?:align|equation|gather)\*?)\}.*?\\end\{(?P=environment)\})"
    rf"|\$\$\$(?P<inline1>{_WITHIN_PARAGRAPH}+?)\$\$\$"
    r"|\$\$(?P<display1>(?:\\.|[^\\$]|\$(?!\$))+?)\$\$"
    r"|^(?P<margin>[ \t]*)\\\[(?P<display2>(?:[^\n]|\n(?![ \t]*\n))+?)\\\](?=[ \t]*$)"
    r"|\\\((?P<inline2>(?:(?!\\\()[^\n])+?)\\\)"
    rf"|\$(?P<inline3>(?!\s)(?:\\(?:text\w*|mbox)\{{[^{{}}\n]*\}}|{_WITHIN_PARAGRAPH})+?(?<!\s))\$(?!\d)"
    r"|\$(?P<inline4>[ \xa0](?:\\.|[^\\$\n])+[ \xa0]|(?=[^$\n]*[\\_^])(?:\\.|[^\\$\n])+)\$(?!\d)"
    r"|\\.",
    re.MULTILINE | re.DOTALL,
)


def regions(source: str) -> Iterator[tuple[Region, str]]:
    """The source in stretches. Math comes without its marks: `$`, `$$`, `$$$`, `\\(` or, opening a line, `\\[`."""
    done = 0
    while found := next_region(source, done):
        group = str(found.lastgroup)
        yield "prose", source[done : found.start()] + (found["margin"] or "")
        kinds: tuple[Region, ...] = ("code", "html", "comment", "inline", "display")
        yield next(kind for kind in kinds if group.startswith(kind)), found[group]
        done = found.end()
    yield "prose", source[done:]


def next_region(source: str, position: int) -> re.Match[str] | None:
    """The first stretch from here on that is not prose."""
    while found := _REGIONS.search(source, position):
        if found["code1"] and _in_list(source, found.start()):
            position = found.start() + 1
        elif found.lastgroup:
            return found
        else:  # An escaped character.
            position = found.end()
    return None


def _in_list(source: str, position: int) -> bool:
    """Whether indented text here goes on with a list item or a footnote, and so is not code."""
    outer = [line for line in source[max(0, position - 5000) : position].split("\n") if line[:1].strip()]
    return bool(outer and re.match(r"(?:[-+*]|\d+[.)]|\[\^.*\]:)\s", outer[-1]))


def stray_dollar(source: str) -> str | None:
    """The start of what looks like a formula that nothing closes."""
    prose = (
        re.search(r"(?<!\\)\$[^$\n]*?(?:\\[a-z]+|[_^])", text) for kind, text in regions(source) if kind == "prose"
    )
    return next((found[0] for found in prose if found), None)


class _Tag(HTMLParser):
    attributes: dict[str, str]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.attributes = {name: value or "" for name, value in attrs}


def tag_attributes(opening_tag: str) -> dict[str, str]:
    tag = _Tag()
    tag.attributes = {}
    tag.feed(opening_tag)
    return tag.attributes


def markdown_text(text: str) -> str:
    """One line of Markdown that shows exactly this text."""
    escaped = re.sub(r"[\\`*_{}\[\]<>#|$~&^]", r"\\\g<0>", " ".join(text.split()))
    # Some readers take \[ for the start of a formula.
    escaped = escaped.replace(r"\[", "&#91;").replace(r"\]", "&#93;")
    return re.sub(r"^(\d*)([.)+-])(?= |$)", r"\1\\\2", escaped)


def code(text: str) -> str:
    ticks = _longer_run(text, 1)
    padding = " " if "`" in text else ""
    return f"{ticks}{padding}{text}{padding}{ticks}"


def code_block(text: str, info: str = "") -> str:
    fence = _longer_run(text, 3)
    return f"{fence}{info}\n{text.removesuffix(chr(10))}\n{fence}"


def _longer_run(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text.strip("\n") for text in texts if text.strip())
