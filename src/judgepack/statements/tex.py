"""A statement as LaTeX that needs no package beyond the ICPC's problemset class, and that plasTeX reads too."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from judgepack.diagnostics import Rejected
from judgepack.statements import formulas, pandoc
from judgepack.statements.merged_cells import is_merged
from judgepack.statements.pandoc import NO_ATTRIBUTES, Blocks, Node, node, plain_text, raw, rewrite
from judgepack.statements.typesetting import as_png

_ESCAPES = {
    **{char: "\\" + char for char in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "`": r"\textasciigrave{}",
    "|": r"\textbar{}",
}
_NATIVE_IMAGES = (".png", ".jpg", ".jpeg")
_LINE_WIDTH = 80
"""About this many characters fit across the page."""


def tex_text(text: str) -> str:
    return re.sub("-(?=-)", "-{}", "".join(_ESCAPES.get(char, char) for char in " ".join(text.split())))


def fits_tex(text: str) -> bool:
    """Whether the class's fonts have every character: Latin, Greek, Cyrillic and punctuation."""
    return not re.search("[^\0-\u052f\u1e00-\u1eff\u2010-\u2027€№]", text)


def tex_images(images: Mapping[str, Path]) -> dict[str, bytes]:
    """The files that the TeX names."""
    return {
        _image_name(name): path.read_bytes() if _image_name(name) == name else as_png(path)
        for name, path in images.items()
    }


def _image_name(name: str) -> str:
    return name if PurePosixPath(name).suffix in _NATIVE_IMAGES else name.replace(".", "-") + ".png"


def write_tex(blocks: Blocks) -> str:
    text = pandoc.write(rewrite(blocks, _change), "latex")
    return re.sub(r"^ *\\(?:tightlist|def\\labelenum.*)\n", "", text, flags=re.MULTILINE)


def _change(each: Node) -> list[Node] | None:
    kind, content = each["t"], each.get("c", [])
    match kind:
        case "Math":
            if command := formulas.unsafe_command(content[1]):
                raise Rejected(f"`{command}` is not allowed in a formula")
            marks = "$" if content[0]["t"] == "InlineMath" else "$$"
            return [_tex(marks + content[1] + marks)]
        case "Header":
            return [node("Para", _command("section*" if content[0] <= 2 else "subsection*", content[2]))]
        case "HorizontalRule":
            return _centred([node("Para", [_tex(r"$\ast \quad \ast \quad \ast$")])])
        case "Strikeout":
            return _command("sout", content)
        case "CodeBlock" if "\\end" in content[1]:
            lines = [[node("Code", [NO_ATTRIBUTES, line or " "])] for line in content[1].split("\n")]
            return [node("LineBlock", lines)]
        case "Image":
            return [_tex(rf"\includegraphics[{_size(content[0][2])}]{{{_image_name(content[2][0])}}}")]
        case "Figure":
            return _centred([node("Para", block["c"]) for block in (*content[2], *content[1][1])])
        case "Table":
            return _centred([node("Plain", _tabular(content))])
    return None


def _tex(text: str) -> Node:
    return raw("latex", text)


def _command(name: str, inlines: list[Node]) -> list[Node]:
    return [_tex(f"\\{name}{{"), *inlines, _tex("}")]


def _centred(blocks: Blocks) -> Blocks:
    return [node("Plain", [_tex(r"\begin{center}")]), *blocks, node("Plain", [_tex(r"\end{center}")])]


def _size(attributes: list[list[str]]) -> str:
    side, length = attributes[0] if attributes else ("width", "45%")
    if length.endswith("%"):
        return rf"width={min(float(length[:-1]), 100) / 100:g}\textwidth"
    return f"{side}={float(length[:-2]) * 0.75:g}pt" if length.endswith("px") else f"{side}={length}"


def _tabular(table: list[Any]) -> list[Node]:
    """Pandoc's own tables need packages that the class does not load."""
    _, _, columns, head, bodies, _ = table
    rows = [
        [[inline for block in cell[4] for inline in block["c"]] for cell in row[1]] for row in head[1] + bodies[0][3]
    ]
    widths = [max(_width(row[column]) for row in rows) for column in range(len(columns))]
    kinds = [{"AlignRight": "r", "AlignCenter": "c"}.get(alignment["t"], "l") for alignment, _ in columns]
    if sum(widths) > _LINE_WIDTH:
        # Short columns keep their width, and the others wrap in what is left.
        wide = {column: width for column, width in enumerate(widths) if width > _LINE_WIDTH / len(widths)}
        room = 0.9 - (sum(widths) - sum(wide.values()) + 2 * len(widths)) / 100
        for column, width in wide.items():
            kinds[column] = rf"p{{{max(room * width / sum(wide.values()), 0.05):.2f}\textwidth}}"
    inlines = [_tex(f"\\begin{{tabular}}{{|{'|'.join(kinds)}|}}\n\\hline\n")]
    # Without the package multirow, merged cells are empty ones with no rule above them.
    merged = [[is_merged(cell) for cell in row[1]] for row in head[1] + bodies[0][3]]
    for row, here, below in zip(rows, merged, [*merged[1:], []], strict=True):
        for column, cell in enumerate(row):
            inlines.append(_tex(" & " if column else ""))
            if not here[column]:
                inlines += ({"t": "Space"} if part["t"] == "LineBreak" else part for part in cell)
        pieces = (rf"\cline{{{column}-{column}}}" for column, is_joined in enumerate(below, 1) if not is_joined)
        rule = "".join(pieces) if any(below) else r"\hline"
        inlines.append(_tex(f" \\\\ {rule}\n"))
    return [*inlines, _tex(r"\end{tabular}")]


def _width(cell: list[Node]) -> int:
    formulas = "".join(each["c"][1] for each in pandoc.nodes(cell) if each["t"] == "RawInline")
    return len(plain_text(cell)) + len(re.sub(r"\\[A-Za-z]+|[{}$^_]", "", formulas))
