"""A document written out through the templates, as one HTML file or as Typst source."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from markupsafe import Markup

from judgepack.diagnostics import Diagnostic, Place, SpecError, excerpt
from judgepack.statements import ccf, colours, formulas, pandoc
from judgepack.statements.cleaning import is_file_link
from judgepack.statements.document import SAMPLES_HERE, Document
from judgepack.statements.images import data_address
from judgepack.statements.merged_cells import with_row_spans
from judgepack.statements.pandoc import Blocks, Node, node, raw, rewrite
from judgepack.statements.sandbox import Memo, Sandbox, afresh
from judgepack.statements.sections import SectionText
from judgepack.statements.typesetting import typst_string
from judgepack.statements.wording import Wording
from judgepack.workspace.model import MIB, Workspace

MAX_PAGE_SIZE = 128 * MIB


@dataclass(frozen=True)
class _TypstCode:
    code: str


def fill_html(workspace: Workspace, template: str, names: Mapping[str, object], memo: Memo = afresh) -> str:
    sandbox = Sandbox(workspace, MAX_PAGE_SIZE, memo=memo, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return sandbox.render(template, names)


def fill_typst(workspace: Workspace, template: str, say: Wording, names: Mapping[str, object]) -> str:
    """Each `{{ value }}` becomes a Typst value, so that no text can become markup."""
    language, *region = re.split("[-_]", say.language)
    common = {
        "say": say,
        "ccf": workspace.style == "ccf",
        "language": language.lower() if re.fullmatch("[A-Za-z]{2,3}", language) else "en",
        "region": region[0] if region and re.fullmatch("[A-Za-z]{2}", region[0]) else None,
        "fonts": [name.strip() for name in say("fonts").split(",")],
    }
    # `{#` is ordinary Typst.
    sandbox = Sandbox(
        workspace,
        MAX_PAGE_SIZE,
        _without_packages,
        finalize=_typst_value,
        comment_start_string="{##",
        comment_end_string="##}",
    )
    return sandbox.render(template, {**common, **names})


def _without_packages(template: str, file: str) -> str:
    """Typst downloads a package as soon as a document names one."""
    if package := re.search(r"@preview/[\w-]*", template):
        raise SpecError(f"this template uses {package[0]}; Typst packages are never downloaded", Place(file))
    return template


def _typst_value(value: object) -> str:
    match value:
        case _TypstCode(code):
            return code
        case None | bool() | int():
            return str(value).lower()
        case list() | tuple():
            return "(" + "".join(f"{_typst_value(item)}, " for item in value) + ")"
    return typst_string(value)


def html_page(document: Document) -> str:
    """Also checks the formulas: one that pandoc cannot read is an error, or in an imported problem is shown as code."""
    addresses = {name: data_address(name, path) for name, path in document.images.files.items()}

    def change(each: Node) -> list[Node] | None:
        if each["t"] == "Image":
            return [node("Image", [*each["c"][:2], [addresses[each["c"][2][0]], ""]])]
        if each["t"] == "Math":
            return [node("Math", [each["c"][0], colours.marked(each["c"][1])])]
        if each["t"] in ("Table", "BlockQuote"):
            return [node("Div", [["", ["scroll"], []], [with_row_spans(each) if each["t"] == "Table" else each]])]
        if _is_picture(each):
            return [node("Div", [["", ["picture"], []], [each]])]
        return None

    def write(pieces: list[Blocks]) -> list[object]:
        texts = pandoc.write_each(rewrite(pieces, change), "html", "--mathml")
        for formula in formulas.left_unconverted("".join(texts)):
            _report_formula(colours.unmarked(formula), document)
        return [Markup(colours.unmarked(colours.in_mathml(formulas.mend_mathml(text)))) for text in texts]

    names = {"page": _view(document, write), "say": document.say, "language": document.say.language.replace("_", "-")}
    return fill_html(document.problem.workspace, "statement.html", names)


def _report_formula(formula: str, document: Document) -> None:
    reason = formulas.fault_in(formula)
    message = f"cannot typeset the formula `{excerpt(formula)}`: {reason}"
    document.refuse(Diagnostic("error", message, document.place_of(formula)), "it is shown as typed")


def typst_view(document: Document, folder: str = "") -> dict[str, Any]:
    """What the Typst templates know of a document whose images are in `folder`."""
    return _view(document, lambda pieces: [_TypstCode(f"[\n{text}\n]") for text in write_typst(pieces, folder)])


def write_typst(pieces: list[Blocks], folder: str = "") -> list[str]:
    def change(each: Node) -> list[Node] | None:
        if each["t"] == "Math":
            math = node("Math", [each["c"][0], formulas.for_typst(colours.marked(each["c"][1]))])
            return [raw("typst", "\ue001"), math, raw("typst", "\ue002")]
        if _is_picture(each):
            return [node("Para", [raw("typst", "#align(center)["), *each["c"], raw("typst", "]")])]
        if each["t"] == "Str":
            parts = re.split(r"""(['"]|-{2,}|\.{3,})""", re.sub("(?<=[A-Za-z])'(?=[A-Za-z])", "’", each["c"]))
            return [_typst_marks(part) if index % 2 else node("Str", part) for index, part in enumerate(parts) if part]
        if each["t"] == "Image":
            return [node("Image", [*each["c"][:2], [folder + each["c"][2][0], ""]])]
        if each["t"] == "Link" and is_file_link(each["c"][2][0]):  # A PDF travels without the attachments.
            return list(each["c"][1])
        return [with_row_spans(each)] if each["t"] == "Table" else None

    texts = pandoc.write_each(rewrite(pieces, change), "typst-smart")
    return [re.sub("(?s)\ue001(.*?)\ue002", _mended_math, text) for text in texts]


def _mended_math(math: re.Match[str]) -> str:
    return colours.unmarked(colours.in_typst(formulas.mend_typst(math[1])))


def _typst_marks(marks: str) -> Node:
    """Typst may curl a quotation mark, but must not join hyphens or dots: they may be a program's output."""
    return raw("typst", marks if len(marks) == 1 else "".join("\\" + mark for mark in marks))


def _is_picture(block: Node) -> bool:
    """A paragraph of images alone is centred, like a figure."""
    return block["t"] == "Para" and {inline["t"] for inline in block["c"]} - {"Space", "SoftBreak"} == {"Image"}


def _view(document: Document, write: Callable[[list[Blocks]], list[object]]) -> dict[str, Any]:
    """`parts` has a heading and pieces for each section: written text, or None for the samples."""
    say, is_ccf = document.say, document.problem.workspace.style == "ccf"

    def blocks_of(part: SectionText) -> Blocks:
        return ccf.bracketed(part.blocks, say) if is_ccf else part.blocks

    def heading_of(part: SectionText) -> str:
        if not is_ccf or not part.heading:
            return part.heading
        # Each sample has headings of its own.
        return "" if part.blocks[:1] == [SAMPLES_HERE] else say("ccf.heading", heading=ccf.bare(part.heading))

    cut = [
        [
            None if is_samples else list(run)
            for is_samples, run in groupby(blocks_of(part), lambda block: block == SAMPLES_HERE)
        ]
        for part in document.parts
    ]
    written = iter(write([*(piece for pieces in cut for piece in pieces if piece), *document.explanations]))
    parts = [
        {"section": part.section, "heading": heading_of(part), "pieces": [piece and next(written) for piece in pieces]}
        for part, pieces in zip(document.parts, cut, strict=True)
    ]
    explanations = [text if blocks else None for blocks, text in zip(document.explanations, written, strict=True)]
    samples = []
    for sample, explanation in zip(document.samples, explanations, strict=True):
        *earlier, last = sample.passes or [sample]
        samples += [*((each, None) for each in earlier), (last, explanation)]
    title = say("ccf.title", title=document.title, id=document.problem.id) if is_ccf else document.title
    return {"title": title, "limits": document.limits, "parts": parts, "samples": samples, "ccf": is_ccf}
