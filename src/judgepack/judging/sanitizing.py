"""The accepted C and C++ solutions under AddressSanitizer and UndefinedBehaviorSanitizer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from judgepack.diagnostics import Diagnostic, Place, excerpt
from judgepack.engine.languages import language_of
from judgepack.engine.model import Run
from judgepack.finished import Test
from judgepack.judging.judge import Judge
from judgepack.judging.programs import compile_own
from judgepack.judging.runs import last_words
from judgepack.workspace.model import MIB, Folder, Solution

PATIENCE = 20.0
"""Checked code is several times slower, and takes several times the memory."""

_FINDING = re.compile(rb"runtime error: .*|(?<=ERROR: )AddressSanitizer: [\w-]+|Assertion '.*' failed")


def sanitizer_findings(judge: Judge, tests: Sequence[Test]) -> list[Diagnostic]:
    """The first finding in each solution."""
    accepted = [solution for solution in judge.problem.solutions if solution.folder == Folder.ACCEPTED]
    found = judge.engine.map(lambda solution: _finding(judge, solution, tests), accepted)
    return list(filter(None, found)) or [Diagnostic("note", "there is no accepted C or C++ solution to sanitize")]


def _finding(judge: Judge, solution: Solution, tests: Sequence[Test]) -> Diagnostic | None:
    shown = judge.problem.workspace.show(solution.path)
    language = language_of(solution.path.name, judge.engine.languages.values())
    if not (solution.path.is_dir() or (language and language.sanitizer_flags)):
        return None
    program = compile_own(judge.engine, judge.problem, solution.path, sanitize=True)
    if not program.sanitized:
        return None
    limits = replace(judge.limits(program, PATIENCE), memory=4 * judge.problem.memory_limit + 512 * MIB)

    def run(test: Test) -> None:
        if judge.interactor:
            facts = judge.converse(program, test.input, test.answer or b"", limits).solution
        else:
            facts = judge.execute(program, test.input, limits)[0]
        if not facts.ok:
            raise _Found(test, facts)

    try:
        judge.engine.map(run, tests)
    except _Found as found:
        return _described(shown, solution.path.name, *found.args)
    return Diagnostic("note", f"the sanitizers find nothing on {len(tests)} tests", Place(shown))


class _Found(Exception):
    """Stops the runs at the first test with a finding."""


def _described(shown: str, file_name: str, test: Test, run: Run) -> Diagnostic:
    if run.exceeded:
        return Diagnostic("warning", f"under the sanitizers it {run.ending} on test {test.name}", Place(shown))
    finding = _FINDING.search(run.stderr)
    what = excerpt(finding[0], 200) if finding else f"it {run.ending}: {last_words(run.stderr, 200)}"
    line = re.search(re.escape(file_name.encode()) + rb":(\d+)", run.stderr)
    return Diagnostic(
        "error", f"the sanitizers find, on test {test.name}: {what}", Place(shown, int(line[1]) if line else 0)
    )
