"""Another tool's package becomes problems here. They are made aside, and moved in once all have been tried."""

from __future__ import annotations

import re
import shutil
import tempfile
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Rejected, SpecError
from judgepack.formats.names import distinct_names
from judgepack.formats.readers.detect import left_behind, read_packages
from judgepack.formats.readers.layout import lay_out
from judgepack.formats.readers.package import Package, not_imported
from judgepack.formats.readers.prose import add_documents, fall_back
from judgepack.formats.readers.spec import problem_yaml
from judgepack.formats.readers.tree import File, open_source
from judgepack.formats.readers.unread import undecide_misplaced
from judgepack.progress import Progress
from judgepack.statements.render import render_statements
from judgepack.workflows.scaffold import unused_folders
from judgepack.workspace.folders import valid_id
from judgepack.workspace.kinds import Batch
from judgepack.workspace.load import load_problem
from judgepack.workspace.model import Comparison, Problem, Workspace

_ID_LENGTH = 48


@dataclass(frozen=True)
class Imported:
    problem: str
    title: str
    format: str
    samples: int
    public: tuple[str, ...]
    """The file that each sample comes from. No other test is shown to contestants."""
    tests: int
    subtasks: int
    solutions: int
    statements: tuple[str, ...]
    undecided: tuple[str, ...]
    diagnostics: Sequence[Diagnostic]


def import_problems(
    workspace: Workspace, source: Path, name: str | None, progress: Progress
) -> tuple[list[Imported], list[Diagnostic]]:
    """The problems made, and what of the source is in none of them. `name` is the id; several are numbered after it."""
    if name is not None:
        valid_id(name)
    # Inside the workspace, so that moving in is a rename.
    with open_source(source) as tree, tempfile.TemporaryDirectory(prefix=".import-", dir=workspace.root) as aside:
        staging = replace(workspace, root=Path(aside))
        packages, left_out = read_packages(tree, staging.root)
        undecide_misplaced(packages, left_out, tree)
        names = _ids(packages, name, tree.name)
        for each in names:
            unused_folders(workspace.root, each)
        made, faults = [], []
        for done, (package, each) in enumerate(zip(packages, names, strict=True)):
            progress("importing", done, len(packages))
            try:
                made.append(_stage(package, each, staging))
            except Rejected as fault:
                faults.append(fault)
        if not made:
            raise faults[0]
        _move_in(staging.root, workspace.root, [each.problem for each in made])
        return made, [*left_out, *map(not_imported, faults), *left_behind(tree)]


def _ids(packages: Sequence[Package], name: str | None, source: str) -> list[str]:
    def numbered(stem: str, position: int) -> str:
        return f"{stem}-{position}" if len(packages) > 1 else stem

    stem = _slug(source) or "problem"
    return distinct_names(
        numbered(name, position) if name else _slug(package.name) or numbered(stem, position)
        for position, package in enumerate(packages, 1)
    )


def _slug(text: str) -> str:
    """Nothing for a name in another script: the few Latin letters in it would say little."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    if any(char.isalpha() and not char.isascii() for char in plain):
        return ""
    plain = re.sub(r"\.(?:zip|kpp|xml)$", "", plain.lower())
    return re.sub(r"[^a-z0-9_]+", "-", plain)[:_ID_LENGTH].strip("-_")


def _stage(package: Package, name: str, staging: Workspace) -> Imported:
    layout, home = lay_out(package), staging.root / "problems" / name
    add_documents(package, staging)
    package.files["problem.yaml"] = problem_yaml(package, name, layout.keys, staging.defaults).encode()
    _write(home, {**layout.files, **package.files})
    _write(staging.root / "reference" / name, package.solutions)
    try:
        problem = load_problem(staging, name)
    except SpecError as error:
        said = error.diagnostic
        where = f" in `{said.place.text.strip() or said.place.file}`" if said.place else ""
        raise Rejected(f"this cannot be a problem here: {said.message}{where}", package.place) from None
    _keep_documents_that_render(package, problem)
    if package.unrunnable:
        message = f"kept but not judged, because the language is not known here: {', '.join(package.unrunnable)}"
        package.note(message, hint="`languages` in contest.yaml adds a language")
    return Imported(
        problem=name,
        title=problem.title(),
        format=package.format,
        samples=len(layout.public),
        public=layout.public,
        tests=layout.tests,
        subtasks=layout.subtasks,
        solutions=len(problem.solutions),
        statements=tuple(problem.statements),
        undecided=tuple(package.undecided),
        diagnostics=package.diagnostics,
    )


def _keep_documents_that_render(package: Package, problem: Problem) -> None:
    # Without its checker, whose testlib.h the setter may have yet to supply.
    bare = replace(problem, statements={}, editorials={}, kind=Batch(Comparison()))
    trials = [
        (f"statement.{language}", package.statements[language], replace(bare, statements={language: path}))
        for language, path in problem.statements.items()
    ] + [
        (f"editorial.{language}", package.editorials[language], replace(bare, editorials={language: path}))
        for language, path in problem.editorials.items()
    ]
    for stem, prose, alone in trials:
        try:
            render_statements(alone, [], problem.workspace.root / "rendered")
        except SpecError as error:
            for path in problem.folder.glob(f"{stem}.*"):
                path.unlink()
            if prose.parts:
                fall_back(package, prose, stem, error.diagnostic.message)
                _write(
                    problem.folder, {name: data for name, data in package.files.items() if name.startswith(f"{stem}.")}
                )
            else:
                package.warn(f"this is not carried over: {error.diagnostic.message}", prose.place)


def _write(folder: Path, files: Mapping[str, File | bytes]) -> None:
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as stream:
            stream.writelines(content.chunks() if isinstance(content, File) else [content])


def _move_in(staged: Path, root: Path, names: Sequence[str]) -> None:
    moved: list[Path] = []
    try:
        for name in names:
            # The problem's own folder comes last, so that no build sees it without its solutions.
            for target in reversed(unused_folders(root, name)):
                if (folder := staged / target.relative_to(root)).exists():
                    target.parent.mkdir(exist_ok=True)
                    moved.append(target)
                    shutil.move(folder, target)
    except BaseException:
        for target in moved:
            shutil.rmtree(target, ignore_errors=True)
        raise
