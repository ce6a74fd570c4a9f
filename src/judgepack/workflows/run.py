"""`run`: one solution on one input, with all that can be seen of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Place, Rejected, Undecided, excerpt
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError
from judgepack.finished import Test
from judgepack.judging.expectations import WRONG_OUTPUT
from judgepack.judging.judge import Judge
from judgepack.judging.outputs import OUTPUTS
from judgepack.judging.runs import Attempt, read
from judgepack.workflows.examining.targets import compile_target, sanitizer_report
from judgepack.workspace.model import Problem

_SHOWN_DIFFERENCES = 5


@dataclass(frozen=True)
class Ran:
    attempt: Attempt
    differences: list[str]
    """For a rejected output, the first lines that are not the answer's."""
    diagnostics: list[Diagnostic]


def run_solution(engine: Engine, problem: Problem, path: Path, test: Test, sanitize: bool) -> Ran:
    judge = Judge(engine, problem)
    try:
        program = compile_target(judge, path, sanitize)
    except CompileError as error:
        raise Rejected(f"it does not compile:\n{error.log}", Place(str(path))) from None
    if program.language is not OUTPUTS:
        attempt = judge.run_in_full(program, test.input, test.answer)
    elif test.answer:
        attempt = judge.run_test(program, test)
    else:
        raise Undecided(f"test {test.name} has no answer to check an output against")
    differences: list[str] = []
    if attempt.result.verdict in WRONG_OUTPUT and problem.kind.has_answers and test.answer:
        differences += islice(_differences(attempt.printed, read(test.answer)), _SHOWN_DIFFERENCES)
    return Ran(attempt, differences, [*engine.notes, *sanitizer_report(path, program, attempt)])


def _differences(output: bytes, answer: bytes) -> Iterator[str]:
    """The first different word of each line. Spaces are left to the checker."""
    lines = zip_longest(output.splitlines(), answer.splitlines(), fillvalue=b"")
    for line_number, (printed, expected) in enumerate(lines, 1):
        words = zip_longest(printed.split(), expected.split(), fillvalue=b"")
        for word_number, (got, wanted) in enumerate(words, 1):
            if got != wanted:
                yield f"line {line_number}, word {word_number}: {_quoted(got)}, where the answer has {_quoted(wanted)}"
                break


def _quoted(word: bytes) -> str:
    return f"`{excerpt(word, 40)}`" if word else "nothing"
