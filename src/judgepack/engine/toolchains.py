"""Finds a language's programs on this machine, and tells when they change, without starting any."""

from __future__ import annotations

import os
import shutil
import site
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from judgepack.engine.store import PACKAGE
from judgepack.programming_languages import PLACEHOLDERS, SCRIPTS, Language, NotInstalled, expand

FIXED_ENVIRONMENT = {
    "LANG": "C.UTF-8",
    "TZ": "UTC",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
CODE_FOLDERS = ("bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg")


@dataclass(frozen=True)
class Toolchain:
    executables: Mapping[str, str]
    """The path for the first word of each command."""
    readable: tuple[Path, ...]
    env: Mapping[str, str]
    watched: tuple[Path, ...]
    identity: tuple[object, ...]
    """Where each watched path leads, its size and its time."""

    def argv(self, template: str, values: Mapping[str, str | list[str]]) -> tuple[str, ...]:
        first, *rest = expand(template, {"python": sys.executable, **values})
        return (self.executables.get(first, first), *rest)


def find_toolchain(language: Language, workspace: Path) -> Toolchain:
    executables = dict(_executables(language, workspace))
    paths = [Path(path) for path in executables.values()]
    readable = [part for path in paths for part in _installation(path.resolve().parent, workspace)]
    readable += [path.resolve() for path in paths]
    readable += [Path("/etc", path.name + ending) for path in paths for ending in (".cfg", ".conf")]
    watched = list(paths)
    search = dict.fromkeys([*(str(path.parent) for path in paths), *SYSTEM_PATH])
    env = {**FIXED_ENVIRONMENT, "PATH": os.pathsep.join(search)}
    if language is SCRIPTS:
        # A script may call any program, and installing or upgrading one changes its folder's time.
        watched += [Path(folder) for folder in search if os.path.isdir(folder)]
    if sys.executable in executables.values():
        libraries = [Path(folder) for folder in _python_libraries()]
        for prefix in (sys.prefix, sys.base_prefix):
            readable += _installation(Path(prefix, "bin"), workspace)
        readable += libraries
        # Installing or upgrading a package changes its folder's time.
        watched += [folder for folder in libraries if folder != PACKAGE.parent or folder.name.endswith("-packages")]
        env["PYTHONPATH"] = os.pathsep.join(
            str(folder) for folder in libraries if not folder.is_relative_to(sys.prefix)
        )
    identity = tuple((str(path.resolve()), (status := path.stat()).st_size, status.st_mtime_ns) for path in watched)
    return Toolchain(executables, tuple(dict.fromkeys(readable)), env, tuple(watched), identity)


def _executables(language: Language, workspace: Path) -> Iterator[tuple[str, str]]:
    if language is SCRIPTS:
        yield "python3", sys.executable
        return
    unknown = dict.fromkeys(PLACEHOLDERS, "\0") | {"python": sys.executable}
    for template in filter(str.strip, (language.compile, language.run)):
        name = expand(template, unknown)[0]
        if "\0" in name:
            continue
        found = shutil.which(workspace / os.path.expanduser(name)) if "/" in name else _on_path(name)
        if not found:
            raise NotInstalled(
                f"`{name}` is not installed, and {language.name} programs need it", hint=language.install
            )
        yield name, os.path.abspath(found)


def _on_path(name: str) -> str | None:
    """The real program, past the stand-ins that would need the user's home: rustup's, pyenv's and ccache's."""
    for folder in map(Path, os.get_exec_path()):
        if not (found := shutil.which(folder.absolute() / name)) or Path(found).resolve().name == "ccache":
            continue
        if (folder / "rustup").exists() and (folder / "rustup").samefile(found):
            found = _rustup_choice(name)
        elif folder.name == "shims":
            found = max(map(str, folder.parent.glob(f"versions/*/bin/{name}")), default=None)
        if found:
            return str(found)
    return None


def _rustup_choice(name: str) -> str | None:
    import tomllib

    home = Path(os.environ.get("RUSTUP_HOME") or os.path.expanduser("~/.rustup"))
    with suppress(OSError, KeyError, ValueError):
        settings = tomllib.loads((home / "settings.toml").read_text())
        chosen = os.environ.get("RUSTUP_TOOLCHAIN") or settings["default_toolchain"]
        return str(min(home.glob(f"toolchains/{chosen}*/bin/{name}")))
    return None


def _installation(folder: Path, workspace: Path) -> list[Path]:
    """What a program in this folder needs around it. A prefix that also holds the user's files opens only in part."""
    prefix = folder.parent if folder.name == "bin" else folder
    home = Path(os.path.expanduser("~")).resolve()
    personal = (workspace.resolve(), home / ".local", home / ".cargo", Path("/tmp").resolve())
    if any(path.is_relative_to(prefix.resolve()) for path in personal):
        return [prefix / name for name in CODE_FOLDERS]
    return [prefix]


def _python_libraries() -> list[str]:
    """Where this interpreter has its packages, numpy and judgepack among them."""
    installed = [*site.getsitepackages(), site.getusersitepackages()]
    return list(dict.fromkeys([*(path for path in sys.path if path in installed), str(PACKAGE.parent)]))
