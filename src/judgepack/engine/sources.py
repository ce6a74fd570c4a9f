"""From the files that a caller names to what a compiler is given: the language, the units and the entry point."""

from __future__ import annotations

import os
import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from judgepack.diagnostics import SpecError, nearest
from judgepack.programming_languages import SCRIPTS, Language, UnknownLanguage, endings, language_of
from judgepack.workspace.model import MIB

ProgramSource = Path | Mapping[str, bytes | Path]

LARGEST_SOURCE = 64 * MIB
USES = {
    "": re.compile(rb'^[ \t]*#[ \t]*include[ \t]*"(?:[^"\n]*/)?([^"/\n]+\.[^"/\n]+)"', re.MULTILINE),
    ".py": re.compile(rb"^[ \t]*(?:from|import)[ \t]+(\w+(?:[ \t]*,[ \t]*\w+)*)", re.MULTILINE),
    ".rs": re.compile(rb"\bmod\s+(\w+)\s*;"),
}
"""How a file with each ending names another."""
JAVA_TOKEN = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?"""|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])*\'?|[\w$]+|[{};]', re.S
)
IMPORTS_JUDGEPACK = re.compile(rb"(?:^|[:;])[ \t]*(?:from[ \t]|import[ \t](?:[\w. \t]*+,)*+)[ \t]*judgepack\b", re.M)
DECLARES_ENCODING = re.compile(rb"(?:.*\n)?#.*coding[:=]")
X86_TUNING = re.compile(rb"^[ \t]*#[ \t]*pragma[ \t]+GCC[ \t]+target\b.*(?:avx|sse|bmi|popcnt|fma).*", re.MULTILINE)
"""It only asks for speed, and it is an error on any other processor."""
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


def gather(
    source: ProgramSource, main: str | None, language_name: str | None, table: Mapping[str, Language]
) -> Sources:
    files = _read(source)
    if language_name is None and main is None and files.keys() & {"build", "run"}:
        files |= {name: _startable(files[name]) for name in files.keys() & {"build", "run"}}
        return Sources(source.name if isinstance(source, Path) else "run", SCRIPTS, files, (), "run")
    known = {file: found for file in files if (found := language_of(file, table.values()))}
    roots = _unused(list(known), files)
    main = main or _entry(roots or list(known) or list(files))
    name = source.name if isinstance(source, Path) else PurePosixPath(main).name
    language = _language(name, language_name, known.get(main), files.get(main), table)
    if language.name == "pypy" and not language_name and any(map(IMPORTS_JUDGEPACK.search, scripts_in(files))):
        language = table["python"]  # No other interpreter has it installed.
    units = list(dict.fromkeys([main, *sorted(file for file in roots if known[file] is known.get(main))]))
    if language.utf8_only and not DECLARES_ENCODING.match(files[main]):
        files |= {file: files[file].decode("utf-8-sig", "replace").encode() for file in (main, *known)}
    if language.name in ("c", "cpp") and os.uname().machine != "x86_64":
        files = {file: X86_TUNING.sub(b"", text) for file, text in files.items()}
    renamed = {unit: _compilable_name(unit, files[unit], language) for unit in units}
    if len({renamed.get(file, file) for file in files}) == len(files):
        files = {renamed.get(file, file): text for file, text in files.items()}
        units = list(renamed.values())
    return Sources(name, language, files, tuple(units), units[0])


def _language(
    name: str, asked: str | None, by_extension: Language | None, text: bytes | None, table: Mapping[str, Language]
) -> Language:
    if asked is not None and asked not in table:
        raise SpecError(f"unknown language `{asked}`", hint=nearest(asked, table))
    language = table[asked] if asked else by_extension
    if language is None or text is None:
        extensions = " ".join(extension for known in table.values() for extension in known.extensions[:1])
        hint = f"the known extensions are {extensions}; `languages` in contest.yaml adds more"
        raise UnknownLanguage(f"cannot tell the language of {name or 'a program with no files'}", hint=hint)
    if not asked and language.name == "python" and re.match(rb"#!.*\bpypy", text):
        return table["pypy"]
    return language


def scripts_in(files: Mapping[str, bytes]) -> list[bytes]:
    """The texts of a program's Python files."""
    return [text.removeprefix(BOM_UTF8) for name, text in files.items() if name.endswith(endings("python", "pypy"))]


def main_class(sources: Sources, products: Mapping[str, Path]) -> str | None:
    """The class to start, found in what the compiler wrote, so that it may have any name and package."""
    import zipfile

    classes = {name: path.read_bytes() for name, path in products.items() if name.endswith(".class")}
    if "program.jar" in products:
        with zipfile.ZipFile(products["program.jar"]) as jar:
            own = [name for name in jar.namelist() if name.endswith(".class") and not name.startswith("kotlin/")]
            classes |= {name: jar.read(name) for name in own}
    startable = [name.removesuffix(".class") for name, code in classes.items() if all(m in code for m in MAIN_METHOD)]
    stem = PurePosixPath(sources.main).stem.lower()

    def rank(name: str) -> tuple[bool, bool, bool, str]:
        short = PurePosixPath(name).name.lower()
        return short not in (stem, stem + "kt"), short != "main", "$" in short, name

    return min(startable, key=rank).replace("/", ".") if startable else None


def _read(source: ProgramSource) -> dict[str, bytes]:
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


def _startable(script: bytes) -> bytes:
    """The kernel wants `#!` in the first two bytes, and takes a carriage return as part of the interpreter's name."""
    if b"\0" in script:
        return script
    script = script.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")
    return script if script.startswith(b"#!") else b"#!/bin/sh\n" + script


def _unused(names: list[str], files: Mapping[str, bytes]) -> list[str]:
    """The sources that no other file includes or imports."""
    if len(files) == 1:
        return names
    used = {
        (user, word.decode(errors="replace"))
        for user, text in files.items()
        for suffix, pattern in USES.items()
        if user.endswith(suffix)
        for found in pattern.findall(text)
        for word in found.replace(b",", b" ").split()
    }
    paths = {name: PurePosixPath(name) for name in names}
    return [
        name
        for name, path in paths.items()
        if not any(user != name and word in (path.name, path.stem) for user, word in used)
    ]


def _entry(names: list[str]) -> str:
    return next(
        (name for name in names if PurePosixPath(name).stem.lower().strip("_") == "main"), next(iter(names), "")
    )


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
