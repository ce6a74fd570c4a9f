"""A solution that talks with the interactor."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from judgepack.engine.model import Call, Program
from judgepack.finished import Blob, Result, Test
from judgepack.judging.checker import CustomChecker, Ruling
from judgepack.judging.kinds.base import Terms
from judgepack.judging.kinds.batch import BatchRunner
from judgepack.judging.kinds.passes import Pass, PassRunner
from judgepack.judging.runs import Attempt, Data, failure, read
from judgepack.judging.source import interactor_source

if TYPE_CHECKING:
    from judgepack.judging.judge import Judge


class InteractiveRunner(PassRunner):
    def one_pass(self, program: Program, given: Data, answer: Data, kept: Mapping[str, Data], terms: Terms) -> Pass:
        interactor = self.tool
        talk = self.judge.engine.interact(
            Call(program, terms.limits),
            interactor.call(given, answer, kept=kept),
            accepting=interactor.accepting,
            transcript=terms.recorded,
            cached=terms.cached,
        )
        run, transcript = talk.solution, read(talk.transcript or b"")
        rejected_first = talk.interactor_first and talk.interactor.exit_code not in interactor.accepting
        # The interactor is not asked about a solution that failed first: it may make nothing of a sudden end.
        if not rejected_first and (failed := failure(run, terms.limits, terms.seconds)):
            if run.exceeded == "wall":
                failed = replace(failed, message=f"{failed.message}; does it flush its output?")
            return Pass(run, failed, transcript)
        return Pass(run, interactor.ruling(talk.interactor), transcript)


class CheckedInteractiveRunner(InteractiveRunner):
    """What the interactor writes is the output, and is checked as a batch problem's is."""

    def __init__(self, judge: Judge) -> None:
        super().__init__(judge)
        source = interactor_source(judge.problem)
        assert source
        self._interactor = CustomChecker(judge.engine, judge.problem, source)
        self._batch = BatchRunner(judge)

    @property
    def tool(self) -> CustomChecker:
        return self._interactor

    def next_input(self, ruling: Ruling, passes_done: int) -> Data | None:
        if ruling.next_input is not None:
            hint = "where a checker follows it, its output is the next pass's input"
            raise self.tool.fault("asks for another pass", hint)
        is_last = ruling.share < 1 or passes_done == self.judge.problem.kind.passes
        return None if is_last else ruling.output or b""

    def concluded(self, result: Result, ruling: Ruling, test_input: Data) -> Attempt:
        if ruling.output is None and ruling.share == 1:
            hint = "write to `tout`, call `solution.report(...)` or make output.txt; or take `checker` away"
            raise self.tool.fault("accepts, but writes nothing for the checker", hint)
        output = ruling.output or b""
        return Attempt(result, output if isinstance(test_input, Blob) else read(output), finished=ruling.share == 1)

    def check(self, test_input: Data, output: Data, answer: Data) -> Ruling:
        return self._batch.check(test_input, output, answer)

    def jury_ruling(self, test_input: Data, answer: Data) -> Ruling:
        return self._batch.jury_ruling(test_input, answer)

    def jury_outputs(self, tests: Sequence[Test]) -> list[tuple[Test, Blob]]:
        return self._batch.jury_outputs(tests)
