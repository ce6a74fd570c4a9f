"""Real programs on inputs that may never be kept: as confined and limited as in a build, but with no cache."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from judgepack.engine.model import Program
from judgepack.finished import Result, Verdict
from judgepack.judging.judge import Judge
from judgepack.judging.runs import credited, failure


@dataclass(frozen=True)
class Performance:
    result: Result
    output: bytes = b""

    @property
    def passed(self) -> bool:
        return self.result.verdict == Verdict.AC


def perform(
    judge: Judge, program: Program, data: bytes, answer: bytes | None, seconds: float | None = None
) -> Performance:
    """With no `answer`, the output goes unchecked. `seconds` replaces the time limit."""
    problem, seconds = judge.problem, seconds or judge.time_limit(program)
    limits = replace(judge.limits(program), cpu=seconds, wall=2 * seconds + 1)
    if judge.interactor:
        return Performance(judge.interact(program, data, b"", limits, seconds, cached=False).result)
    reads, writes = problem.input_file, problem.output_file
    run = judge.engine.quick(program, limits)(
        b"" if reads else data, files={reads: data} if reads else {}, outputs=[writes] if writes else []
    )
    output = run.files.get(writes, b"") if writes else run.stdout
    if failed := failure(run, limits, seconds):
        return Performance(failed, output)
    if answer is None or output == answer:
        return Performance(credited(run.cpu, run.memory, Fraction(1), ""), output)
    ruling = judge.check(data, output, answer)
    return Performance(credited(run.cpu, run.memory, ruling.share, ruling.message), output)
