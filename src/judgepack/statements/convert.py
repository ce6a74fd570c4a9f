"""A statement's Markdown in the markup of other judges, and theirs as Markdown."""

from __future__ import annotations

import html
import re
from collections.abc import Mapping, Sequence

from judgepack.statements import pandoc
from judgepack.statements.cleaning import clean
from judgepack.statements.hidden import without_hidden_elements
from judgepack.statements.markup import code_block
from judgepack.statements.merged_cells import with_row_spans, with_sign
from judgepack.statements.pandoc import NO_ATTRIBUTES, Blocks, Node, node, raw, rewrite
from judgepack.statements.tex import write_tex

Marks = tuple[str, str]


def to_html(markdown: str, images: Mapping[str, str] | None = None) -> str:
    """A fragment with math left to the judge as `\\(..\\)` and `\\[..\\]`. `images` gives each name's address."""

    def change(each: Node) -> list[Node] | None:
        if each["t"] == "Math":
            return [raw("html", html.escape(_marked(each, (r"\(", r"\)"), (r"\[", r"\]")), quote=False))]
        return [with_row_spans(each)] if each["t"] == "Table" else None

    return pandoc.write(rewrite(_parse(markdown, images), change), "html")


def to_markdown(
    markdown: str, inline: Marks = ("$", "$"), images: Mapping[str, str] | None = None, merged: bool = False
) -> str:
    """CommonMark with tables, and with these marks around inline math."""
    return write_markdown([_parse(markdown, images)], inline, sizes=False, merged=merged)[0]


def to_tex(markdown: str) -> str:
    """A body for the ICPC's problemset class. It needs the files of `tex_images`, and text that `fits_tex`."""
    return write_tex(_parse(markdown))


def from_html(text: str) -> str:
    """Without its comments and hidden elements."""
    # A browser skips the line break that follows <pre>, and pandoc does not.
    text = re.sub(r"(?i)(<pre\b[^<>]*>)\r?\n", r"\1", without_hidden_elements(text))
    return write_markdown([clean(pandoc.read(text, "html+tex_math_dollars+tex_math_single_backslash"))])[0]


def write_markdown(
    pieces: Sequence[Blocks], inline: Marks = ("$", "$"), sizes: bool = True, merged: bool = True
) -> list[str]:
    """`sizes` keeps the widths of images, in a spelling that judgepack reads and most judges do not.

    `merged` writes `^` for a cell that is merged with the one above, as Luogu does. Without it the text is repeated.
    """

    def change(each: Node) -> list[Node] | None:
        kind, content = each["t"], each.get("c", [])
        match kind:
            case "Math":
                return [raw("commonmark", _marked(each, inline, ("$$", "$$")))]
            case "CodeBlock":
                block = code_block(content[1] + "\n", "".join(content[0][1]))
                return [node("RawBlock", ["commonmark", block + "\n"])]
            case "Figure":
                return [node("Para", block["c"]) if block["t"] == "Plain" else block for block in content[2]]
            case "Image":
                size = [raw("commonmark", f"{{{side}={length}}}") for side, length in content[0][2] if sizes]
                return [node(kind, [NO_ATTRIBUTES, *content[1:]]), *size]
            case "Table":
                table = node(kind, rewrite(content, _for_cell))
                return [with_sign(table, raw("commonmark", "^")) if merged else table]
            case "Str" if re.search(r"[\[\]]", content):
                # An escaped bracket opens a formula on many judges.
                return [_bracket(part) for part in re.split(r"([\[\]])", content) if part]
        return None

    return pandoc.write_each(
        rewrite(list(pieces), change), "commonmark+pipe_tables+strikeout+footnotes+tex_math_dollars"
    )


def _bracket(text: str) -> Node:
    return raw("commonmark", f"&#{ord(text)};") if text in ("[", "]") else node("Str", text)


def _for_cell(each: Node) -> list[Node] | None:
    """In CommonMark a bar ends a table's cell even inside a formula, and so does a new line."""
    if each["t"] == "RawInline":
        return [raw("commonmark", each["c"][1].replace(r"\|", r"\Vert ").replace("|", r"\vert{}"))]
    return [raw("commonmark", "<br>")] if each["t"] == "LineBreak" else None


def _marked(math: Node, inline: Marks, display: Marks) -> str:
    opening, closing = inline if math["c"][0]["t"] == "InlineMath" else display
    return opening + " ".join(math["c"][1].split("\n")) + closing


def _parse(markdown: str, images: Mapping[str, str] | None = None) -> Blocks:
    def change(each: Node) -> list[Node] | None:
        if each["t"] == "Image" and images and each["c"][2][0] in images:
            return [node("Image", [*each["c"][:2], [images[each["c"][2][0]], ""]])]
        return None

    blocks: Blocks = rewrite(clean(pandoc.read(markdown)), change)
    return blocks
