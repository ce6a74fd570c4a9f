"""A solution that talks with the interactor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from judgepack.engine.model import Call, Interaction, Limits, Program
from judgepack.finished import Blob, Test
from judgepack.judging.checker import CustomChecker, Ruling
from judgepack.judging.kinds.base import KindRunner
from judgepack.judging.runs import Attempt, Data, credited, failure, is_close_call, read
from judgepack.judging.timing import ACCEPTED_PATIENCE


class InteractiveRunner(KindRunner):
    def run(
        self, program: Program, test_input: Data, answer: Data, limits: Limits, seconds: float, cached: bool
    ) -> Attempt:
        interactor, talk = self._interactor, self._converse(program, test_input, answer, limits, cached=cached)
        run = talk.solution
        rejected_first = talk.interactor_first and talk.interactor.exit_code not in interactor.accepting
        # The interactor is not asked about a solution that failed first: it may make nothing of a sudden end.
        if not rejected_first and (failed := failure(run, limits, seconds)):
            if run.exceeded == "wall":
                failed = replace(failed, message=f"{failed.message}; does it flush its output?")
            return Attempt(failed, stderr=run.stderr, close_call=is_close_call(run, seconds))
        ruling = interactor.scaled(interactor.ruling(talk.interactor), partial(self.jury_ruling, test_input, answer))
        return Attempt(credited(min(run.cpu, seconds), run.memory, ruling.share, ruling.message))

    def key(self, answer: Blob) -> object:
        return [self._interactor.program().key, answer]

    def jury_ruling(self, test_input: Data, answer: Data) -> Ruling | None:
        if not (reference := self.judge.reference()):
            return None
        limits = self.judge.limits(reference[1], ACCEPTED_PATIENCE)
        return self._interactor.ruling(self._converse(reference[1], test_input, answer, limits).interactor)

    def jury_outputs(self, tests: Sequence[Test]) -> list[tuple[Test, Blob]]:
        """What the solution sends in each transcript."""
        outputs = []
        for test in tests:
            if test.transcript:
                sent = (line[1:] for line in read(test.transcript).splitlines(keepends=True) if line.startswith(b">"))
                outputs.append((test, self.judge.engine.store.put_bytes(b"".join(sent))))
        return outputs

    def transcript(self, program: Program, test_input: Blob, answer: Blob) -> Blob | None:
        limits = self.judge.limits(program, ACCEPTED_PATIENCE)
        return self._converse(program, test_input, answer, limits, transcript=True).transcript

    @property
    def _interactor(self) -> CustomChecker:
        assert self.judge.custom
        return self.judge.custom

    def _converse(
        self,
        program: Program,
        test_input: Data,
        answer: Data,
        limits: Limits,
        transcript: bool = False,
        cached: bool = True,
    ) -> Interaction:
        solution, interactor = Call(program, limits), self._interactor.call(test_input, answer)
        return self.judge.engine.interact(
            solution, interactor, accepting=self._interactor.accepting, transcript=transcript, cached=cached
        )
