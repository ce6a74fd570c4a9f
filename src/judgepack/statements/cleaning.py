"""A parsed statement reduced to what is safe in every output: no raw markup, no attributes, no active links."""

from __future__ import annotations

import re
from itertools import product
from typing import Any

from judgepack.diagnostics import SpecError
from judgepack.statements import formulas
from judgepack.statements.markup import tag_attributes
from judgepack.statements.merged_cells import MERGED, TableCell
from judgepack.statements.pandoc import NO_ATTRIBUTES, Blocks, Node, node, nodes, plain_text, rewrite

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
_WRAPPERS = re.compile(
    r"</?(?:center|div|p|details|summary)(?:\s+\w+=[^<>]*)?>|</?(?:span|font)\b[^<>]*>|<!--.*", re.I | re.DOTALL
)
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
        tag = _tag_in(item).lower()
        name = tag[2:-1] if tag.startswith("</") else ""
        start = _last_opening(items, name) if name in _STYLES or name == "a" else None
        if start is None:
            items.append(item)
        elif name == "a":
            target = tag_attributes(_tag_in(items[start])).get("href", "#")
            items[start:] = [node("Link", [NO_ATTRIBUTES, items[start + 1 :], [target, ""]])]
        else:
            items[start:] = [node(_STYLES[name], items[start + 1 :])]
    return items


def _tag_in(item: Any) -> str:
    return str(item["c"][1]) if isinstance(item, dict) and item["t"] == "RawInline" else ""


def _last_opening(items: list[Any], name: str) -> int | None:
    opening = re.compile(rf"<{name}[\s>]", re.IGNORECASE)
    return next((at for at in reversed(range(len(items))) if opening.match(_tag_in(items[at]))), None)


def is_file_link(target: str) -> bool:
    """Whether it names a file beside the statement, and not a web page or a place on this one."""
    return re.match(r"(?!file:)[a-z][a-z0-9+.-]+:|#|$", target, re.IGNORECASE) is None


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
            return [node(kind, [["", [name for name in content[0][1][:1] if name.isalnum()], []], content[1]])]
        case "Para" if re.fullmatch(r"::cute-table\{[^{}]*\}", plain_text(content)):
            return []  # Luogu's choice of a style for the next table.
        case "Link" if not (re.match("(?i)https?://|mailto:", content[2][0]) or is_file_link(content[2][0])):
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
    merged = _fill_merged_cells(grid)
    default = {"t": "AlignDefault"}

    def cell(y: int, x: int) -> TableCell:
        return [MERGED if (y, x) in merged else NO_ATTRIBUTES, default, 1, 1, [node("Plain", grid.get((y, x), []))]]

    simple = [[NO_ATTRIBUTES, [cell(y, x) for x in range(len(columns))]] for y in range(len(rows))]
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


def _fill_merged_cells(grid: dict[tuple[int, int], list[Node]]) -> set[tuple[int, int]]:
    """On Luogu, a cell `^` is merged with the one above it, and a cell `<` with the one on its left.

    Beside other lone signs, as in a table of operators or of arrows, they are only signs. Gives the places of the `^`.
    """
    marks = {place: cell[0]["c"] for place, cell in grid.items() if [each["t"] for each in cell] == ["Str"]}
    if "^" not in marks.values() or not set(marks.values()).isdisjoint("v>&|+*=%~"):
        return set()
    for y, x in sorted(grid):
        if marks.get((y, x)) == "^" and y > 1:
            grid[y, x] = grid.get((y - 1, x), [])
        elif marks.get((y, x)) == "<" and x > 0:
            grid[y, x] = grid.get((y, x - 1), [])
    return {(y, x) for (y, x), mark in marks.items() if mark == "^" and y > 1}


def _one_line(blocks: Blocks) -> list[Node]:
    if [block["t"] for block in blocks] == ["Plain"]:
        return list(blocks[0]["c"])
    lines = []
    for each in nodes(blocks):
        if each["t"] in ("Plain", "Para"):
            lines.append(each["c"])
        elif each["t"] == "CodeBlock":
            lines += [[node("Code", [NO_ATTRIBUTES, line])] for line in each["c"][1].strip("\n").split("\n")]
    return [inline for line in lines for inline in ({"t": "LineBreak"}, *line)][1:]


def _image(source: str, description: list[Node], attributes: dict[str, str]) -> Node:
    lengths = ((side, _LENGTH.fullmatch(attributes.get(side, ""))) for side in ("width", "height"))
    size = [[side, length[1] + (length[2] or "px")] for side, length in lengths if length]
    return node("Image", [["", [], size[:1]], description, [source, ""]])


def _from_tag(text: str) -> list[Node]:
    if _WRAPPERS.fullmatch(text):
        return []
    if re.fullmatch(r"<br\s*/?>", text, re.I):
        return [{"t": "LineBreak"}]
    if re.match(r"<img\s[^<>]*src=", text, re.I):
        attributes = tag_attributes(text)
        return [_image(attributes.get("src", ""), [node("Str", attributes.get("alt", ""))], attributes)]
    return [node("Str", " ".join(text.split()))]
