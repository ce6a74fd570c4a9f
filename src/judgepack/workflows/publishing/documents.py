"""A problem's statements and editorials, rendered once for each state of their sources."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from judgepack.diagnostics import Diagnostic
from judgepack.engine.engine import Engine
from judgepack.finished import Blob, Statement, Test
from judgepack.workflows.outputs.stamps import files_under, installed_fonts
from judgepack.workflows.outputs.summary import diagnostics_in
from judgepack.workspace.folders import entries
from judgepack.workspace.model import Problem

_NOT_RENDERED = ("tests", "found", "frozen", "frozen.json", "hardening.json")


@dataclass(frozen=True)
class Documents:
    statements: Mapping[str, Statement]
    files: Mapping[str, Blob]
    diagnostics: list[Diagnostic]


def render_documents(engine: Engine, problem: Problem, samples: Sequence[Test]) -> Documents:
    root = problem.workspace.root
    sources = [path for path in entries(problem.folder) if path.name not in _NOT_RENDERED]
    sources += [root / name for name in ("contest.yaml", "validators", "checkers", "templates", "messages")]
    shown = [(sample.source_name, sample.input, sample.answer, sample.transcript) for sample in samples]

    def contents(paths: Iterable[Path]) -> list[list[str]]:
        files = (path for path in files_under(paths) if path.is_file() and os.access(path, os.R_OK))
        return [[problem.workspace.show(path), engine.store.put_file(path).digest] for path in files]

    key = ["documents", contents(sources), installed_fonts(), shown, problem.input_file, problem.output_file]

    def rendered(key: object) -> dict[str, Any]:
        def render() -> dict[str, Any]:
            made = _render(engine, problem, samples)
            return made | {"images_state": contents(root / name for name in made["images"])}

        return engine.store.memo(key, render)

    made = rendered(key)
    # Which images are used is known only after rendering, and some may lie outside the problem's folder.
    if (images := contents(root / name for name in made["images"])) != made["images_state"]:
        made = rendered([key, images])
    files = made["files"]
    statements = {
        each["language"]: Statement(
            **each
            | {kind: each[kind] and files[each[kind]].path for kind in ("html", "pdf")}
            | {"images": {name: root / path for name, path in each["images"].items()}}
        )
        for each in made["statements"]
    }
    return Documents(statements, files, diagnostics_in(made["diagnostics"]))


def _render(engine: Engine, problem: Problem, samples: Sequence[Test]) -> dict[str, Any]:
    from judgepack.statements.render import render_statements  # Slow to import, and seldom needed.

    with tempfile.TemporaryDirectory(prefix="judgepack-") as folder:
        statements, diagnostics = render_statements(problem, samples, Path(folder))
        made = sorted(path for path in Path(folder).rglob("*") if path.is_file())
        files = {path.relative_to(folder).as_posix(): engine.store.put_file(path) for path in made}
    images = sorted({path for statement in statements.values() for path in statement.images.values()})
    return {
        "files": files,
        "diagnostics": [asdict(diagnostic) for diagnostic in diagnostics],
        "images": list(map(problem.workspace.show, images)),
        "statements": [
            vars(statement)
            | {"html": statement.html and statement.html.name, "pdf": statement.pdf and statement.pdf.name}
            | {"images": {name: problem.workspace.show(path) for name, path in statement.images.items()}}
            for statement in statements.values()
        ],
    }
