"""A grader: the jury's files that are compiled with every solution, and their counterparts in attachments/."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judgepack.diagnostics import Place, SpecError
from judgepack.programming_languages import HEADERS, language_name
from judgepack.workspace.model import Workspace
from judgepack.workspace.sources import imported_names, included_names, program_files

LANGUAGE_TITLES = {"c": "C", "cpp": "C++", "java": "Java", "python": "Python"}
"""The languages that a grader can be written for."""
C_FAMILY = ("c", "cpp")

_COMMENT = re.compile(rb"//[^\n]*|/\*.*?\*/", re.DOTALL)
_MAIN = re.compile(rb"\b(?:int|void|signed|int32_t)\s+main\s*\(")


@dataclass(frozen=True)
class Grader:
    sources: Mapping[str, Mapping[str, Path]]
    """For each language, its files by name with all that they include or import; the one that starts comes first."""
    headers: Mapping[str, Path]
    """Those that a solution in C or C++ may include."""
    solution_names: Mapping[str, str]
    stubs: Mapping[str, Path]
    """By language: the attachment that contestants fill in."""
    samples: Mapping[str, Path]
    """By language: the attachment that stands in for the grader on contestants' machines."""

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(self.sources)

    @property
    def paths(self) -> set[Path]:
        return {path for language in self.sources for path in self.files(language).values()}

    def files(self, language: str) -> dict[str, Path]:
        return {**self.sources[language], **(self.headers if language in C_FAMILY else {})}

    def solution_name(self, language: str) -> str:
        """The name of the file that a solution stands in for."""
        return self.solution_names[language]

    def for_contestants(self, attachments: Mapping[str, Path], workspace: Workspace) -> Grader:
        """The sample graders, with nothing but what contestants get."""
        by_name = {path.name: path for path in attachments.values()}
        sources = {}
        for language, sample in self.samples.items():
            helpers = [by_name[name] for name in list(self.sources[language])[1:] if name in by_name]
            found = _with_what_they_use([sample, *helpers], workspace)
            sources[language] = {
                name: path
                for name, path in found.items()
                if path in attachments.values() and path != self.stubs.get(language)
            }
        return replace(self, sources=sources, headers=self.handed_out_headers(attachments))

    def handed_out_headers(self, attachments: Mapping[str, Path]) -> dict[str, Path]:
        """Where attachments/ has its own version of a header, contestants never see the jury's."""
        by_name = {path.name: path for path in attachments.values()}
        return {name: by_name.get(name, path) for name, path in self.headers.items()}


def grader_language(file_name: str) -> str:
    """That of the grader for a solution with this name."""
    language = language_name(file_name)
    return "python" if language == "pypy" else language


def read_grader(
    listed: Sequence[Path], attachments: Sequence[Path], solutions: Iterable[Path], workspace: Workspace, place: Place
) -> Grader:
    _refuse_unusable(listed, place)
    unlisted = [path for path in attachments if path.name not in {each.name for each in listed}]
    sources, names, stubs, samples = {}, {}, {}, {}
    for language in LANGUAGE_TITLES:
        own = sorted(_written_in(language, listed), key=lambda path: not _has_main(path))
        if not own:
            continue
        others = _written_in(language, unlisted)
        if stub := next((path for path in others if _is_stub(path, own[0])), None):
            stubs[language] = stub
        namesakes = [path for path in attachments if path.name == own[0].name]
        if public := namesakes or [path for path in others if "grader" in path.stem.lower()]:
            samples[language] = public[0]
        # A file of the stub's name beside the grader would be run in place of every solution.
        used = _with_what_they_use(own, workspace)
        sources[language] = {name: path for name, path in used.items() if not (stub and name == stub.name)}
        names[language] = stub.name if stub else _name_without_stub(language, sources[language], workspace)
    headers = _public_headers(listed, [*stubs.values(), *solutions])
    for path in (*listed, *(path for files in sources.values() for path in files.values())):
        if path.suffix in HEADERS and path in attachments:
            headers[path.name] = path
    return Grader(sources, headers, names, stubs, samples)


def _refuse_unusable(listed: Sequence[Path], place: Place) -> None:
    names = [path.name for path in listed]
    for path in listed:
        if path.is_dir() or not (path.suffix in HEADERS or grader_language(path.name) in LANGUAGE_TITLES):
            raise SpecError(f"`{path.name}` is not a header or a source in C, C++, Java or Python", place)
        if names.count(path.name) > 1:
            raise SpecError(f"two of the grader's files are named `{path.name}`", place)
    if all(path.suffix in HEADERS for path in listed):
        raise SpecError("the grader has no source that calls the solution", place, "such as `[grader.cpp, sum.h]`")


def _written_in(language: str, paths: Iterable[Path]) -> list[Path]:
    return [path for path in paths if grader_language(path.name) == language]


def _has_main(source: Path) -> bool:
    return _MAIN.search(_COMMENT.sub(b" ", source.read_bytes())) is not None


def _is_stub(attachment: Path, grader: Path) -> bool:
    if grader_language(grader.name) == "python":
        return attachment.stem in imported_names(grader)
    return not _has_main(attachment)


def _with_what_they_use(sources: Sequence[Path], workspace: Workspace) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for source in sources:
        used = program_files(source, workspace)
        if source.name not in used:
            hint = "keep what it includes beside it, since judges put a grader's files in one folder"
            raise SpecError("this includes a file from a folder above its own", workspace.place(source), hint)
        files |= used
    return files


def _name_without_stub(language: str, files: Mapping[str, Path], workspace: Workspace) -> str:
    main = next(iter(files.values()))
    if language != "python":
        return f"solution{main.suffix}"
    known = {*sys.stdlib_module_names, "numpy", *(Path(name).parts[0].removesuffix(".py") for name in files)}
    unknown = set(imported_names(main)) - known
    if len(unknown) != 1:
        hint = "put a stub in attachments/, named like the module that this imports"
        raise SpecError("cannot tell which of its imports is the solution", workspace.place(main), hint)
    return f"{unknown.pop()}.py"


def _public_headers(listed: Sequence[Path], users: Iterable[Path]) -> dict[str, Path]:
    """Those that stubs and solutions include, so that one which only the grader needs stays secret."""
    headers = {path.name: path for path in listed if path.suffix in HEADERS}
    readers = [file for path in users for file in (path.rglob("*") if path.is_dir() else [path]) if file.is_file()]
    if not readers:
        return headers
    for reader in readers:  # Grows as it is read.
        readers += [
            headers[name] for name in included_names(reader) if name in headers and headers[name] not in readers
        ]
    return {name: path for name, path in headers.items() if path in readers}
