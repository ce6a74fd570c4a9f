"""The cache folder's life: who is using it, its size cap, and its removal."""

from __future__ import annotations

import fcntl
import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from judgepack.diagnostics import Undecided
from judgepack.workspace.model import Workspace

KEPT = ("blobs", "steps")
FOLDERS = (*KEPT, "scratch")
MARKERS = {".gitignore": "*\n", "CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n"}


class Lease:
    """While any lease is held, nothing leaves the cache. The last one out tidies up."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        # The lock is on the workspace's folder, which `clean` never removes, and it ends with its process.
        self._lock = os.open(workspace.root, os.O_RDONLY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_SH)
            scratch = workspace.cache / "scratch"
            with suppress(OSError):
                scratch.unlink()  # Only if damage has left something other than a folder there.
            scratch.mkdir(parents=True, exist_ok=True)
            for name, text in MARKERS.items():
                marker = workspace.cache / name
                if not marker.exists() or marker.stat().st_size != len(text):
                    marker.write_text(text)
            self.scratch = Path(tempfile.mkdtemp(dir=scratch.resolve(), prefix=""))
        except BaseException:
            os.close(self._lock)
            raise

    def release(self, grew: bool) -> None:
        remove(self.scratch)
        with suppress(OSError):
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            abandoned = list(self.scratch.parent.iterdir())
            for folder in abandoned:
                remove(folder)
            if grew or abandoned:
                _evict(self._workspace.cache, self._workspace.cache_limit)
        os.close(self._lock)


def remove_cache(workspace: Workspace) -> int:
    """Remove the cache, and nothing else that may lie in its folder. Returns the bytes freed."""
    lock = os.open(workspace.root, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        freed = sum(status.st_size for status, _ in _entries(workspace.cache))
        for name in (*FOLDERS, *MARKERS):
            remove(workspace.cache / name)
        with suppress(OSError):
            workspace.cache.rmdir()
        return freed
    except BlockingIOError:
        raise Undecided("another judgepack is working in this workspace", hint="clean when it has ended") from None
    finally:
        os.close(lock)


def shared_cache(fallback: Path) -> Path:
    """The user's folder for what no workspace affects, or the fallback if that cannot be written."""
    with suppress(OSError):
        folder = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "judgepack")
        if folder.is_absolute():
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            if folder.stat().st_uid == os.geteuid() and os.access(folder, os.W_OK):
                return folder
    return fallback


def remove(path: Path) -> None:
    """Delete a file or a folder as far as possible, following no link."""
    try:
        path.unlink(missing_ok=True)
    except OSError:
        with suppress(RecursionError):
            shutil.rmtree(path, ignore_errors=True)
        if os.path.lexists(path):
            # A program may leave folders nested thousands deep, or with no permissions.
            for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
                subprocess.run([*command, path], capture_output=True, check=False, env={"PATH": os.defpath})


def _entries(cache: Path) -> list[tuple[os.stat_result, str]]:
    folders = [cache / kind for kind in KEPT if (cache / kind).is_dir() and not (cache / kind).is_symlink()]
    return [(entry.stat(follow_symlinks=False), entry.path) for folder in folders for entry in os.scandir(folder)]


def _evict(cache: Path, limit: int) -> None:
    entries = _entries(cache)
    excess = sum(status.st_size for status, _ in entries) - limit
    for status, path in sorted(entries, key=lambda entry: entry[0].st_atime_ns):
        if excess <= 0:
            return
        remove(Path(path))
        excess -= status.st_size
