"""Gives each test its answer: from the reference solution, or from the files that came with the test."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from judgepack.diagnostics import Diagnostic, Place, Rejected, SpecError
from judgepack.engine.engine import Engine
from judgepack.engine.model import Program
from judgepack.finished import Blob, Test
from judgepack.judging.checker import blaming
from judgepack.judging.judge import ACCEPTED_PATIENCE, Judge
from judgepack.progress import Progress, counting
from judgepack.workspace.model import Problem, Solution


@dataclass(frozen=True)
class Answered:
    tests: tuple[Test, ...]
    reference: Solution | None
    diagnostics: tuple[Diagnostic, ...]


def answer_tests(
    engine: Engine, problem: Problem, tests: Sequence[Test], given: Mapping[str, Blob], progress: Progress
) -> Answered:
    """`given` holds the stored .ans files by test name. Raises Rejected if the reference fails on any test."""
    judge = Judge(engine, problem)
    reference = judge.reference()
    answerer = _Answerer(judge, reference, given)
    done = engine.map(counting(answerer.answer, progress, f"{problem.id}: answers", len(tests)), tests)
    answered = tuple(test for test, _ in done)
    checked = engine.map(answerer.check_given, answered)
    diagnostics = (*_conversions(done), *filter(None, checked))
    return Answered(tuple(map(answerer.shown, answered, checked)), reference[0] if reference else None, diagnostics)


@dataclass(frozen=True)
class _Answerer:
    judge: Judge
    reference: tuple[Solution, Program] | None
    given: Mapping[str, Blob]

    def answer(self, test: Test) -> tuple[Test, list[str]]:
        """The test with its answer, and how that answer's line ends were converted."""
        if self.judge.interactor:
            answer = self.given.get(test.name) or self.judge.engine.store.put_bytes(b"")
            return replace(test, answer=answer, transcript=test.transcript or self._transcript(test, answer)), []
        answer, conversions = self.judge.tidy(self.given[test.name] if self._keeps(test) else self._output(test))
        return replace(test, answer=answer), conversions

    def check_given(self, test: Test) -> Diagnostic | None:
        if test.name not in self.given or self._keeps(test) or self.judge.interactor:
            return None
        assert self.reference and test.answer
        with blaming(f"the stored answer of test {test.name}"):
            ruling = self.judge.check(test.input, self.judge.tidy(self.given[test.name])[0], test.answer)
        if ruling.share == 1:
            return None
        message = f"this answer is rejected against that of {self.reference[0].name}: {ruling.message}"
        return Diagnostic("error", message, self._place_of_given(test), "one of the two is wrong")

    def shown(self, test: Test, fault: Diagnostic | None) -> Test:
        """A sample keeps its own valid answer, which its explanation may speak of."""
        if test.sample and test.name in self.given and fault is None:
            return replace(test, answer=self.judge.tidy(self.given[test.name])[0])
        return test

    def _keeps(self, test: Test) -> bool:
        return test.name in self.given and (self.reference is None or self.judge.problem.imported)

    def _output(self, test: Test) -> Blob:
        problem = self.judge.problem
        if self.reference is None:
            hint = f"put a solution in reference/{problem.id}/accepted/"
            raise SpecError(
                f"test {test.name} has no .ans file, and there is no accepted solution to answer it", hint=hint
            )
        try:
            return self.judge.output(self.reference[1], test.input)
        except Rejected as error:
            message = f"the reference solution cannot answer test {test.name}: {error.diagnostic.message}"
            place = Place(problem.workspace.show(self.reference[0].path))
            raise Rejected(message, place, f"the input is {problem.workspace.show(test.input.path)}") from None

    def _transcript(self, test: Test, answer: Blob) -> Blob | None:
        if not test.sample or self.reference is None:
            return None
        program = self.reference[1]
        limits = self.judge.limits(program, ACCEPTED_PATIENCE)
        return self.judge.converse(program, test.input, answer, limits, transcript=True).transcript

    def _place_of_given(self, test: Test) -> Place:
        problem = self.judge.problem
        stored = problem.samples if test.sample else (*problem.own_tests, *problem.found)
        path = next((one.answer for one in stored if one.name == test.source_name and one.answer), None)
        return Place(problem.workspace.show(path) if path else f"test {test.name}")


def _conversions(done: Sequence[tuple[Test, list[str]]]) -> Iterator[Diagnostic]:
    for conversion in dict.fromkeys(conversion for _, conversions in done for conversion in conversions):
        names = [test.name for test, conversions in done if conversion in conversions]
        others = f" and {len(names) - 1} more" if len(names) > 1 else ""
        yield Diagnostic("note", f"{conversion} in the answer of test {names[0]}{others}")
