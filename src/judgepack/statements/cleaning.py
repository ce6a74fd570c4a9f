"""A parsed statement reduced to what is safe in every output: no raw markup, no attributes, no active links."""

from __future__ import annotations

import re
from html.parser import HTMLParser
from itertools import product
from typing import Any

from judgepack.diagnostics import SpecError
from judgepack.statements import formulas
from judgepack.statements.pandoc import NO_ATTRIBUTES, Blocks, Node, node, nodes, rewrite

MAX_DEPTH = 120
"""Of the tree's lists and nodes; about 20 lists inside lists."""

_STYLES = {
    "b": "Strong",
    "strong": "Strong",
    "i": "Emph",
    "em": "Emph",
    "sub": "Subscript",
    "sup": "Superscript",
    "s": "Strikeout",
    "del": "Strikeout",
}
_WRAPPERS = re.compile(r"</?(?:center|div|p)(?:\s+\w+=[^<>]*)?>|</?(?:span|font)\b[^<>]*>|<!--.*", re.I | re.DOTALL)
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?)(%|px|cm|mm|in|pt|em|)")


def clean(blocks: Blocks) -> Blocks:
    """The few HTML tags that setters use become Markdown's own elements, and any other stays text."""
    if _depth(blocks) > MAX_DEPTH:
        raise SpecError("this text nests lists, quotations or brackets too deeply")
    cleaned: Blocks = rewrite(_pair_tags(blocks), _clean)
    return cleaned


def _depth(tree: Any) -> int:
    level, depth = [tree], 0
    while level:
        level = [child for item in level if isinstance(item, list | dict) for child in _children(item)]
        depth += 1
    return depth


def _children(item: list[Any] | Node) -> list[Any]:
    return item if isinstance(item, list) else [item.get("c")]


def _pair_tags(tree: Any) -> Any:
    if isinstance(tree, dict):
        return {key: _pair_tags(value) for key, value in tree.items()}
    if not isinstance(tree, list):
        return tree
    items: list[Any] = []
    for item in map(_pair_tags, tree):
        tag = item["c"][1].lower() if isinstance(item, dict) and item["t"] == "RawInline" else ""
        opening = node("RawInline", ["html", tag.replace("/", "")])
        if tag.startswith("</") and tag[2:-1] in _STYLES and opening in items:
            start = len(items) - 1 - items[::-1].index(opening)
            items[start:] = [node(_STYLES[tag[2:-1]], items[start + 1 :])]
        else:
            items.append(item)
    return items


def _clean(each: Node) -> list[Node] | None:
    kind, content = each["t"], each.get("c", [])
    match kind:
        case "RawInline":
            return _from_tag(content[1])
        case "RawBlock":
            return [node("Para", inlines)] if (inlines := _from_tag(content[1])) else []
        case "Div" | "Span":
            return list(content[1])
        case "Math":
            return [node(kind, [content[0], formulas.portable(content[1])])]
        case "Header":
            return [node(kind, [content[0], NO_ATTRIBUTES, content[2]])]
        case "CodeBlock":
            return [
                node(kind, [["", [name for name in content[0][1][:1] if name.isalnum()], []], content[1].strip("\n")])
            ]
        case "Link" if not re.match("https?://|mailto:", content[2][0]):
            return list(content[1])
        case "Table":
            return _simple_table(content)
        case "Code" | "Link":
            return [node(kind, [NO_ATTRIBUTES, *content[1:]])]
        case "Figure":
            has_image = any(inner["t"] == "Image" for inner in nodes(content[2]))
            return [node(kind, [NO_ATTRIBUTES, *content[1:]])] if has_image else list(content[2])
        case "Image":
            return [_image(content[2][0], content[1], dict(content[0][2]))]
    return None


def _simple_table(table: list[Any]) -> Blocks:
    """What Markdown can spell: one heading row, one line in each cell, and a merged cell's text repeated."""
    _, caption, columns, head, bodies, foot = table
    rows = [*head[1], *(row for body in bodies for row in body[2] + body[3]), *foot[1]]
    grid: dict[tuple[int, int], list[Node]] = {}
    for y, (_, cells) in enumerate(rows):
        for _, _, height, width, blocks in cells:
            x = next(x for x in range(len(columns) + 1) if (y, x) not in grid)
            spanned = product(range(y, min(y + height, len(rows))), range(x, min(x + width, len(columns))))
            grid |= dict.fromkeys(spanned, _one_line(blocks))
    default = {"t": "AlignDefault"}
    simple = [
        [
            NO_ATTRIBUTES,
            [[NO_ATTRIBUTES, default, 1, 1, [node("Plain", grid.get((y, x), []))]] for x in range(len(columns))],
        ]
        for y in range(len(rows))
    ]
    specs = [[alignment, {"t": "ColWidthDefault"}] for alignment, _ in columns]
    parts = [
        NO_ATTRIBUTES,
        [None, []],
        specs,
        [NO_ATTRIBUTES, simple[:1]],
        [[NO_ATTRIBUTES, 0, [], simple[1:]]],
        [NO_ATTRIBUTES, []],
    ]
    return [*caption[1], node("Table", parts)] if simple and columns else []


def _one_line(blocks: Blocks) -> list[Node]:
    if [block["t"] for block in blocks] == ["Plain"]:
        return list(blocks[0]["c"])
    lines = []
    for each in nodes(blocks):
        if each["t"] in ("Plain", "Para"):
            lines.append(each["c"])
        elif each["t"] == "CodeBlock":
            lines += [[node("Code", [NO_ATTRIBUTES, line])] for line in each["c"][1].split("\n")]
    return [inline for line in lines for inline in ({"t": "LineBreak"}, *line)][1:]


def _image(source: str, description: list[Node], attributes: dict[str, str]) -> Node:
    lengths = ((side, _LENGTH.fullmatch(attributes.get(side, ""))) for side in ("width", "height"))
    size = [[side, length[1] + (length[2] or "px")] for side, length in lengths if length]
    return node("Image", [["", [], size[:1]], description, [source, ""]])


class _Tag(HTMLParser):
    attributes: dict[str, str]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.attributes = {name: value or "" for name, value in attrs}


def _from_tag(text: str) -> list[Node]:
    if _WRAPPERS.fullmatch(text):
        return []
    if re.fullmatch(r"<br\s*/?>", text, re.I):
        return [{"t": "LineBreak"}]
    if re.match(r"<img\s[^<>]*src=", text, re.I):
        tag = _Tag()
        tag.attributes = {}
        tag.feed(text)
        return [_image(tag.attributes.get("src", ""), [node("Str", tag.attributes.get("alt", ""))], tag.attributes)]
    return [node("Str", " ".join(text.split()))]
