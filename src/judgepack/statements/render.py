"""A problem's statements and editorials as files."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from judgepack.diagnostics import Diagnostic, Place, SpecError, excerpt
from judgepack.finished import Section, Statement, Test
from judgepack.statements.convert import write_markdown
from judgepack.statements.document import (
    ORDER,
    SAMPLES_HERE,
    Document,
    compose_editorial,
    compose_statement,
    refuse_secret_link,
)
from judgepack.statements.generated import limits_markdown
from judgepack.statements.markup import markdown_text, paragraphs
from judgepack.statements.pages import fill_typst, html_page, typst_view, write_typst
from judgepack.statements.pandoc import node, nodes
from judgepack.statements.typesetting import MissingFont, make_pdf
from judgepack.statements.wording import Wording
from judgepack.workspace.model import Problem
from judgepack.workspace.text import ordinary


def render_statements(
    problem: Problem, samples: Sequence[Test], into: Path
) -> tuple[dict[str, Statement], list[Diagnostic]]:
    """Write statement.LANG and editorial.LANG as .html and .pdf. A broken source raises SpecError."""
    into.mkdir(parents=True, exist_ok=True)
    statements, diagnostics = {}, []
    for language, source in problem.statements.items():
        if source.suffix == ".pdf":
            pdf = _copy_pdf(source, into / f"statement.{language}.pdf", problem)
            headings = _headings(Wording(problem.workspace, language))
            statements[language] = Statement(language, problem.title(language), {}, headings, "", None, pdf)
            continue
        document = compose_statement(problem, language, samples)
        statements[language] = _statement(document, *_write(document, into, f"statement.{language}"))
        diagnostics += document.diagnostics
    for language, source in problem.editorials.items():
        if source.suffix == ".pdf":
            _copy_pdf(source, into / f"editorial.{language}.pdf", problem)
            continue
        document = compose_editorial(problem, language)
        _write(document, into, f"editorial.{language}")
        diagnostics += document.diagnostics
    return statements, diagnostics


def _copy_pdf(source: Path, target: Path, problem: Problem) -> Path:
    refuse_secret_link(source, problem.workspace)
    with ordinary(source, problem.workspace).open("rb") as file:
        if b"%PDF-" not in file.read(1024):
            raise SpecError("this file is not a PDF", Place(problem.workspace.show(source)))
    return shutil.copyfile(source, target)


def _write(document: Document, into: Path, name: str) -> tuple[Path, Path | None]:
    html, pdf = into / f"{name}.html", into / f"{name}.pdf"
    html.write_bytes(html_page(document).encode())
    try:
        pdf.write_bytes(_typeset(document))
    except MissingFont as error:
        document.diagnostics.append(error.instead_of(pdf.name, document.place))
        return html, None
    return html, pdf


def _typeset(document: Document) -> bytes:
    source = fill_typst(document.problem.workspace, "statement.typ", document.say, {"page": typst_view(document)})
    try:
        return make_pdf(source, document.images.files)
    except SpecError as error:
        raise _culprit(document) or SpecError(error.diagnostic.message, document.place, error.diagnostic.hint) from None


def _culprit(document: Document) -> SpecError | None:
    """Typst's messages are about its own source, so each formula and image is tried alone."""
    blocks = [*(part.blocks for part in document.parts), *document.explanations]
    suspects = [each for each in nodes(blocks) if each["t"] in ("Math", "Image")]
    for each, source in zip(suspects, write_typst([[node("Para", [each])] for each in suspects]), strict=True):
        try:
            make_pdf(source, document.images.files, check_glyphs=False)
        except SpecError as error:
            text = each["c"][1] if each["t"] == "Math" else document.images.files[each["c"][2][0]].name
            return SpecError(f"cannot typeset `{excerpt(text)}`", document.place_of(text), error.diagnostic.message)
    return None


def _headings(say: Wording) -> dict[str, str]:
    return {section: say.heading(section) for section in ORDER}


def _statement(document: Document, html: Path, pdf: Path | None) -> Statement:
    say, parts = document.say, document.parts
    written = write_markdown([*(part.blocks for part in parts), *document.explanations])
    explanations = [
        text and paragraphs(f"**{say('samples.explanation', number=number)}**", text)
        for number, text in enumerate(written[len(parts) :], 1)
    ]
    samples = paragraphs(
        *(paragraphs(each.markdown(say), text) for each, text in zip(document.samples, explanations, strict=True))
    )
    mark = SAMPLES_HERE["c"][0]["c"]
    whole = [f"# {markdown_text(document.title)}", limits_markdown(document.limits, say)]
    sections: dict[Section, str] = {}
    for part, text in zip(parts, written, strict=False):
        whole += [part.heading and f"## {markdown_text(part.heading)}", text.replace(mark, samples)]
        section = cast(Section, "notes" if part.section == "samples" else part.section)
        sections[section] = paragraphs(sections.get(section, ""), *text.split(mark))
    sections["notes"] = paragraphs(*explanations, sections.pop("notes", ""))
    headings = _headings(say) | {part.section: part.heading for part in parts if part.heading}
    filled = {section: text for section, text in sections.items() if text}
    return Statement(
        say.language, document.title, filled, headings, paragraphs(*whole) + "\n", html, pdf, document.images.files
    )
