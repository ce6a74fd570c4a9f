"""Before a command other than `build` relies on the reference: nothing of the jury's may contradict it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from judgepack.diagnostics import Undecided
from judgepack.finished import Test
from judgepack.judging.encoding import shipped_answer
from judgepack.judging.expectations import WRONG_OUTPUT
from judgepack.judging.judge import Judge
from judgepack.judging.outputs import OUTPUTS
from judgepack.judging.suite import judge_suite
from judgepack.judging.timing import ACCEPTED_PATIENCE
from judgepack.progress import silent
from judgepack.workflows.inputs.suite import make_suite
from judgepack.workspace.model import Solution

_HINT = "one of the two is wrong, so nobody is judged until that is settled"


def require_agreement_of_solutions(judge: Judge, tests: Sequence[Test]) -> None:
    """Raises Undecided if a right solution rejects an answer that the reference wrote."""
    problem, reference = judge.problem, judge.reference()
    if reference is None or problem.imported or not problem.kind.has_answers:
        return

    def ask(solution: Solution) -> None:
        judged = judge_suite(judge, judge.compile(solution.path), tests, solution.name, solution)
        for name, result in judged.results.items():
            if result.verdict in WRONG_OUTPUT:
                message = f"this and {reference[0].name} disagree on test {name}: {result.message}"
                raise Undecided(message, problem.workspace.place(solution.path), _HINT)

    judge.engine.map(ask, [each for each in problem.solutions if each.folder.is_right and each != reference[0]])


def require_agreement_of_stored_answers(judge: Judge) -> None:
    """Raises Undecided if the reference is wrong on a sample or a stored test, by the answer that came with it."""
    problem, reference = judge.problem, judge.reference()
    stored = (*problem.samples, *problem.own_tests)
    if reference is None or reference[1].language is OUTPUTS:
        return
    if not problem.kind.has_answers or not any(test.answer for test in stored):
        return
    suite = make_suite(judge.engine, replace(problem, recipes=(), found=(), rows=()), silent)
    place = problem.workspace.place(reference[0].path)

    def ask(test: Test) -> None:
        what = f"the answer of test {test.name}"
        answer, _ = shipped_answer(judge.engine.store, suite.given[test.name], what, place, problem.imported)
        result = judge.run(reference[1], test.input, answer, ACCEPTED_PATIENCE).result
        if result.verdict in WRONG_OUTPUT:
            message = f"the reference and the stored answer disagree on {test.origin}: {result.message}"
            raise Undecided(message, place, _HINT)

    judge.engine.map(ask, [test for test in suite.tests if test.name in suite.given])
