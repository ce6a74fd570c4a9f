"""Gives each test its answer: from the reference solution, or from the files that came with the test."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from judgepack.diagnostics import Diagnostic, Place, Rejected, SpecError
from judgepack.engine.engine import Engine
from judgepack.engine.model import Program
from judgepack.finished import Blob, Test
from judgepack.judging.checker import Ruling, blaming
from judgepack.judging.encoding import shipped_answer
from judgepack.judging.judge import Judge
from judgepack.judging.outputs import OUTPUTS, output_of, why_no_output
from judgepack.judging.trust import Audit, audit
from judgepack.progress import Progress, counting
from judgepack.workspace.model import Problem, Solution


@dataclass(frozen=True)
class Answered:
    tests: tuple[Test, ...]
    reference: Solution | None
    diagnostics: tuple[Diagnostic, ...]
    audit: Audit | None
    """The reference's, if it has covered every test."""


def answer_tests(
    engine: Engine, problem: Problem, tests: Sequence[Test], given: Mapping[str, Blob], progress: Progress
) -> Answered:
    """`given` holds the stored .ans files by test name. Raises Rejected if the reference fails on any test."""
    judge = Judge(engine, problem)
    reference = judge.reference()
    answerer = _Answerer(judge, reference, given)
    done = engine.map(counting(answerer.answer, progress, f"{problem.id}: answers", len(tests)), tests)
    diagnostics = [*_conversions(done), *(one.fault for one in done if one.fault)]
    computed = [one.test for one in done if one.computed]
    solution = reference[0] if reference else None
    audited = audit(judge, solution, computed, is_reference=True) if solution and computed else None
    if audited and audited.fault:
        diagnostics.append(audited.fault)
    whole = audited if len(computed) == len(tests) else None
    return Answered(tuple(one.test for one in done), solution, tuple(diagnostics), whole)


@dataclass(frozen=True)
class _Done:
    test: Test
    conversions: Sequence[str] = ()
    fault: Diagnostic | None = None
    computed: bool = False
    """The reference wrote the answer, or vouched for the stored one."""


@dataclass(frozen=True)
class _Answerer:
    judge: Judge
    reference: tuple[Solution, Program] | None
    given: Mapping[str, Blob]

    def answer(self, test: Test) -> _Done:
        done = self._answered(test)
        return replace(done, test=replace(done.test, transcript=test.transcript or self._transcript(done.test)))

    def _answered(self, test: Test) -> _Done:
        given = self.given.get(test.name)
        stored = self._stored(test, given) if given else None
        if not self.judge.problem.kind.has_answers:
            return stored or _Done(replace(test, answer=self.judge.engine.store.put_bytes(b"")))
        if stored and (not self._can_answer(test) or self.judge.problem.imported):
            return stored
        computed = self._computed(test)
        if stored is None:
            return computed
        assert stored.test.answer and computed.test.answer
        with blaming(f"the stored answer of test {test.name}"):
            ruling = self.judge.check(test.input, stored.test.answer, computed.test.answer)
        if ruling.beats_jury:
            return stored
        if self.judge.problem.open_ended and ruling.share > 0 and not test.sample:
            return computed  # The stored answer is valid, but no longer the best known.
        if ruling.share < 1:
            return replace(computed, fault=self._disagreement(test, ruling))
        # A sample keeps its own answer, which its explanation may speak of.
        return replace(stored, computed=True) if test.sample else computed

    def _stored(self, test: Test, given: Blob) -> _Done:
        store, place = self.judge.engine.store, self._place_of_given(test)
        answer, conversions = shipped_answer(store, given, "this answer", place, self.judge.problem.imported)
        return _Done(replace(test, answer=answer), conversions)

    def _can_answer(self, test: Test) -> bool:
        if self.reference is None:
            return False
        program = self.reference[1]
        return program.language is not OUTPUTS or output_of(program, self.judge.problem, test) is not None

    def _disagreement(self, stored: Test, ruling: Ruling) -> Diagnostic:
        assert self.reference
        message = f"this answer is rejected against that of {self.reference[0].name}: {ruling.message}"
        return Diagnostic("error", message, self._place_of_given(stored), "one of the two is wrong")

    def _computed(self, test: Test) -> _Done:
        problem = self.judge.problem
        if self.reference is None:
            hint = f"put a solution in reference/{problem.id}/accepted/"
            raise SpecError(
                f"test {test.name} has no .ans file, and there is no accepted solution to answer it", hint=hint
            )
        solution, program = self.reference
        place = problem.workspace.place(solution.path)
        if not self._can_answer(test):
            raise Rejected(f"test {test.name} has no .ans file, and {why_no_output(program, problem, test)}", place)
        try:
            handed = output_of(program, problem, test) if program.language is OUTPUTS else None
            output = handed or self.judge.output(program, test.input)
        except Rejected as error:
            message = f"the reference solution cannot answer test {test.name}: {error.diagnostic.message}"
            raise Rejected(message, place, f"the input is {problem.workspace.show(test.input.path)}") from None
        what = f"what it prints for test {test.name}"
        answer, conversions = shipped_answer(self.judge.engine.store, output, what, place, imported=False)
        return _Done(replace(test, answer=answer), conversions, computed=True)

    def _transcript(self, test: Test) -> Blob | None:
        if not test.sample or self.reference is None:
            return None
        assert test.answer
        return self.judge.transcript(self.reference[1], test.input, test.answer)

    def _place_of_given(self, test: Test) -> Place:
        problem = self.judge.problem
        stored = problem.samples if test.sample else (*problem.own_tests, *problem.found)
        path = next((one.answer for one in stored if one.name == test.source_name and one.answer), None)
        return Place(problem.workspace.show(path) if path else f"test {test.name}")


def _conversions(done: Sequence[_Done]) -> Iterator[Diagnostic]:
    for conversion in dict.fromkeys(conversion for one in done for conversion in one.conversions):
        names = [one.test.name for one in done if conversion in one.conversions]
        others = f" and {len(names) - 1} more" if len(names) > 1 else ""
        yield Diagnostic("note", f"{conversion} in the answer of test {names[0]}{others}")
