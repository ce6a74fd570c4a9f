"""Finding the workspace, and listing its folders as a setter sees them."""

from __future__ import annotations

import re
from pathlib import Path

from judgepack.diagnostics import Place, SpecError, nearest

PROBLEM_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")
LANGUAGE = r"[a-z]{2,3}(?:[-_][A-Za-z]{4})?(?:[-_](?:[A-Za-z]{2,3}|[0-9]{3}))?"
"""Of a statement: `id`, `zh-TW`, `zh-Hant-HK`, `es-419`."""
_CLUTTER = re.compile(
    r"\..*|#.*#|~\$.*|.*(~|\.bak|\.sw[po]|\.orig|\.save|\.pyc|\.dSYM|:Zone\.Identifier)"
    r"|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini|cmake-build-.*|tempCodeRunnerFile\..*"
)
_PART_OF_PROBLEM = re.compile(r"problem\..*|statement\..*|samples|tests", re.IGNORECASE)
_ID_HINT = "use up to 64 ASCII letters, digits, - and _"


def find_root(start: Path) -> Path:
    """The nearest folder, from `start` upwards, that holds problems/."""
    start = start.resolve()
    for folder in (start, *start.parents):
        if (folder / "problems").is_dir():
            return folder
    raise SpecError("this folder is not in a workspace: none above it holds problems/", hint="run `judgepack init`")


def is_clutter(name: str) -> bool:
    """Hidden files, and what editors and file managers leave behind."""
    return _CLUTTER.fullmatch(name) is not None


def entries(folder: Path) -> list[Path]:
    """What a folder holds, with 2 before 10; nothing when it does not exist."""
    if not folder.is_dir():
        return []
    names = (path.name for path in folder.iterdir() if not is_clutter(path.name))
    return [folder / name for name in sorted(names, key=natural_order)]


def natural_order(name: str) -> tuple[list[str | int], str]:
    parts = re.split(r"([0-9]+)", name)
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def problem_ids(root: Path) -> list[str]:
    """Stray folders are left out, unless there is no other: loading one then says what is wrong with it."""
    folders = [path for path in entries(root / "problems") if path.is_dir()]
    return [path.name for path in [path for path in folders if not why_no_problem(path)] or folders]


def why_no_problem(folder: Path) -> str:
    """Why this folder of problems/ is passed over; nothing for a problem, even a broken one."""
    if not PROBLEM_ID.fullmatch(folder.name):
        return f"its name cannot be a problem's id; {_ID_HINT}"
    if not any(_PART_OF_PROBLEM.fullmatch(path.name) for path in entries(folder)):
        return "it has no problem.yaml"
    return ""


def existing_id(root: Path, typed: str, place: Place | None = None) -> str:
    """A problem's id, from the id or from its folder as a shell completes it."""
    name = Path(typed).name or Path(typed).resolve().name
    if not (name and (root / "problems" / name).is_dir()):
        hint = nearest(name, problem_ids(root)) or "make one with `judgepack new ID`"
        raise SpecError(f"there is no problem `{typed}`", place, hint)
    return valid_id(name)


def valid_id(name: str) -> str:
    if not PROBLEM_ID.fullmatch(name):
        raise SpecError(f"`{name}` cannot be a problem's id", hint=_ID_HINT)
    return name
