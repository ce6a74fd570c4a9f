"""A solution that is ruled on after each run, and may then be started again with nothing kept."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from judgepack.diagnostics import JudgepackError
from judgepack.engine.model import Facts, Program, QuickRun, Run
from judgepack.finished import Blob, Result, Test
from judgepack.judging.checker import CustomChecker, Ruling
from judgepack.judging.kinds.base import KindRunner, Terms
from judgepack.judging.runs import Attempt, Data, credited, failure, is_close_call, read
from judgepack.judging.timing import ACCEPTED_PATIENCE
from judgepack.workspace.kinds import PASS_SEPARATOR


@dataclass(frozen=True)
class Pass:
    run: Facts
    outcome: Result | Ruling
    """A Result if the run itself failed."""
    transcript: bytes = b""


class PassRunner(KindRunner):
    """Every run has a new process in a new folder, so only what the jury's program sends reaches the next one."""

    @abstractmethod
    def one_pass(self, program: Program, given: Data, answer: Data, kept: Mapping[str, Data], terms: Terms) -> Pass:
        """`given` is this pass's input, and `kept` the files that the jury's program left in the pass before."""

    @property
    def tool(self) -> CustomChecker:
        """The program that rules on each pass."""
        assert self.judge.custom
        return self.judge.custom

    def run(self, program: Program, test_input: Data, answer: Data, terms: Terms) -> Attempt:
        passes = self.passes(program, test_input, answer, terms)
        last = passes[-1]
        if isinstance(last.outcome, Result):
            attempt = Attempt(last.outcome, close_call=is_close_call(last.run, terms.seconds))
        else:
            time = min(max(each.run.cpu for each in passes), terms.seconds)
            ruling = self.tool.scaled(last.outcome, partial(self._reference_ruling, test_input, answer))
            result = credited(time, max(each.run.memory for each in passes), ruling.share, ruling.message)
            attempt = self.concluded(result, ruling, test_input)
        if self.judge.problem.kind.passes > 1 and attempt.result.share == 0:
            message = ": ".join(filter(None, (f"pass {len(passes)}", attempt.result.message)))
            attempt = replace(attempt, result=replace(attempt.result, message=message))
        transcript = f"{PASS_SEPARATOR}\n".encode().join(each.transcript for each in passes) if terms.recorded else None
        return replace(attempt, stderr=b"".join(each.run.stderr for each in passes), transcript=transcript)

    def concluded(self, result: Result, ruling: Ruling, test_input: Data) -> Attempt:
        """After the ruling on the last pass."""
        return Attempt(result)

    def passes(self, program: Program, test_input: Data, answer: Data, terms: Terms) -> list[Pass]:
        done = [self.one_pass(program, test_input, answer, {}, terms)]
        while isinstance(ruling := done[-1].outcome, Ruling):
            if (given := self.next_input(ruling, len(done))) is None:
                break
            done.append(self.one_pass(program, given, answer, ruling.kept, terms))
        return done

    def next_input(self, ruling: Ruling, passes_done: int) -> Data | None:
        if ruling.next_input is not None and passes_done == self.judge.problem.kind.passes:
            raise self.tool.fault(f"asks for more than {passes_done} passes", "raise `passes` in problem.yaml")
        return ruling.next_input

    def check(self, test_input: Data, output: Data, answer: Data) -> Ruling:
        """As on a solution that prints this in every pass."""
        ruling, passes_done = self.tool.check(test_input, output, answer), 1
        while (given := self.next_input(ruling, passes_done)) is not None:
            ruling, passes_done = self.tool.check(given, output, answer, ruling.kept), passes_done + 1
        return ruling

    def key(self, answer: Blob | None) -> object:
        reference = None
        if self.tool.may_write_score:  # It counts as a share of the reference's.
            with suppress(JudgepackError):  # That is raised again if the reference's score proves to be needed.
                reference = self.judge.reference()
        return [self.tool.key, answer, reference and reference[1].key]

    def jury_ruling(self, test_input: Data, answer: Data) -> Ruling | None:
        return self._reference_ruling(test_input, answer)

    def jury_outputs(self, tests: Sequence[Test]) -> list[tuple[Test, Blob]]:
        """What the solution sends in each transcript of one pass."""
        outputs = []
        for test in tests if self.judge.problem.kind.passes == 1 else ():
            if test.transcript:
                sent = (line[1:] for line in read(test.transcript).splitlines(keepends=True) if line.startswith(b">"))
                outputs.append((test, self.judge.engine.store.put_bytes(b"".join(sent))))
        return outputs

    def _reference_ruling(self, test_input: Data, answer: Data) -> Ruling | None:
        if not (reference := self.judge.reference()):
            return None
        limits = self.judge.limits(reference[1], ACCEPTED_PATIENCE)
        outcome = self.passes(reference[1], test_input, answer, Terms(limits, limits.cpu))[-1].outcome
        return outcome if isinstance(outcome, Ruling) else Ruling(Fraction(0), outcome.message)


class MultiPassRunner(PassRunner):
    """In each pass the solution reads a whole input, and the checker then reads its whole output."""

    def one_pass(self, program: Program, given: Data, answer: Data, kept: Mapping[str, Data], terms: Terms) -> Pass:
        run: Run | QuickRun
        if isinstance(given, Blob):
            run = self.judge.engine.run(program, stdin=given, limits=terms.limits, cached=terms.cached)
        else:
            run = self.judge.engine.quick(program, terms.limits, given)
        outcome = failure(run, terms.limits, terms.seconds) or self.tool.check(given, run.stdout, answer, kept)
        return Pass(run, outcome, _marked(b"<", given) + _marked(b">", run.stdout) if terms.recorded else b"")


def _marked(mark: bytes, text: Data) -> bytes:
    return b"".join(mark + line + b"\n" for line in read(text).splitlines())
