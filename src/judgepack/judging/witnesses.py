"""The programs that must agree with the reference on a new input before anyone is judged by its answer."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from judgepack.diagnostics import SpecError
from judgepack.engine.model import Program
from judgepack.finished import Verdict
from judgepack.judging.expectations import WRONG_OUTPUT
from judgepack.judging.judge import Judge
from judgepack.judging.outputs import OUTPUTS
from judgepack.judging.runs import Attempt
from judgepack.judging.sanitizing import Recheck, rechecks
from judgepack.judging.timing import ACCEPTED_PATIENCE
from judgepack.workspace.model import Folder, Solution


@dataclass(frozen=True, eq=False)
class Witness:
    solution: Solution
    program: Program
    recheck: Recheck | None = None

    @property
    def objections(self) -> Collection[Verdict]:
        """The verdicts that put the answer in doubt. A program that runs out of time or memory has no opinion."""
        if self.solution.folder is Folder.BRUTE_FORCE:
            return WRONG_OUTPUT
        return WRONG_OUTPUT | {Verdict.RTE, Verdict.OLE}

    def testify(self, judge: Judge, test_input: bytes, answer: bytes) -> Attempt:
        """An accepted solution gets extra time, since a late answer is as good a witness as any."""
        is_patient = self.solution.folder is Folder.ACCEPTED and not self.program.sanitized
        seconds = judge.time_limit(self.program) * (ACCEPTED_PATIENCE if is_patient else 1)
        return judge.run_uncached(self.program, test_input, answer, seconds)

    def explain(self, attempt: Attempt) -> str:
        """The result's message, with what was special about the run."""
        if self.recheck is None:
            return attempt.result.message
        if finding := self.recheck.finding(attempt):
            return f"the sanitizers find, at {finding[1]}: {finding[0]}"
        return f"when run again with other contents in memory, {attempt.result.message}"


def witnesses(judge: Judge) -> list[Witness]:
    """The reference, its recheck, then the other right solutions: a fault of its own comes before any disagreement."""
    problem = judge.problem
    chosen = judge.reference()
    if chosen is None or chosen[1].language is OUTPUTS:
        raise SpecError(f"there is no solution in reference/{problem.id}/accepted/ to answer new inputs")
    reference = chosen[0]

    def of_solution(solution: Solution) -> list[Witness]:
        program = judge.compile_if_usable(solution)
        if program is None or program.language is OUTPUTS:
            return []
        found = [Witness(solution, program)]
        # An imported solution that writes no answer may keep its harmless findings.
        if solution == reference or (solution.folder is Folder.ACCEPTED and not problem.imported):
            recheck = next(rechecks(judge, solution), None)
            if recheck and (recheck.program.sanitized or solution == reference):
                found.append(Witness(solution, recheck.program, recheck))
        return found

    others = [each for each in problem.solutions if each.folder.is_right and each != reference]
    return [witness for found in judge.engine.map(of_solution, [reference, *others]) for witness in found]
