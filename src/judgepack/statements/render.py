"""A problem's statements and editorials as files."""

from __future__ import annotations

import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from judgepack.diagnostics import Diagnostic, Place, SpecError, excerpt
from judgepack.finished import Section, Statement, Test
from judgepack.statements.convert import write_markdown
from judgepack.statements.document import (
    SAMPLES_HERE,
    Document,
    compose_editorial,
    compose_statement,
    refuse_secret_link,
)
from judgepack.statements.generated import limits_markdown
from judgepack.statements.images import Images
from judgepack.statements.markup import markdown_text, paragraphs
from judgepack.statements.pages import fill_typst, html_page, typst_view, write_typst
from judgepack.statements.pandoc import node, nodes
from judgepack.statements.samples import big_sample_files, sample_files, shown_samples
from judgepack.statements.sections import ORDER, SectionText
from judgepack.statements.typesetting import MissingFont, make_pdf
from judgepack.statements.wording import Wording
from judgepack.workspace.model import Problem
from judgepack.workspace.text import ordinary


def render_statements(
    problem: Problem, samples: Sequence[Test], into: Path
) -> tuple[dict[str, Statement], list[Diagnostic]]:
    """Write statement.LANG and editorial.LANG as .html and .pdf, and the files of each sample that is printed in part.

    A broken source raises SpecError.
    """
    into.mkdir(parents=True, exist_ok=True)
    statements: dict[str, Statement] = {}
    diagnostics = []
    for language, source in problem.statements.items():
        if source.suffix == ".pdf":
            pdf = _copy_pdf(source, into / f"statement.{language}.pdf", problem)
            headings = _headings(Wording(problem.workspace, language))
            statements[language] = Statement(language, problem.title(language), {}, headings, "", None, pdf)
            continue
        taken = {name: path for earlier in statements.values() for name, path in earlier.images.items()}
        document = compose_statement(problem, language, samples, Images(problem, taken))
        statements[language] = _statement(document, *_write(document, into, f"statement.{language}"))
        _write_long_samples(document, samples, into)
        diagnostics += document.diagnostics
    for language, source in problem.editorials.items():
        if source.suffix == ".pdf":
            _copy_pdf(source, into / f"editorial.{language}.pdf", problem)
            continue
        document = compose_editorial(problem, language)
        _write(document, into, f"editorial.{language}")
        diagnostics += document.diagnostics
    return statements, diagnostics


def _write_long_samples(document: Document, tests: Sequence[Test], into: Path) -> None:
    shown, files = shown_samples(document.problem, tests), big_sample_files(document.problem, tests)
    for number in (int(sample.number) for sample in document.samples if sample.shortened):
        files |= sample_files(shown[number - 1], number)
    for name, blob in files.items():
        (into / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(blob.path, into / name)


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
        text and paragraphs(f"**{say('samples.explanation', number=sample.number)}**", text)
        for sample, text in zip(document.samples, written[len(parts) :], strict=True)
    ]
    samples = paragraphs(
        *(paragraphs(each.markdown(say), text) for each, text in zip(document.samples, explanations, strict=True))
    )
    mark = SAMPLES_HERE["c"][0]["c"]
    whole = [f"# {markdown_text(document.title)}", limits_markdown(document.limits, say)]
    for part, text in zip(parts, written, strict=False):
        whole += [_heading_line(part.heading), text.replace(mark, samples)]
    # The first heading of a section is the one that names it.
    headings = _headings(say) | {
        each.section: each.heading for each in parts[::-1] if each.heading and not each.numbered
    }
    texts = [paragraphs(*text.split(mark)) for text in written[: len(parts)]]
    sections = _sections(list(zip(parts, texts, strict=True)), paragraphs(*explanations), headings)
    return Statement(
        say.language, document.title, sections, headings, paragraphs(*whole) + "\n", html, pdf, document.images.files
    )


def _sections(parts: list[tuple[SectionText, str]], explanations: str, headings: dict[str, str]) -> dict[Section, str]:
    """Each section's parts as one text. Judges print the samples themselves, so the text on them opens the notes."""
    headed: dict[str, list[tuple[str, str]]] = {part.section: [] for part, _ in parts}
    headed["samples"] = [(headings["notes"], explanations)]
    for part, text in parts:
        under_samples = part.section == "samples" and not part.numbered
        headed[part.section].append((headings["notes"] if under_samples else part.heading, text))
    headed["notes"] = headed.pop("samples") + headed.pop("notes", [])
    # Only the story has no heading unless the setter gives it one.
    texts = {name: _joined(each, "" if name == "story" else headings[name]) for name, each in headed.items()}
    return {cast(Section, name): text for name, text in texts.items() if text}


def _joined(headed: list[tuple[str, str]], usual: str) -> str:
    """The texts under their headings. The `usual` one is left out at the start, where the format prints it."""
    pieces, last = [], ""
    for heading, text in headed:
        if not text and heading == usual:
            continue
        pieces += [_heading_line(heading) if heading != last else "", text]
        last = "" if re.search("^## ", text, re.MULTILINE) else heading
    joined = paragraphs(*pieces)
    bare = joined.removeprefix(_heading_line(usual) + "\n\n")
    return joined if bare.startswith("## ") else bare


def _heading_line(heading: str) -> str:
    return heading and f"## {markdown_text(heading)}"
