"""Every check that a build makes of the solutions, the checker and the time limit."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from operator import call
from pathlib import Path

from judgepack.diagnostics import Diagnostic, JudgepackError, Level, Place, SpecError
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError
from judgepack.finished import Judged, Test, Verdict
from judgepack.judging import probes
from judgepack.judging.expectations import unmet
from judgepack.judging.judge import Judge
from judgepack.judging.sanitizing import sanitizer_findings
from judgepack.judging.scoring import members
from judgepack.judging.suite import judge_suite
from judgepack.judging.timing import advice
from judgepack.progress import Progress, counting
from judgepack.workspace.model import Folder, Problem, Solution

_SLOW_FOLDERS = (Folder.BRUTE_FORCE, Folder.TIME_LIMIT_EXCEEDED, Folder.PARTIALLY_ACCEPTED)

Findings = tuple[list[Judged], list[Diagnostic]]


def compile_solutions(engine: Engine, problem: Problem) -> None:
    """Compile ahead, while the tests are still being made. Whatever fails is reported when it is needed."""

    def attempt(compile_one: Callable[[], object]) -> None:
        with suppress(JudgepackError):
            compile_one()

    with suppress(JudgepackError):
        judge = Judge(engine, problem)
        jobs: list[Callable[[], object]] = [judge.custom.program] if judge.custom else []
        jobs += [partial(judge.compile, solution.path) for solution in problem.solutions]
        engine.map(attempt, jobs)


def judge_solutions(
    engine: Engine, problem: Problem, tests: Sequence[Test], progress: Progress, sanitize: bool = False
) -> Findings:
    """An error among the diagnostics fails the build. Raises CheckerFault when the checker cannot be trusted."""
    judge = Judge(engine, problem)
    # The slow ones run their tests one at a time, so they start first and the rest fill the other cores.
    solutions = sorted(problem.solutions, key=lambda solution: solution.folder not in _SLOW_FOLDERS)
    jobs: list[Callable[[], Findings]] = [partial(_judge_solution, judge, tests, solution) for solution in solutions]
    jobs.append(partial(_examine_checker, judge, tests))
    found: list[Findings] = engine.map(counting(call, progress, f"{problem.id}: solutions", len(jobs)), jobs)
    by_name = {one.name: one for judged, _ in found for one in judged}
    judged = [by_name[solution.name] for solution in problem.solutions if solution.name in by_name]
    diagnostics = [*_empty_subtasks(problem, tests), *(said for _, findings in found for said in findings)]
    if unjudged := [solution.name for solution in problem.solutions if solution.name not in by_name]:
        message = f"not judged, because the language is unknown or not installed: {', '.join(unjudged)}"
        diagnostics.append(Diagnostic("warning", message, hint="`languages` in contest.yaml adds a language"))
    diagnostics += _differing_outputs(judge, tests, judged)
    if sanitize:
        diagnostics += sanitizer_findings(judge, tests)
    return judged, [*diagnostics, *advice(problem, judged)]


def judge_files(
    engine: Engine, problem: Problem, tests: Sequence[Test], paths: Sequence[Path], progress: Progress
) -> list[Judged]:
    """Any programs, with no expectation. Only those under reference/ are trusted."""
    judge = Judge(engine, problem)

    def judged(path: Path) -> Judged:
        try:
            program = judge.compile(path.absolute(), is_strangers(problem, path))
        except CompileError as error:
            return _not_compiled(problem, str(path), None, error)
        return judge_suite(judge, program, tests, str(path), None)

    return engine.map(counting(judged, progress, f"{problem.id}: solutions", len(paths)), paths)


def find_solution(problem: Problem, path: Path) -> Path:
    """A path as typed; failing that, a name as a build shows it, such as `accepted/fast.cpp`."""
    if path.exists():
        return path
    if (own := problem.workspace.root / "reference" / problem.id / path).exists():
        return Path(os.path.relpath(own))
    raise SpecError("no such file", Place(str(path)))


def is_strangers(problem: Problem, path: Path) -> bool:
    return not path.resolve().is_relative_to((problem.workspace.root / "reference").resolve())


def _judge_solution(judge: Judge, tests: Sequence[Test], solution: Solution) -> Findings:
    problem = judge.problem
    place = Place(problem.workspace.show(solution.path))
    try:
        program = judge.compile_if_possible(solution)
    except CompileError as error:
        level: Level = "warning" if problem.imported else "error"
        said = Diagnostic(level, f"it does not compile:\n{error.log}", place)
        return [_not_compiled(problem, solution.name, solution, error)], [said]
    if program is None:
        return [], []
    judged = judge_suite(judge, program, tests, solution.name, solution)
    diagnostics = unmet(problem, tests, solution, judged)
    if (
        solution.folder == Folder.ACCEPTED
        and judged.verdict == Verdict.WA
        and not (problem.imported or judge.interactor)
    ):
        reference = judge.reference()
        if reference and reference[0] != solution:
            hint = f"the answers come from {reference[0].name}, so the fault may be there"
            diagnostics = [replace(said, hint=said.hint or hint) for said in diagnostics]
    judged = replace(judged, as_expected=all(said.level != "error" for said in diagnostics))
    if solution.folder == Folder.BRUTE_FORCE and judged.as_expected:
        agreed = sum(result.verdict == Verdict.AC for result in judged.results.values())
        judged = replace(judged, message=f"agrees on the {agreed} tests that it finishes")
    return [judged], diagnostics


def _not_compiled(problem: Problem, name: str, solution: Solution | None, error: CompileError) -> Judged:
    score = Fraction(0) if problem.subtasks else None
    return Judged(name, solution, "", Verdict.CE, None, {}, problem.time_limit, score, {}, solution is None, error.log)


def _examine_checker(judge: Judge, tests: Sequence[Test]) -> Findings:
    checks = (probes.check_answers, probes.run_checker_tests, probes.probe_checker, probes.constant_output)
    return [], [said for check in checks for said in check(judge, tests)]


def _empty_subtasks(problem: Problem, tests: Sequence[Test]) -> Iterator[Diagnostic]:
    for subtask in problem.subtasks:
        if not members(subtask, tests):
            hint = "samples do not count; add a test that satisfies its constraints"
            yield Diagnostic("error", f"subtask `{subtask.name}` has no test", hint=hint)


def _differing_outputs(judge: Judge, tests: Sequence[Test], judged: Sequence[Judged]) -> Iterator[Diagnostic]:
    """Without `reference:`, adding or renaming a solution must not be able to change the answers."""
    problem = judge.problem
    right = [
        one.solution
        for one in judged
        if one.solution and one.solution.folder == Folder.ACCEPTED and one.verdict == Verdict.AC
    ]
    if problem.reference or problem.imported or judge.interactor or len(right) < 2:
        return
    programs = [judge.compile(solution.path) for solution in right]
    for test in tests:
        answers = [judge.answer(program, test.input) for program in programs]
        if other := next((at for at, answer in enumerate(answers) if answer != answers[0]), None):
            message = f"{right[0].name} and {right[other].name} both pass test {test.name}, but print different bytes"
            hint = f"name the one that writes the answers in problem.yaml: `reference: {right[0].name}`"
            yield Diagnostic("error", message, hint=hint)
            return
