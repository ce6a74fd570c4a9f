"""A folder under out/, in which the tool deletes and overwrites only what it made."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from judgepack.diagnostics import Place, Undecided
from judgepack.finished import Blob

_LEDGER = ".judgepack-files"
"""Each file's name, with what was last copied there."""
_LIST = "judgepack-files.txt"
"""The names again, in a file that survives a copy which leaves out hidden ones."""
_PARTIAL = ".judgepack-partial"

OutputFile = Blob | Path
"""A blob is copied. A path is a file in `Outputs.staging`, and is moved."""


class Outputs:
    """The caller holds the lock. A name enters the ledger before its file exists, so a kill orphans nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.staging = folder / _PARTIAL
        self._made = self._read_ledger()

    @property
    def names(self) -> list[str]:
        return list(self._made)

    def fresh_staging(self) -> Path:
        """An empty folder on the same disk, for files to be written in before they appear."""
        self.discard_staging()
        self.staging.mkdir(parents=True)
        return self.staging

    def discard_staging(self) -> None:
        shutil.rmtree(self.staging, ignore_errors=True)

    def publish(self, files: Mapping[str, OutputFile], keep: Callable[[str], bool] = lambda name: False) -> None:
        """Make `files` appear, each atomically and in order, after deleting earlier ones that `keep` does not want."""
        if foreign := [name for name in files if name not in self._made and os.path.lexists(self.folder / name)]:
            more = f", or {len(foreign) - 1} more," if foreign[1:] else ""
            message = f"judgepack has no record of making this file{more} and will not overwrite it"
            hint = f"move it away, or delete {self.folder} if it is a copy of an old build"
            raise Undecided(message, Place(str(self.folder / foreign[0])), hint)
        self.remove(name for name in self._made if name not in files and not keep(name))
        self._made |= {name: "" for name in files if name not in self._made}
        self._write_ledger()
        for name, content in files.items():
            self._place(name, content)
        self._write_ledger()

    def remove(self, names: Iterable[str]) -> None:
        if not (doomed := list(names)):
            return
        for name in doomed:
            (self.folder / name).unlink(missing_ok=True)
            del self._made[name]
        for parent in sorted({parent for name in doomed for parent in Path(name).parents[:-1]}, reverse=True):
            with suppress(OSError):  # It still holds something.
                (self.folder / parent).rmdir()
        self._write_ledger()

    def erase(self) -> None:
        """Delete all that was made, and the folder if nothing else is in it."""
        self.remove(self.names)
        self.discard_staging()
        for name in (_LEDGER, _LIST):
            (self.folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            self.folder.rmdir()

    def _place(self, name: str, content: OutputFile) -> None:
        target = self.folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            content.replace(target)
        elif self._made[name] != f"{content.digest} {file_state(target)}":
            Path(shutil.copyfile(content.path, self.staging / "copy")).replace(target)
            self._made[name] = f"{content.digest} {file_state(target)}"

    def _read_ledger(self) -> dict[str, str]:
        made: dict[str, str] = {}
        with suppress(FileNotFoundError, ValueError):
            made |= dict.fromkeys(filter(None, (self.folder / _LIST).read_text(encoding="utf-8").splitlines()), "")
        with suppress(FileNotFoundError, ValueError, TypeError):
            made |= json.loads((self.folder / _LEDGER).read_bytes())
        home = self.folder.resolve()
        return {name: state for name, state in made.items() if (home / name).parent.resolve().is_relative_to(home)}

    def _write_ledger(self) -> None:
        self.staging.mkdir(parents=True, exist_ok=True)
        listed = "".join(f"{name}\n" for name in sorted(self._made))
        for name, text in ((_LEDGER, json.dumps(self._made)), (_LIST, listed)):
            (self.staging / name).write_text(text, encoding="utf-8")
            (self.staging / name).replace(self.folder / name)


def file_state(path: Path | str) -> str:
    """Changes whenever the file does; empty when there is none."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_ino}"


def write_whole(path: Path, content: bytes) -> None:
    """The file appears complete or not at all."""
    partial = path.parent / f".{path.name}.partial"
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            partial.unlink()
