"""Comments and hidden elements, taken out of a source before anything else reads it.

Setters keep notes on the solution in them. Where a note cannot be told from text, or has no end, nothing is guessed.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from judgepack.diagnostics import Diagnostic, Place
from judgepack.statements.markup import next_region, tag_attributes

MAX_DOUBTS = 20
"""More are not reported."""

_OPENING = re.compile(
    r"(?P<comment><!--|\\iffalse\b|\\begin\{comment\}|\{#(?=[-+]?\s|\w[^{}]{0,2000}#\}))"
    r"|(?P<mistyped>(?:<\s?[!！]|[＜《][!！])\s?(?:--|[–—－])|<!-\s)"
    r"""|(?P<whole>^ {0,3}\[[^\[\]\n]*\]: *(?:#|<>)\s*(?:\(.{0,5000}?\)|"[^"]*"|'[^\n]*') *$"""
    r"|\A---\n[\w-]+:.{0,5000}?\n---$)"
    r"""|<(?P<element>[A-Za-z][A-Za-z0-9]*)(?:\s(?:"[^"<]*"|'[^'<]*'|[^<>"'])*)?>"""
    r"|\\[<{\\]",
    re.MULTILINE | re.DOTALL,
)
_CLOSING = {"<!--": "-->", "{#": "#}", "\\iffalse": "\\fi", "\\begin{comment}": "\\end{comment}"}
_SECOND_END = re.compile(r"(?:(?!<!--|\n[ \t]*\n)[^`$])*?-->|(?:(?!<!--)[^`])*?-->[ \t]*$", re.MULTILINE)
"""After a comment: another `-->` in its paragraph, or at the end of a later line."""
_HIDING_STYLE = re.compile(
    r"display:none|visibility:(?:hidden|collapse)|(?<![\w-])color:transparent"
    r"|(?<![\w-])(?:opacity|font-size):0(?:\.0*)?(?![\d.])"
)
_WHITE = re.compile(r"(?<![\w-])color:(?:white|#fff|#ffffff)\b")
_NEVER_SHOWN = ("template", "style")
_WITHOUT_CONTENT = ("img", "br", "hr", "input")
_AS_TEXT = "to show it as text, put \\ before it or put it in a fenced code block"


@dataclass(frozen=True)
class _HiddenStretch:
    end: int
    doubt: str = ""
    hint: str = ""


def without_hidden(source: str, file: str) -> tuple[str, list[Diagnostic]]:
    """The source with an empty comment of as many lines in place of each hidden stretch, and an error for each doubt.

    A doubtful stretch is taken out too, and one that has no end takes the rest of the source with it.
    """
    pieces: list[str] = []
    doubts: list[Diagnostic] = []
    kept_from = position = 0
    region, fences_pair_up = next_region(source, 0), _fences_pair_up(source)
    while mark := _OPENING.search(source, position):
        position = mark.end()
        while region and region.end() <= mark.start():
            region = next_region(source, region.end())
        around = region if region and region.start() < mark.start() and not region["html"] else None
        if around and _shows_on_purpose(around, mark, fences_pair_up):
            position = around.end()
            continue
        if not (stretch := _stretch_at(mark)):
            continue
        if around:
            stretch = _HiddenStretch(stretch.end, *_doubt_inside(around))
        if stretch.doubt and len(doubts) < MAX_DOUBTS:
            doubts.append(Diagnostic("error", stretch.doubt, _place(mark, file), stretch.hint))
        lines = "\n" * source.count("\n", mark.start(), stretch.end)
        pieces += [source[kept_from : mark.start()], "" if around else f"<!--{lines}-->"]
        kept_from = position = stretch.end
        if region and mark.start() <= region.start() < position:
            region = next_region(source, position)
    return "".join(pieces) + source[kept_from:], doubts


def without_hidden_elements(page: str) -> str:
    """For HTML, where backticks and indentation mean nothing."""
    pieces, kept_from = [], 0
    page = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", page)
    for mark in _OPENING.finditer(page):
        if mark["element"] and mark.start() >= kept_from and (stretch := _element(mark)):
            pieces.append(page[kept_from : mark.start()])
            kept_from = stretch.end
    return "".join(pieces) + page[kept_from:]


def _fences_pair_up(source: str) -> bool:
    """After a fence that was left open, what looks like code may be text."""
    position = 0
    while region := next_region(source, position):
        if region["fence"] and not region["last_fence"]:
            return False
        position = region.end()
    return True


def _shows_on_purpose(code: re.Match[str], mark: re.Match[str], fences_pair_up: bool) -> bool:
    """Whether this is a fenced block, or a code span of markup such as `<!--` or `<p><!-- x --></p>`."""
    if code["fence"]:
        return fences_pair_up
    before = code.string[code.end("ticks") : mark.start()] if code["ticks"] else None
    return before is not None and re.fullmatch(r" ?(?:<[^'’]*)?", before) is not None


def _doubt_inside(region: re.Match[str]) -> tuple[str, str]:
    if region["fence"]:
        where, hint = "a code block", "close the code block that is left open"
    elif region["ticks"]:
        where, hint = "backticks", 'write quotation marks as "...", or give the comment a paragraph of its own'
    elif region["code1"]:
        where, hint = "an indented code block", "take the indentation away, or show it in a fenced code block"
    else:
        where, hint = "a formula", "move it out of the formula; write \\$ for a dollar sign"
    return f"this comment or hidden element is inside {where}, where contestants would see it", hint


def _stretch_at(mark: re.Match[str]) -> _HiddenStretch | None:
    if mark["comment"]:
        return _comment(mark)
    if mark["element"]:
        return _element(mark)
    if mark["whole"]:  # `[//]: # (note)`, or YAML front matter.
        return _HiddenStretch(mark.end())
    if mark["mistyped"]:
        closing = re.compile("[-–—－][>＞》]").search(mark.string, mark.end())
        doubt = f"`{mark[0].strip()}` looks like the start of a comment, but is not `<!--`"
        return _HiddenStretch(closing.end() if closing else len(mark.string), doubt, _AS_TEXT)
    return None


def _comment(mark: re.Match[str]) -> _HiddenStretch:
    source, opening, closing = mark.string, mark[0], _CLOSING[mark[0]]
    found = re.compile(re.escape(closing) + ("(?![A-Za-z])" if closing == "\\fi" else "")).search(source, mark.end())
    if not found:
        return _HiddenStretch(len(source), f"this `{opening}` opens a comment that no `{closing}` closes", _AS_TEXT)
    stretch = _HiddenStretch(found.end())
    if opening in source[mark.end() : found.start()]:
        stretch = _HiddenStretch(found.end(), "another comment starts before this one ends", "comments do not nest")
    if opening == "<!--" and (second := _SECOND_END.match(source, found.end())):
        hint = "the first one ends it; write an arrow as `->`"
        return _HiddenStretch(
            second.end(), stretch.doubt or "this comment is followed by two `-->`", stretch.hint or hint
        )
    return stretch


def _element(mark: re.Match[str]) -> _HiddenStretch | None:
    source, name, attributes = mark.string, mark["element"].lower(), tag_attributes(mark[0])
    style = "".join(f"{attributes.get('style', '')};color:{attributes.get('color', '')}".lower().split())
    white = _WHITE.search(style) and "background" not in style and "bgcolor" not in attributes
    if not ("hidden" in attributes or name in _NEVER_SHOWN or white or _HIDING_STYLE.search(style)):
        return None
    if name in _WITHOUT_CONTENT:
        return _HiddenStretch(mark.end())
    depth = 1
    tags = re.compile(rf"<!--.*?(?:-->|\Z)|<(/?){name}(?:\s[^<>]*)?>", re.IGNORECASE | re.DOTALL)
    for tag in tags.finditer(source, mark.end()):
        depth += {"": 1, "/": -1, None: 0}[tag[1]]
        if depth == 0 and white:
            return _HiddenStretch(tag.end(), "this white text would be printed in black", "delete it, or its colour")
        if depth == 0:
            return _HiddenStretch(tag.end())
    return _HiddenStretch(len(source), f"no `</{name}>` closes this hidden element", _AS_TEXT)


def _place(mark: re.Match[str], file: str) -> Place:
    line = mark.string.count("\n", 0, mark.start()) + 1
    return Place(file, line, text=mark.string.split("\n")[line - 1])
