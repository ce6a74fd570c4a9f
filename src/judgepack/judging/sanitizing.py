"""Solutions compiled to show what an ordinary run hides: undefined behaviour, and reliance on unset memory."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from judgepack.diagnostics import Place, excerpt
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError, Program
from judgepack.engine.store import digest_of
from judgepack.finished import Verdict
from judgepack.judging.judge import Judge
from judgepack.judging.runs import Attempt
from judgepack.programming_languages import Language, NotInstalled
from judgepack.workspace.model import Solution
from judgepack.workspace.sources import program_files

_FILL_STACK = "-ftrivial-auto-var-init=pattern"
"""From GCC 12 and Clang 8 on."""
_OTHER_MEMORY = {"MALLOC_PERTURB_": "165", "MallocPreScribble": "1", "PYTHONHASHSEED": "1"}
"""Fills new blocks under glibc and under macOS, and puts Python's sets in another order."""
_UNSET_READS = ("-Werror=uninitialized", "-Werror=maybe-uninitialized")
_FINDING = re.compile(r"runtime error: .*|Assertion [`'].*' failed|(?<=ERROR: )AddressSanitizer: [\w-]+")
_LOCATION = re.compile(r"([^/\s][^/:\n]*):(\d+)")


@dataclass(frozen=True)
class Recheck:
    """A right solution that starts with other contents in fresh memory, and is sanitized if `program` says so."""

    solution: Solution
    program: Program
    sources: Mapping[str, str]
    """The path that messages give for each of its files, by the file's name."""
    place: Place

    def finding(self, attempt: Attempt) -> tuple[str, Place] | None:
        return sanitizer_finding(self.program, attempt, self.sources, self.place)

    def unset_read(self, judge: Judge) -> Place | None:
        """A line at which the compiler thinks that a variable is read before it is set."""
        if self.program.language.sanitizer_flags:
            try:
                judge.compile(self.solution.path, flags=_UNSET_READS)
            except CompileError as error:
                errors = [line for line in error.log.splitlines() if "uninitialized]" in line]
                return _own_line("\n".join(errors), self.sources)
        return None


def sanitizer_finding(
    program: Program, attempt: Attempt, sources: Mapping[str, str], place: Place
) -> tuple[str, Place] | None:
    """What the sanitizers report about a run, and the first line of `sources` that they name, or else `place`."""
    report = attempt.stderr.decode(errors="replace")
    found = _FINDING.search(report)
    if not (program.sanitized and attempt.result.verdict == Verdict.RTE and found):
        return None
    return excerpt(found[0], 200), _own_line(report, sources) or place


def _own_line(text: str, sources: Mapping[str, str]) -> Place | None:
    for before, line in _LOCATION.findall(text):
        for name, shown in sources.items():
            if before == name or before.endswith(f" {name}"):
                return Place(shown, int(line))
    return None


def rechecks(judge: Judge, solution: Solution) -> Iterator[Recheck]:
    """The sanitized one if this machine can make it, then the plain one. Each is compiled when it is asked for."""
    engine, workspace = judge.engine, judge.problem.workspace
    ordinary = judge.compile(solution.path)
    files = program_files(solution.path, workspace)
    sources = {path.name: workspace.show(path) for path in judge.problem.grader.paths} if judge.problem.grader else {}
    sources |= {PurePosixPath(name).name: workspace.show(path) for name, path in files.items()}

    def recheck(program: Program) -> Recheck:
        program = replace(program, key=digest_of([program.key, _OTHER_MEMORY]), env={**program.env, **_OTHER_MEMORY})
        return Recheck(solution, program, sources, workspace.place(solution.path))

    if not ordinary.language.sanitizer_flags:
        yield recheck(ordinary)
        return
    for sanitize in (True, False):
        flags = _working_flags(engine, ordinary.language, sanitize)
        # A program that compiles as usual may still not link with the sanitizers, as with gigabytes of arrays.
        with suppress(CompileError):
            if flags is not None:
                yield recheck(judge.compile(solution.path, sanitize=sanitize, flags=flags))


def _working_flags(engine: Engine, language: Language, sanitize: bool) -> list[str] | None:
    """None where not even an empty program compiles and runs so."""
    empty = {f"empty{language.extensions[0]}": b"int main(void) { return 0; }\n"}
    for flags in ([_FILL_STACK], []):
        with suppress(CompileError, NotInstalled):
            if engine.run(engine.compile(empty, language=language.name, flags=flags, sanitize=sanitize)).ok:
                return flags
    return None
