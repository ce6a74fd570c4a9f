"""Every check that a build makes of the solutions, the checker and the time limit."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from operator import call

from judgepack.diagnostics import Diagnostic, JudgepackError, Level, Undecided
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError
from judgepack.finished import Finished, Judged, Test, Verdict
from judgepack.judging import probes
from judgepack.judging.basis import basis
from judgepack.judging.expectations import unmet
from judgepack.judging.judge import Judge
from judgepack.judging.sample_graders import examine_graders
from judgepack.judging.sanitizing import rechecks
from judgepack.judging.scoring import members
from judgepack.judging.suite import judge_suite
from judgepack.judging.timing import advice
from judgepack.judging.trust import Audit, audit
from judgepack.progress import Progress, counting
from judgepack.workspace.model import Folder, Problem, Solution

_SLOW_FOLDERS = (Folder.BRUTE_FORCE, Folder.TIME_LIMIT_EXCEEDED, Folder.PARTIALLY_ACCEPTED)


@dataclass(frozen=True)
class Verdicts:
    judged: list[Judged]
    basis: tuple[str, ...]
    doubts: tuple[str, ...]
    diagnostics: list[Diagnostic]
    """An error among them fails the build."""


def compile_solutions(engine: Engine, problem: Problem) -> None:
    """Compile ahead, while the tests are still being made. Whatever fails is reported when it is needed."""

    def attempt(compile_one: Callable[[], object]) -> None:
        with suppress(JudgepackError):
            compile_one()

    with suppress(JudgepackError):
        judge = Judge(engine, problem)
        accepted = [solution for solution in problem.solutions if solution.folder is Folder.ACCEPTED]
        jobs: list[Callable[[], object]] = [judge.custom.program] if judge.custom else []
        jobs += [partial(judge.compile, solution.path) for solution in problem.solutions]
        jobs += [partial(next, rechecks(judge, solution), None) for solution in accepted]
        engine.map(attempt, jobs)


def judge_solutions(
    engine: Engine, finished: Finished, progress: Progress, require_sanitizers: bool = False, known: Audit | None = None
) -> Verdicts:
    """`finished` has the tests with their answers, and `known` is the reference's audit on them, if one was made.

    Raises CheckerFault when the checker cannot be trusted.
    """
    problem, tests = finished.problem, finished.tests
    judge = Judge(engine, problem)
    # The slow ones run their tests one at a time, so they start first and the rest fill the other cores.
    solutions = sorted(problem.solutions, key=lambda solution: solution.folder not in _SLOW_FOLDERS)
    jobs: list[Callable[[], _Findings]] = [partial(_judge_solution, judge, finished, known, each) for each in solutions]
    jobs.append(lambda: _Findings(probes.examine_checker(judge, tests)))
    jobs.append(lambda: _Findings(examine_graders(judge, tests)))
    found: list[_Findings] = engine.map(counting(call, progress, f"{problem.id}: solutions", len(jobs)), jobs)
    by_name = {each.judged.name: each.judged for each in found if each.judged}
    judged = [by_name[solution.name] for solution in problem.solutions if solution.name in by_name]
    diagnostics = [*_empty_subtasks(problem, tests), *(said for each in found for said in each.diagnostics)]
    if unjudged := [solution.name for solution in problem.solutions if solution.name not in by_name]:
        message = f"not judged, because the language is unknown or not installed: {', '.join(unjudged)}"
        diagnostics.append(Diagnostic("warning", message, hint="`languages` in contest.yaml adds a language"))
    audits = [each.audit for each in found if each.audit]
    if require_sanitizers and (
        bare := [each.solution.name for each in audits if each.sanitized == 0 and not each.fault]
    ):
        hint = "install the compiler's ASan and UBSan libraries, or leave out --sanitize"
        raise Undecided(f"the sanitizers cannot run {', '.join(bare)} on this machine", hint=hint)
    rests_on, doubts = basis(problem, tests, finished.reference, judged, audits)
    return Verdicts(judged, rests_on, doubts, [*diagnostics, *advice(problem, judged)])


@dataclass(frozen=True)
class _Findings:
    diagnostics: list[Diagnostic]
    judged: Judged | None = None
    audit: Audit | None = None


def _judge_solution(judge: Judge, finished: Finished, known: Audit | None, solution: Solution) -> _Findings:
    problem, tests = judge.problem, finished.tests
    level: Level = "warning" if problem.imported else "error"
    try:
        program = judge.compile_if_possible(solution)
    except CompileError as error:
        said = Diagnostic(level, f"it does not compile:\n{error.log}", problem.workspace.place(solution.path))
        return _Findings([said], not_compiled(problem, solution.name, solution, error))
    if program is None:
        return _Findings([])
    judged = judge_suite(judge, program, tests, solution.name, solution)
    diagnostics = unmet(problem, tests, solution, judged)
    audited = None
    if solution.folder is Folder.ACCEPTED:
        reference = finished.reference
        if (
            judged.verdict == Verdict.WA
            and reference
            and reference != solution
            and problem.kind.has_answers
            and not problem.imported
        ):
            hint = f"the answers come from {reference.name}, so the fault may be there"
            diagnostics = [replace(said, hint=said.hint or hint) for said in diagnostics]
        if judged.verdict != Verdict.TLE:  # It would only be slower still.
            is_reference = solution == reference and not problem.imported
            audited = known if known and is_reference else audit(judge, solution, tests, is_reference)
        if audited and audited.fault:
            diagnostics.append(replace(audited.fault, level=level))
    judged = replace(judged, as_expected=all(said.level != "error" for said in diagnostics))
    return _Findings(diagnostics, judged, audited)


def not_compiled(problem: Problem, name: str, solution: Solution | None, error: CompileError) -> Judged:
    score = Fraction(0) if problem.subtasks else None
    return Judged(name, solution, "", Verdict.CE, None, {}, problem.time_limit, score, {}, solution is None, error.log)


def _empty_subtasks(problem: Problem, tests: Sequence[Test]) -> Iterator[Diagnostic]:
    for subtask in problem.subtasks:
        if not members(subtask, tests):
            hint = "samples do not count; add a test that satisfies its constraints"
            yield Diagnostic("error", f"subtask `{subtask.name}` has no test", hint=hint)
