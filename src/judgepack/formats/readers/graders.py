"""A package's grader: the files that are compiled with every solution."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from judgepack.diagnostics import excerpt
from judgepack.formats.draft import listed
from judgepack.formats.graders import END_OF_ALIAS, MARK
from judgepack.formats.names import plain_name
from judgepack.formats.readers.foreign import returning
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.tree import File
from judgepack.programming_languages import HEADERS
from judgepack.workspace.graders import C_FAMILY, LANGUAGE_TITLES, grader_language

_MAIN = re.compile(rb"\b(?:int|void|signed|int32_t)\s+main\s*\(")
_IN_THE_HEADER = b"// The whole grader is in the header that solutions include.\n"
_ON_STANDARD_STREAMS = b"""
#undef main
#undef int
/* CMS gives the stub above the names of two pipes. Here they are the standard streams. */
int main(void) {
    static char name[] = "stub", from[] = "/dev/fd/0", to[] = "/dev/fd/1";
    char *arguments[] = {name, from, to, 0};
    return ((int (*)(int, char **))stub_main)(3, arguments);
}
"""


def taken(files: Iterable[File]) -> dict[str, bytes]:
    return {file.name: file.take() for file in files}


def is_added(text: bytes) -> bool:
    """Whether an export from here wrote this, or its start."""
    return MARK.encode() in text[:100]


def has_main(text: bytes) -> bool:
    return _MAIN.search(text) is not None


def use_grader(package: Package, files: Mapping[str, bytes]) -> None:
    """Of each language's sources, the first must be the one that starts, unless it has `main`."""
    own = {name: _without_alias(text) for name, text in files.items() if not _is_starter(name, text)}
    usable = {name: text for name, text in own.items() if _is_header(name) or grader_language(name) in LANGUAGE_TITLES}
    if all(map(_is_header, usable)) and any(map(has_main, usable.values())):
        usable["grader_in_header.cpp"] = _IN_THE_HEADER
    if odd := [excerpt(name) for name in usable if plain_name(name) != name]:
        package.undecide(f"the grader has {listed(odd)}, and here its files have plain names; set `grader`")
    elif all(map(_is_header, usable)):
        package.undecide("solutions need a grader, and the package has none in C, C++, Java or Python; set `grader`")
    else:
        package.files |= {f"graders/{name}": text for name, text in usable.items()}
        package.keys["grader"] = [f"graders/{name}" for name in usable]
        if others := [excerpt(name) for name in own if name not in usable]:
            package.warn(f"a grader here is in C, C++, Java or Python, so this is not carried over: {listed(others)}")


def on_standard_streams(package: Package, stubs: Mapping[str, bytes]) -> dict[str, bytes]:
    """For stubs that get their pipes as arguments."""
    if lost := [name for name in stubs if grader_language(name) in ("java", "python")]:
        package.undecide(f"{listed(lost)} talks through named pipes; make it use the standard streams, in `grader`")
    return {
        name: b"#define main stub_main\n" + returning(text) + _ON_STANDARD_STREAMS
        if grader_language(name) in C_FAMILY
        else text
        for name, text in stubs.items()
        if name not in lost
    }


def _is_header(name: str) -> bool:
    return PurePosixPath(name).suffix in HEADERS


def _is_starter(name: str, text: bytes) -> bool:
    return is_added(text) and name.partition(".")[0] in ("Main", "main", "__main__")


def _without_alias(text: bytes) -> bytes:
    return text.partition(END_OF_ALIAS.encode())[2] or text if is_added(text) else text
