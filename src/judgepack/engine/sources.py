"""From the files that a caller names to what a compiler is given: the language, the units and the entry point."""

from __future__ import annotations

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from judgepack.diagnostics import SpecError, nearest
from judgepack.engine.languages import SCRIPTS, Language, language_of
from judgepack.workspace.model import MIB

Source = Path | Mapping[str, bytes | Path]

LARGEST_SOURCE = 64 * MIB
INCLUDED = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*"(?:[^"\n]*/)?([^"/\n]+)"', re.MULTILINE)
JAVA_TOKEN = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?"""|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])*\'?|[\w$]+|[{};]', re.S
)
JAVA_TYPES = ("class", "interface", "enum", "record")
MAIN_METHOD = (b"\x01\x00\x04main", b"([Ljava/lang/String;)V")
"""Both are among the constants of a class that has `main(String[])`."""


@dataclass(frozen=True)
class Sources:
    name: str
    language: Language
    files: Mapping[str, bytes]
    units: tuple[str, ...]
    """The files to name to the compiler."""
    main: str


def gather(source: Source, main: str | None, language_name: str | None, table: Mapping[str, Language]) -> Sources:
    files = _read(source)
    name = source.name if isinstance(source, Path) else main or next(iter(files), "the program")
    if language_name is None and main is None and files.keys() & {"build", "run"}:
        return Sources(name, SCRIPTS, files, (), "run")
    if language_name is not None and language_name not in table:
        raise SpecError(f"unknown language `{language_name}`", hint=nearest(language_name, table))
    known = {file: found for file in files if (found := language_of(file, table.values()))}
    main = main or _entry(list(known) or list(files), files, by_name=isinstance(source, Path))
    language = table[language_name] if language_name else known.get(main)
    if language is None or main not in files:
        extensions = " ".join(language.extensions[0] for language in table.values() if language.extensions)
        raise SpecError(
            f"cannot tell the language of {name}", hint=f"use one of {extensions}, or add it in contest.yaml"
        )
    if language.name == "python" and "pypy" in table and re.match(rb"#!.*\bpypy", files[main]):
        language = table["pypy"]
    included = {found.decode(errors="replace") for text in files.values() for found in INCLUDED.findall(text)}
    others = [file for file in known if known[file] is known.get(main) and PurePosixPath(file).name not in included]
    units = list(dict.fromkeys([main, *sorted(others)]))
    if language.utf8_only:
        files |= {unit: files[unit].decode("utf-8-sig", "replace").encode() for unit in units}
    renamed = {unit: _compilable_name(unit, files[unit], language) for unit in units}
    if len(set(renamed.values())) == len(units):
        files = {renamed.get(file, file): text for file, text in files.items()}
        units = list(renamed.values())
    return Sources(name, language, files, tuple(units), units[0])


def main_class(sources: Sources, products: Mapping[str, Path]) -> str | None:
    """The class to start, found in what the compiler wrote, so that it may have any name and package."""
    import zipfile

    classes = {name: path.read_bytes() for name, path in products.items() if name.endswith(".class")}
    if "program.jar" in products:
        with zipfile.ZipFile(io.BytesIO(products["program.jar"].read_bytes())) as jar:
            own = [name for name in jar.namelist() if name.endswith(".class") and not name.startswith("kotlin/")]
            classes |= {name: jar.read(name) for name in own}
    startable = [name.removesuffix(".class") for name, code in classes.items() if all(m in code for m in MAIN_METHOD)]
    stem = PurePosixPath(sources.main).stem.lower()

    def rank(name: str) -> tuple[bool, bool, bool, str]:
        short = PurePosixPath(name).name.lower()
        return short not in (stem, stem + "kt"), short != "main", "$" in short, name

    return min(startable, key=rank).replace("/", ".") if startable else None


def _read(source: Source) -> dict[str, bytes]:
    if isinstance(source, Path) and source.is_dir():
        inside = {path.relative_to(source).as_posix(): path for path in sorted(source.rglob("*")) if path.is_file()}
        source = {name: path for name, path in inside.items() if not re.search(r"(^|/)(\.|__pycache__/)", name)}
    elif isinstance(source, Path):
        source = {source.name: source}
    try:
        sizes = [len(file) if isinstance(file, bytes) else file.stat().st_size for file in source.values()]
        if sum(sizes) > LARGEST_SOURCE:
            raise SpecError(f"{next(iter(source))}: a program's files may hold at most {LARGEST_SOURCE // MIB} MiB")
        return {name: file if isinstance(file, bytes) else file.read_bytes() for name, file in source.items()}
    except OSError as error:
        raise SpecError(f"cannot read {error.filename}: {error.strerror}") from None


def _entry(names: list[str], files: Mapping[str, bytes], by_name: bool) -> str:
    """`main.*`; else, in a folder, a file that looks like an entry point; else the first."""
    called_main = [name for name in names if PurePosixPath(name).stem.lower().strip("_") == "main"]
    looks_main = [name for name in names if by_name and re.search(rb"\bmain\s*\(|__main__", files[name])]
    return next(iter([*called_main, *looks_main, *names]), "")


def _compilable_name(name: str, text: bytes, language: Language) -> str:
    path = PurePosixPath(name)
    if language.name == "java" and (public := _public_type(text.decode())):
        return str(path.with_name(public + ".java"))
    stem = path.stem
    if language.name == "go":
        # Go leaves out files with names such as `_a.go`, `my_test.go` and `a_windows.go`.
        stem = stem.replace("_", "-")
    if stem.startswith(("-", "@")):
        stem = "x" + stem
    fits = not language.extensions or name.endswith(language.extensions)
    return str(path.with_name(stem + (path.suffix if fits else language.extensions[0])))


def _public_type(text: str) -> str | None:
    """javac wants a file named after its public class, and contestants name files as they like."""
    depth, public, previous = 0, False, ""
    for token in JAVA_TOKEN.findall(text):
        if token[0] in "/\"'":
            continue
        depth += (token == "{") - (token == "}")
        if depth == 0 and public and previous in JAVA_TYPES:
            return str(token)
        public = public or (depth == 0 and token == "public")
        previous = token
    return None
