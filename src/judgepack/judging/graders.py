"""Joins a solution to the grader, so that neither its compilation nor its run has the grader's source at hand."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from judgepack.diagnostics import Undecided
from judgepack.engine.compiler import BINARY
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError, Program
from judgepack.engine.sources import ProgramSource, Sources, gather
from judgepack.engine.store import digest_of
from judgepack.finished import Blob
from judgepack.workspace.graders import LANGUAGE_TITLES, Grader, grader_language
from judgepack.workspace.model import Problem

_SOLUTION_FOLDER = "judgepack-solution/"
_JAVAC_MESSAGE = re.compile(r"\S+\.java:\d+: |error: ")
_JAVAC_DETAIL = re.compile(
    r" +(?:symbol|location|required|found|reason): |\d+ (?:error|warning)s?$|the compiler |no class "
)


@dataclass(frozen=True)
class Linker:
    engine: Engine
    problem: Problem
    grader: Grader
    stranger: bool
    sanitize: bool = False
    flags: Sequence[str] = ()

    def compile(self, source: ProgramSource, main: str | None = None, grader_in: str = "") -> Program:
        """`grader_in` picks the grader of another language than the source's, such as C's for C compiled as C++."""
        solution = gather(source, main, None, self.engine.languages)
        language = grader_in or grader_language(solution.main)
        if language not in self.grader.languages:
            titles = ", ".join(LANGUAGE_TITLES[name] for name in self.grader.languages)
            raise CompileError(solution.name, f"this problem has a grader only for {titles}")
        join = {"python": self._imported, "java": self._compiled_together}.get(language, self._linked)
        return replace(join(solution, self.grader.files(language)), name=solution.name)

    def _linked(self, solution: Sources, grader: Mapping[str, Path]) -> Program:
        """The solution's compiler gets the grader as object files, so no `#include` can make it quote the source."""
        language, main = solution.language.name, next(iter(grader))
        others = gather(grader, main, None, self.engine.languages).units[1:]
        units = [main, *(name for name in grader if name in others)]
        objects = {}
        for number, name in enumerate(units):
            files = {other: path for other, path in grader.items() if other == name or other not in units}
            with self._blaming(grader[name]):
                compiled = self._build(files, name, language, self.problem.imported, "-c")
            objects[f"judgepack-grader-{number}.o"] = compiled.files[BINARY].path
        home = PurePosixPath(solution.main).parent
        headers = {str(home / name): path for name, path in self.grader.headers.items()}
        link = (f"-Wl,{name}" for name in objects)
        return self._build({**solution.files, **headers, **objects}, solution.main, language, self.stranger, *link)

    def _imported(self, solution: Sources, grader: Mapping[str, Path]) -> Program:
        language, main = solution.language.name, next(iter(grader))
        module = self.grader.solution_name("python")
        own = {module if name == solution.main else name: text for name, text in solution.files.items()}
        program = self._build(own, module, language, self.stranger)
        files: dict[str, Blob] = {name: blob for name, blob in program.files.items() if name not in grader}
        if bytecode := files.pop(f"{module}.pyc", None):  # It was compiled from text that was made fit to read.
            del files[module]
            files[f"{module}c"] = bytecode
        for name, path in grader.items():
            with self._blaming(path):
                files |= self._bytecode(name, path, language, is_main=name == main)
        return replace(program, key=digest_of([program.key, main, files]), files=files, main=main)

    def _bytecode(self, name: str, path: Path, language: str, is_main: bool) -> dict[str, Blob]:
        """The source itself where the workspace's Python has no step that compiles."""
        if not name.endswith(".py"):
            return {name: self.engine.store.put_file(path)}
        made = self._build({name: path}, name, language, self.problem.imported).files
        if f"{name}.pyc" not in made:
            return dict(made)
        return {f"{name}.pyc" if is_main else f"{name}c": made[f"{name}.pyc"]}

    def _compiled_together(self, solution: Sources, grader: Mapping[str, Path]) -> Program:
        """Java's classes need each other to compile. The source is then dropped from the log and the program."""
        # In a folder of their own, since a contestant's file may have the name of one of the grader's.
        own = {f"{_SOLUTION_FOLDER}{name}": text for name, text in solution.files.items()}
        try:
            program = self._build({**grader, **own}, next(iter(grader)), solution.language.name, self.stranger)
        except CompileError as error:
            raise CompileError(solution.name, _quoting_only_solution(error.log)) from None
        classes = {name: blob for name, blob in program.files.items() if not name.endswith(".java")}
        return replace(program, key=digest_of([program.key, "classes"]), files=classes)

    def _build(
        self, files: Mapping[str, bytes | Path], main: str, language: str, stranger: bool, *flags: str
    ) -> Program:
        return self.engine.compile(
            files, main=main, language=language, stranger=stranger, sanitize=self.sanitize, flags=(*self.flags, *flags)
        )

    @contextmanager
    def _blaming(self, file: Path) -> Iterator[None]:
        """A grader that does not compile is no verdict on a solution. Unusual flags may be at fault instead."""
        try:
            yield
        except CompileError as error:
            if self.flags or self.sanitize:
                raise
            raise Undecided(f"the grader does not compile:\n{error.log}", self.problem.workspace.place(file)) from None


def _quoting_only_solution(log: str) -> str:
    """javac quotes the faulty line under each message. Of a message about the grader, only its own words are kept."""
    kept, about_solution = [], False
    for line in log.splitlines():
        if _JAVAC_MESSAGE.match(line):
            about_solution = line.startswith(_SOLUTION_FOLDER)
        if about_solution or _JAVAC_MESSAGE.match(line) or _JAVAC_DETAIL.match(line):
            kept.append(line.removeprefix(_SOLUTION_FOLDER))
    return "\n".join(kept)
