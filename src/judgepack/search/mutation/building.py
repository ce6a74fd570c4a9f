"""Compiling a solution, with probes at its sites, into a program that serves runs."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from judgepack.engine.model import CompileError, Program
from judgepack.judging.judge import Judge
from judgepack.judging.programs import compile_solution
from judgepack.search.mutation import cpp, java, python
from judgepack.search.mutation.probing import probed
from judgepack.search.mutation.server import Server
from judgepack.search.mutation.sites import VARIANTS, Edit, Finder, Probe, Site, Wrapping, edited
from judgepack.workspace.sources import program_bytes

_RUNTIME = Path(__file__).parent / "runtime"
_ALL_HEADERS = b"#include <bits/stdc++.h>\n"
_MOST_FAILURES = 6
"""A compiler's log shows only its first errors. A kind of probe that is blamed so often is left out altogether."""
_FINDERS: Mapping[str, type[Finder]] = {
    "c": cpp.CppFinder,
    "cpp": cpp.CppFinder,
    "python": python.PythonFinder,
    "pypy": python.PythonFinder,
    "java": java.JavaFinder,
}


@dataclass(frozen=True)
class Served:
    server: Server
    live: set[int]
    """The sites whose probes compile."""


class SolutionSource:
    """A solution's text, from which copies of it are compiled. They are as confined as the solution itself."""

    def __init__(self, judge: Judge, path: Path, program: Program) -> None:
        self._judge, self._problem, self._program = judge, judge.problem, program
        self._stranger = program.stranger or judge.problem.imported
        is_own = path.resolve().is_relative_to((judge.problem.workspace.root / "reference").resolve())
        files = program_bytes(path, judge.problem.workspace) if is_own else {path.name: path.read_bytes()}
        (self._name, text), *others = files.items()
        self._others = dict(others)
        self.text = text.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")

    @classmethod
    def of(cls, judge: Judge, path: Path, program: Program) -> SolutionSource | None:
        """None where no copy can be made."""
        if program.language.name not in _FINDERS or path.is_dir() or not judge.problem.kind.runs_alone:
            return None
        return cls(judge, path, program)

    @cached_property
    def finder(self) -> Finder:
        spec, grader = self._problem.spec, self._problem.grader
        languages = grader.languages if grader else ()
        callers = [*self._others.values(), *(text for each in languages for text in self._grader_files(each).values())]
        return _FINDERS[self._program.language.name](self.text, bool(spec and spec.cases), b"\n".join(callers))

    def served(self, sites: Sequence[Site]) -> Served | None:
        """With no sites, a plain copy. None if it does not compile."""
        built: tuple[Program, set[int]] | None
        if isinstance(self.finder, python.PythonFinder):
            built = self._python(sites), set(range(len(sites)))
        else:
            built = self._java(sites) if isinstance(self.finder, java.JavaFinder) else self._cpp(sites)
        return Served(Server(self._judge.engine, self._problem, built[0], len(sites)), built[1]) if built else None

    def compiled_with(self, edits: Sequence[Edit]) -> Program:
        """A mutant of C or C++ as a program of its own. Raises CompileError."""
        return self._compile({self._name: edited(self.text, edits)}, self._name, self._native_flags)

    def _compile(self, own: Mapping[str, bytes], main: str, flags: Sequence[str] = ()) -> Program:
        engine, files = self._judge.engine, {**own, **self._others}
        if not isinstance(self.finder, cpp.CppFinder):
            # The server of a Python solution needs CPython, whichever language has the ending `.py`.
            language = "python" if isinstance(self.finder, python.PythonFinder) else None
            return engine.compile(files, main=main, language=language, stranger=self._stranger)
        grader_in = self._program.language.name
        return compile_solution(
            engine, self._problem, files, stranger=self._stranger, main=main, flags=flags, grader_in=grader_in
        )

    @cached_property
    def _native_flags(self) -> list[str]:
        """A static program starts and forks in about half the time, but not every system can link one."""
        try:
            self._judge.engine.compile({"empty.cpp": b"int main() {}"}, flags=["-static"])
        except CompileError:
            return ["-w"]
        return ["-w", "-static"]

    def _python(self, sites: Sequence[Site]) -> Program:
        pieces = probed(self.text, dict(enumerate(sites)), python.wrapping)
        settings: dict[str, object] = {
            "input": self._problem.input_file or "input",
            "output": self._problem.output_file or "output",
            "sites": len(sites),
            "source": self.text.decode("latin-1"),
            "probed": b"".join(text for text, _ in pieces).decode("latin-1"),
            "imports": sorted({name.decode() for name in re.findall(rb"(?m)^(?:import|from) (\w+)", self.text)}),
            "mutants": {
                number * VARIANTS + variant: (
                    site.start,
                    site.end,
                    text.decode("latin-1"),
                    python.lapse(site, variant, self.text).decode("latin-1"),
                )
                for number, site in enumerate(sites)
                for variant, text in site.variants.items()
            },
        }
        grading = self._grader_files("python")
        if self._problem.grader:
            module = Path(self._problem.grader.solution_name("python")).stem
            helpers = [Path(name).stem for name in grading]
            settings["grader"] = {"main": next(iter(grading)), "module": module, "helpers": helpers}
            settings["imports"] = []
        own = {"_serve.py": (_RUNTIME / "serve.py").read_bytes(), "settings.json": json.dumps(settings).encode()}
        return self._compile(own | grading, "_serve.py")

    def _grader_files(self, language: str) -> dict[str, bytes]:
        grader = self._problem.grader
        return {name: path.read_bytes() for name, path in grader.files(language).items()} if grader else {}

    def _cpp(self, sites: Sequence[Site]) -> tuple[Program, set[int]] | None:
        main, problem = Path(self._name).with_name("_probed.cpp").as_posix(), self._problem
        # The engine precompiles this header where it comes first in every unit.
        first = _ALL_HEADERS if b"bits/stdc++.h" in self.text else b""
        settings = {
            "SITES": len(sites),
            "INPUT_FILE": json.dumps(problem.input_file or "input"),
            "OUTPUT_FILE": json.dumps(problem.output_file or "output"),
            "OUTPUT_IS_NAMED": int(bool(problem.output_file)),
        }
        defined = "".join(f"#define {key} {value}\n" for key, value in settings.items()).encode()
        server = first + (_RUNTIME / "server.cpp").read_bytes().replace(b'#include "settings.h"', defined)

        def compile_text(text: bytes) -> Program:
            return self._compile({main: text, "_server.cpp": server}, main, self._native_flags)

        start = first + (_RUNTIME / "probes.hpp").read_bytes()
        return self._with_fitting_probes(sites, cpp.wrapping, start, "_probed.cpp", compile_text)

    def _java(self, sites: Sequence[Site]) -> tuple[Program, set[int]] | None:
        problem, grading = self._problem, self._grader_files("java")
        if any(java.uses_raw_streams(text) for text in (self.text, *grading.values())):
            return None  # It would read its server's requests.
        name = problem.grader.solution_name("java") if problem.grader else self._name
        names = {"MAIN": self._program.main, "INPUT_FILE": problem.input_file, "OUTPUT_FILE": problem.output_file}
        fields = "".join(f"String {key} = {json.dumps(value or None)}; " for key, value in names.items())
        runtime = {name: (_RUNTIME / name).read_bytes() for name in ("JpServer.java", "JpLoader.java", "Jp.java")}
        runtime["JpSettings.java"] = f"interface JpSettings {{ int SITES = {len(sites)}; {fields}}}".encode()

        def compile_text(text: bytes) -> Program:
            own = {key: java.for_server(code) for key, code in {name: text, **grading}.items()}
            return self._compile(runtime | own, "JpServer.java")

        return self._with_fitting_probes(sites, java.wrapping, b"", Path(name).name, compile_text)

    def _with_fitting_probes(
        self,
        sites: Sequence[Site],
        wrapping: Callable[[int, Site, bytes], Wrapping],
        start: bytes,
        file_name: str,
        compile_text: Callable[[bytes], Program],
    ) -> tuple[Program, set[int]] | None:
        """The program and its sites: those whose probes do not compile are left out."""
        kept = dict(enumerate(sites))
        failures: Counter[Probe] = Counter()
        while True:
            # Each piece starts a line, so that the line of an error names the site to blame.
            pieces = [(start, None), *probed(self.text, kept, wrapping)]
            owners = [owner for text, owner in pieces for _ in range(text.count(b"\n") + 1)]
            try:
                return compile_text(b"\n".join(text for text, _ in pieces)), set(kept)
            except CompileError as error:
                blamed = _blamed(error.log, file_name, owners) & kept.keys() or _boldest(kept)
            failures.update({kept[number].probe for number in blamed})
            blamed |= {number for number, site in kept.items() if failures[site.probe] >= _MOST_FAILURES}
            if not (kept := {number: site for number, site in kept.items() if number not in blamed}):
                return None


def _blamed(log: str, file_name: str, owners: Sequence[int | None]) -> set[int]:
    """The sites that own the lines of the errors, and those whose probes the compiler underlines."""
    lines = re.findall(rf"{re.escape(file_name)}:(\d+):(?:\d+:)? +(?:error|required from here|note: in expansion)", log)
    underlined = re.findall(r"\| .?jp_\w+(?:<\d>)?\((\d+),", log)
    found = (owners[int(line) - 1] for line in lines if int(line) <= len(owners))
    return {owner for owner in found if owner is not None} | set(map(int, underlined))


def _boldest(sites: Mapping[int, Site]) -> set[int]:
    """The kinds of probe likeliest to be at fault when the compiler's message does not say."""
    for probes in (("value", "choice", "store"), ("loop",), ("compare",), ("statement",), ("condition",)):
        if numbers := {number for number, site in sites.items() if site.probe in probes}:
            return numbers
    return set()
