"""What contestants get: a booklet in each language, and an archive of statements and samples."""

from __future__ import annotations

import shutil
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Place, SpecError
from judgepack.finished import Finished
from judgepack.statements import ccf
from judgepack.statements.document import compose_statement
from judgepack.statements.generated import limits
from judgepack.statements.images import Images
from judgepack.statements.pages import fill_typst, typst_view
from judgepack.statements.samples import big_sample_files, named_files, sample_files, shown_samples
from judgepack.statements.typesetting import MissingFont, make_pdf
from judgepack.statements.wording import Wording
from judgepack.workspace.attachments import FOLDER
from judgepack.workspace.model import Workspace, in_language

ARCHIVE = "contestants.zip"


def render_contest(
    workspace: Workspace, finished: Sequence[Finished], into: Path
) -> tuple[list[Path], list[Diagnostic]]:
    """Write booklet.LANG.pdf and contestants.zip, for the problems that have a letter."""
    into.mkdir(parents=True, exist_ok=True)
    by_id = {each.problem.id: each for each in finished}
    lettered = {letter: by_id[problem] for problem, letter in workspace.letters.items() if problem in by_id}
    booklets = []
    diagnostics: list[Diagnostic] = []
    for language in dict.fromkeys(language for each in lettered.values() for language in each.statements):
        path = into / f"booklet.{language}.pdf"
        try:
            path.write_bytes(_booklet(workspace, lettered, language, diagnostics))
            booklets.append(path)
        except MissingFont as error:
            diagnostics.append(error.instead_of(path.name, None))
    _write_archive(into / ARCHIVE, {path.name: path for path in booklets} | _public_files(lettered))
    return [*booklets, into / ARCHIVE], diagnostics


def _booklet(
    workspace: Workspace, lettered: Mapping[str, Finished], language: str, diagnostics: list[Diagnostic]
) -> bytes:
    say, problems, files = Wording(workspace, language), [], {}
    for number, (letter, each) in enumerate(lettered.items()):
        problem, folder = each.problem, f"p{number}/"
        if language not in each.statements:
            fallback = f"its statement in `{next(iter(each.statements))}`" if each.statements else "nothing of it"
            message = f"{problem.id} has no statement in `{language}`; that booklet has {fallback}"
            diagnostics.append(Diagnostic("warning", message, Place(workspace.show(problem.folder))))
            if not each.statements:
                continue
        shown = language if language in each.statements else next(iter(each.statements))
        entry: dict[str, object] = {
            "letter": letter,
            "id": problem.id,
            "title": problem.title(shown),
            "limits": limits(problem, say),
            "page": None,
            "pdf_pages": 0,
        }
        if (source := problem.statements[shown]).suffix == ".pdf":
            files[folder + "statement.pdf"] = source
            entry |= {"pdf": folder + "statement.pdf", "pdf_pages": _page_count(source, workspace)}
        else:
            document = compose_statement(problem, shown, each.tests, Images(problem))
            files |= {folder + name: path for name, path in document.images.files.items()}
            entry |= {"page": typst_view(document, folder), "say": document.say}
        problems.append(entry)
    title = in_language(workspace.titles, language) or say("contest.title")

    names: dict[str, object] = {"title": title, "date": workspace.date}
    if workspace.style == "ccf":
        names["cover"] = ccf.cover(workspace, list(lettered.values()), say)

    def source_with(entries: object) -> str:
        return fill_typst(workspace, "booklet.typ", say, {**names, "problems": entries})

    checked = make_pdf(source_with([{**entry, "pdf_pages": 0} for entry in problems]), files)
    if any(each["pdf_pages"] for each in problems):
        return make_pdf(source_with(problems), files, check_glyphs=False)
    return checked


def _page_count(pdf: Path, workspace: Workspace) -> int:
    from pypdf import PdfReader
    from pypdf.errors import DependencyError, PyPdfError

    try:
        return len(PdfReader(pdf).pages)
    except (PyPdfError, DependencyError) as error:
        raise SpecError(f"this PDF cannot go into the booklet: {error}", Place(workspace.show(pdf))) from None


def statement_files(finished: Finished) -> dict[str, Path]:
    """By their names in out/ID/; the paths themselves may lie in the cache."""
    return {
        f"statement.{language}.{kind}": path
        for language, statement in finished.statements.items()
        for kind, path in (("pdf", statement.pdf), ("html", statement.html))
        if path
    }


def _public_files(lettered: Mapping[str, Finished]) -> dict[str, Path]:
    """Named from the statements, attachments and samples alone, so that nothing else in out/ can slip in."""
    files: dict[str, Path] = {}
    for letter, each in lettered.items():
        problem, is_ccf = each.problem, each.problem.workspace.style == "ccf"
        folder = problem.id if is_ccf else letter
        files |= {f"{folder}/{name}": path for name, path in statement_files(each).items()}
        blobs = {f"{folder}/{FOLDER}/{name}": blob for name, blob in each.attachments.items()}
        for number, test in enumerate(shown_samples(problem, each.tests), 1):
            blobs |= named_files(problem, test, number) if is_ccf else sample_files(test, number, f"{folder}/samples/")
        files |= {name: blob.path for name, blob in (blobs | big_sample_files(problem, each.tests)).items()}
    return files


def _write_archive(path: Path, files: Mapping[str, Path]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, source in files.items():
            entry = zipfile.ZipInfo(name)
            entry.compress_type, entry.create_system, entry.external_attr = zipfile.ZIP_DEFLATED, 3, 0o100644 << 16
            with source.open("rb") as file, archive.open(entry, "w") as packed:
                shutil.copyfileobj(file, packed)
