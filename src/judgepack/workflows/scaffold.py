"""New workspaces and problems, copied from starter/. Nothing that exists is overwritten."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from judgepack.diagnostics import Place, SpecError
from judgepack.workspace.folders import is_clutter, valid_id
from judgepack.workspace.json_schema import schemas

_CHINESE_TITLES = {
    "batch": "区间和",
    "interactive": "猜数",
    "grader": "求和",
    "output-only": "两堆石头",
    "multi-pass": "一词传数",
}
STARTER_KINDS = tuple(_CHINESE_TITLES)
STARTER_LANGUAGES = ("en", "zh")

_STARTER = Path(__file__).parent.parent / "starter"
_FOLDERS = ("problems", "generators", "validators", "checkers", "reference")


def init_workspace(root: Path) -> list[Path]:
    """Add what a workspace lacks, and return the files made."""
    for name in _FOLDERS:
        (root / name).mkdir(parents=True, exist_ok=True)
    files = {
        **_starter("workspace", root),
        root / ".gitignore": b"/out/\n/.judgepack/\n",
        **{root / "schemas" / name: text.encode() for name, text in schemas().items()},
    }
    return _write({path: content for path, content in files.items() if not path.exists()})


def new_problem(root: Path, name: str, kind: str = "batch", language: str = "en") -> list[Path]:
    home, solutions = unused_folders(root, name)
    files = _starter(f"{kind}/problem", home) | _starter(f"{kind}/reference", solutions)
    for other in set(STARTER_LANGUAGES) - {language}:
        del files[home / f"statement.{other}.md"]
    if language == "zh":
        title = f"title: {_CHINESE_TITLES[kind]}".encode()
        files[home / "problem.yaml"] = re.sub(b"title: .*", title, files[home / "problem.yaml"], count=1)
    return _write(files)


def unused_folders(root: Path, name: str) -> tuple[Path, Path]:
    """problems/ID and reference/ID for a problem that is yet to be made."""
    folders = root / "problems" / valid_id(name), root / "reference" / name
    for folder in folders:
        if folder.exists() or folder.is_symlink():
            raise SpecError("this already exists", Place(folder.relative_to(root).as_posix()), "choose another id")
    return folders


def _starter(part: str, into: Path) -> dict[Path, bytes]:
    names = sorted(path.relative_to(_STARTER / part) for path in (_STARTER / part).rglob("*") if path.is_file())
    return {into / name: (_STARTER / part / name).read_bytes() for name in names if not is_clutter(name.name)}


def _write(files: Mapping[Path, bytes]) -> list[Path]:
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return list(files)
