"""Whether a folder under out/ is current, decided from the files alone: no spec is parsed and no program started."""

from __future__ import annotations

import hashlib
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from judgepack.diagnostics import Undecided
from judgepack.engine.store import PACKAGE, code_version, digest_of
from judgepack.workflows.outputs.folder import Outputs, file_state
from judgepack.workflows.outputs.summary import Summary
from judgepack.workspace.folders import is_clutter
from judgepack.workspace.model import Problem

_NAME = ".judgepack-stamp"
_HASHED_SIZE = 256 * 1024
"""Larger files are known by their size and times, smaller ones by content, which no coarse clock can hide."""
_SHARED = ("contest.yaml", "generators", "validators", "checkers", "templates", "messages")
_VARIABLES = ("PATH", "CPATH", "CPLUS_INCLUDE_PATH", "RUSTUP_TOOLCHAIN")
_FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.fonts", "~/.local/share/fonts", "~/Library/Fonts")


class SavedMeanwhile(Undecided):
    """A source changed while a build was reading it."""


def shared_sources(root: Path) -> list[Path]:
    return [root / name for name in _SHARED]


def own_sources(root: Path, problem: str) -> list[Path]:
    return [root / "problems" / problem, root / "reference" / problem]


def is_usual(problem: Problem, path: Path) -> bool:
    """Whether a file lies where a problem's sources are looked for."""
    root = problem.workspace.root
    return any(map(path.is_relative_to, (*shared_sources(root), *own_sources(root, problem.id))))


def is_source(path: Path) -> bool:
    """The files in frozen/ are not: frozen.json has their hashes, and a build may add those that are missing."""
    return not is_clutter(path.name) and not (path.name == "frozen" and path.parent.parent.name == "problems")


def files_under(paths: Iterable[Path], within: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """The sources among them, in a fixed order and through links."""
    for path in paths:
        if not path.is_dir():
            yield from [path] if os.path.lexists(path) else []
        elif (real := path.resolve()) not in within:
            yield from files_under(filter(is_source, sorted(path.iterdir())), within | {real})


def fingerprint(paths: Iterable[Path]) -> str:
    return digest_of([(str(path), _signature(path)) for path in files_under(paths)])


def source_states(root: Path, problems: Iterable[str]) -> dict[str, str]:
    """For each problem, a hash that changes with its sources and with judgepack."""
    shared = [code_version(PACKAGE), fingerprint(shared_sources(root))]
    return {name: digest_of([shared, fingerprint(own_sources(root, name))]) for name in problems}


def _signature(path: Path) -> str:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= _HASHED_SIZE:
            return hashlib.sha256(path.read_bytes()).hexdigest() + (str(path.resolve()) if path.is_symlink() else "")
    return file_state(path)


def installed_fonts() -> str:
    folders = (folder for top in _FONT_FOLDERS for folder, _, _ in os.walk(os.path.expanduser(top)))
    return digest_of(sorted((folder, file_state(folder)) for folder in folders))


def machine_state() -> str:
    """Changes when a program or a font is installed, or when they are looked for elsewhere."""
    programs = [file_state(folder) for folder in os.get_exec_path()]
    return digest_of([sys.executable, [os.environ.get(name) for name in _VARIABLES], programs, installed_fonts()])


class Stamp:
    """The record of the last successful build into a folder. `sources` must be taken before the build reads them."""

    def __init__(self, outputs: Outputs, sources: str, request: object) -> None:
        self.outputs = outputs
        self.sources = sources
        self._request = digest_of(request)
        self._last: dict[str, Any] = {}
        with suppress(OSError, ValueError, TypeError):
            checksum, _, text = (outputs.folder / _NAME).read_bytes().partition(b"\n")
            self._last = dict(json.loads(text)) if checksum.decode() == digest_of(text) else {}

    @property
    def exists(self) -> bool:
        return bool(self._last)

    @property
    def same_sources(self) -> bool:
        """The archives in the folder are still right, though others may be wanted now."""
        return self._last.get("sources") == self.sources and _unchanged(self._last["elsewhere"])

    def current(self) -> Summary | None:
        """The last build's summary, if building again would change nothing."""
        if not (self.same_sources and self._last["request"] == self._request and _unchanged(self._last["made"])):
            return None
        summary: Summary = self._last["summary"]
        return summary

    def withdraw(self) -> None:
        self.outputs.remove(name for name in self.outputs.names if name == _NAME)

    def record(self, summary: Summary, elsewhere: dict[str, str], shown: Iterable[Path] = ()) -> None:
        """`elsewhere` has the `file_state` of what else the build used: toolchains, and headers or images afar.
        `shown` are other folders' outputs that these draw on."""
        outputs = (*map(self.outputs.folder.joinpath, self.outputs.names), *shown)
        made = {str(path): file_state(path) for path in outputs}
        stamp = {"sources": self.sources, "request": self._request, "elsewhere": elsewhere, "made": made}
        text = json.dumps(stamp | {"summary": summary}).encode()
        (self.outputs.staging / _NAME).write_bytes(digest_of(text).encode() + b"\n" + text)
        self.outputs.publish({_NAME: self.outputs.staging / _NAME}, keep=lambda name: True)


def _unchanged(states: dict[str, str]) -> bool:
    return all(file_state(path) == state for path, state in states.items())
