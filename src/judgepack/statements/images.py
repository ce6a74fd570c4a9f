"""The pictures that a statement shows: which files it may name, and the plain names that they travel under."""

from __future__ import annotations

import base64
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from judgepack.diagnostics import SpecError
from judgepack.workspace.model import MIB, Problem

MAX_IMAGE_SIZE = 8 * MIB
_KINDS = {
    ".png": ("image/png", rb"\x89PNG"),
    ".jpg": ("image/jpeg", rb"\xff\xd8\xff"),
    ".gif": ("image/gif", rb"GIF8"),
    ".webp": ("image/webp", rb"RIFF....WEBP"),
    ".svg": ("image/svg+xml", rb"(?:\xef\xbb\xbf)?\s*<(?:.{0,4000}<)?svg\b"),
}
_SVG_REACHING_OUT = re.compile(
    rb"<(?:\w+:)?(?:image|use|feImage)\b[^>]*href\s*=\s*[\"'](?!#|data:)|<script|<!ENTITY[^>]*(?:SYSTEM|PUBLIC)|@import"
)
_SECRET_FOLDERS = {"reference", "out", "tests", "found", "frozen", ".judgepack"}


class Images:
    def __init__(self, problem: Problem, taken: Mapping[str, Path] | None = None) -> None:
        """`taken` has the images of the problem's other statements: an archive keeps them all in one folder."""
        self._problem, self._named = problem, dict(taken or {})
        self.files: dict[str, Path] = {}

    def add(self, target: str) -> str:
        """The name for the file at `target`, a path from the problem's folder. It ends as the content requires."""
        workspace = self._problem.workspace
        path = (self._problem.folder / unquote(target).replace("\0", "")).resolve()
        if not any(map(path.is_relative_to, (workspace.root, workspace.home))):
            raise SpecError(f"the image {target} is outside the workspace", hint="copy it into the problem's folder")
        folders = Path(workspace.show(path)).parts[:-1]
        if _SECRET_FOLDERS & set(folders[2:3] if folders[:1] == ("problems",) else folders[:1]):
            raise SpecError(f"the image {target} is among the jury's files", hint="move it beside the statement")
        if not path.is_file():
            raise SpecError(f"there is no image {target}", hint="paths start at the problem's folder")
        stem, ending = re.sub("[^A-Za-z0-9-]+", "-", path.stem).strip("-") or "image", _ending(path, target)
        names = (f"{stem}{f'-{number}' if number > 1 else ''}{ending}" for number in range(1, len(self._named) + 2))
        name = next(name for name in names if self._named.get(name, path) == path)
        self.files[name] = self._named[name] = path
        return name


def _ending(path: Path, target: str) -> str:
    if path.stat().st_size > MAX_IMAGE_SIZE:
        raise SpecError(f"the image {target} is larger than the limit of {MAX_IMAGE_SIZE // MIB} MiB")
    data = path.read_bytes()
    ending = next((ending for ending, (_, start) in _KINDS.items() if re.match(start, data, re.DOTALL)), None)
    if ending is None:
        raise SpecError(f"{target} is not a PNG, JPEG, GIF, WebP or SVG image")
    if ending == ".svg" and _SVG_REACHING_OUT.search(data):
        raise SpecError(f"the image {target} has a script or refers to another file", hint="embed what it refers to")
    return ending


def data_address(name: str, path: Path) -> str:
    return f"data:{_KINDS[Path(name).suffix][0]};base64,{base64.b64encode(path.read_bytes()).decode()}"
