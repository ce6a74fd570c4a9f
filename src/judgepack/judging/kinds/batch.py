"""A solution that reads an input and writes an output, through the standard streams or named files."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from judgepack.engine.model import Program, QuickRun, Run
from judgepack.finished import Blob, Test, Verdict
from judgepack.judging.checker import Ruling
from judgepack.judging.kinds.base import KindRunner, Terms
from judgepack.judging.runs import Attempt, Data, NoOutputFile, credited, failure, is_close_call


class BatchRunner(KindRunner):
    def run(self, program: Program, test_input: Data, answer: Data, terms: Terms) -> Attempt:
        limits, seconds = terms.limits, terms.seconds
        engine, reads, writes = self.judge.engine, self.judge.problem.input_file, self.judge.problem.output_file
        files = {reads: test_input} if reads else {}
        outputs = [writes] if writes else []
        run: Run | QuickRun
        if isinstance(test_input, Blob):
            stdin = None if reads else test_input
            run = engine.run(program, stdin=stdin, limits=limits, files=files, outputs=outputs, cached=terms.cached)
        else:
            run = engine.quick(program, limits, b"" if reads else test_input, files=files, outputs=outputs)
        output = run.files.get(writes) if writes else run.stdout
        result = failure(run, limits, seconds) or credited(run.cpu, run.memory, Fraction(1), "")
        if output is None and result.verdict == Verdict.AC:
            result = NoOutputFile(Verdict.WA, Fraction(0), run.cpu, run.memory, f"it writes no file named {writes}")
        return Attempt(result, output or b"", run.ok and output is not None, run.stderr, is_close_call(run, seconds))

    def check(self, test_input: Data, output: Data, answer: Data) -> Ruling:
        return self.judge.checker.check(test_input, output, answer)

    def key(self, answer: Blob | None) -> object:
        return [self.judge.problem.input_file, self.judge.problem.output_file]

    def jury_ruling(self, test_input: Data, answer: Data) -> Ruling:
        return self.judge.checker.check(test_input, answer, answer)

    def jury_outputs(self, tests: Sequence[Test]) -> list[tuple[Test, Blob]]:
        return [(test, test.answer) for test in tests if test.answer]
