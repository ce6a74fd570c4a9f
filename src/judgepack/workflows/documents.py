"""A problem's statements and editorials, rendered once for each state of their sources."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from judgepack.diagnostics import Diagnostic
from judgepack.engine.engine import Engine
from judgepack.finished import Blob, Statement, Test
from judgepack.workflows.stamps import fingerprint, installed_fonts
from judgepack.workflows.summary import diagnostics_in
from judgepack.workspace.folders import entries
from judgepack.workspace.model import Problem

_NOT_RENDERED = ("tests", "found", "frozen.json", "hardening.json")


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
    key = ["documents", fingerprint(sources), installed_fonts(), shown]

    def rendered(key: object) -> dict[str, Any]:
        return engine.store.memo(key, lambda: _render(engine, problem, samples))

    made = rendered(key)
    # Which images are used is known only after rendering, and some may lie outside the problem's folder.
    if (images := fingerprint(map(Path, made["images"]))) != made["images_state"]:
        made = rendered([key, images])
    files = made["files"]
    statements = {
        each["language"]: Statement(
            **each
            | {kind: each[kind] and files[each[kind]].path for kind in ("html", "pdf")}
            | {"images": {name: Path(path) for name, path in each["images"].items()}}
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
        "images": list(map(str, images)),
        "images_state": fingerprint(images),
        "statements": [
            vars(statement)
            | {"html": statement.html and statement.html.name, "pdf": statement.pdf and statement.pdf.name}
            | {"images": {name: str(path) for name, path in statement.images.items()}}
            for statement in statements.values()
        ],
    }
