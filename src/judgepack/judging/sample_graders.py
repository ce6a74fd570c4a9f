"""What a build proves of a grader's public side: that what contestants get compiles together and runs the samples."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Undecided
from judgepack.engine.model import CompileError, Program
from judgepack.finished import Blob, Test
from judgepack.judging.checker import blaming
from judgepack.judging.comparisons import difference
from judgepack.judging.judge import Judge
from judgepack.judging.programs import compile_solution
from judgepack.judging.runs import read
from judgepack.programming_languages import NotInstalled
from judgepack.workspace.graders import LANGUAGE_TITLES, Grader, grader_language
from judgepack.workspace.kinds import Batch
from judgepack.workspace.model import Comparison, Folder, Solution


def examine_graders(judge: Judge, tests: Sequence[Test]) -> list[Diagnostic]:
    problem, grader = judge.problem, judge.problem.grader
    if grader is None:
        return []
    # A sample grader stands alone, whatever the jury's talks with.
    public = replace(
        problem, grader=grader.for_contestants(problem.attachments, problem.workspace), kind=Batch(Comparison())
    )
    samples = [test for test in tests if test.sample and not test.big]
    proof = _Proof(judge, Judge(judge.engine, public), grader, samples)
    found = [said for each in judge.engine.map(proof.of_language, grader.languages) for said in each]
    return [replace(said, level="warning") if problem.imported and said.level == "error" else said for said in found]


@dataclass(frozen=True)
class _Proof:
    judge: Judge
    public: Judge
    """Judges with the sample graders."""
    grader: Grader
    samples: Sequence[Test]

    def of_language(self, language: str) -> list[Diagnostic]:
        try:
            return list(self._findings(language))
        except NotInstalled as error:
            message = f"not checked: the grader for {LANGUAGE_TITLES[language]}, which is not installed here"
            return [Diagnostic("note", message, hint=error.diagnostic.hint)]

    def _findings(self, language: str) -> Iterator[Diagnostic]:
        workspace = self.judge.problem.workspace
        title, place = LANGUAGE_TITLES[language], workspace.place(next(iter(self.grader.sources[language].values())))
        stub, sample_grader = self.grader.stubs.get(language), self.grader.samples.get(language)
        right = self._accepted(language)
        if right is None:
            hint = f"add one to reference/{self.judge.problem.id}/accepted/"
            message = f"no accepted solution in {title} shows that this grader works"
            yield Diagnostic("note" if stub else "warning", message, place, hint)
        if stub:
            try:
                self._with_stub(self.judge, stub)
            except CompileError as error:
                yield Diagnostic(
                    "error", f"it does not compile with the jury's grader:\n{error.log}", workspace.place(stub)
                )
                return
        if sample_grader is None:
            hint = f"put one in attachments/, named {next(iter(self.grader.sources[language]))}"
            yield Diagnostic("warning", f"contestants get no sample grader for {title}", place, hint)
            return
        try:
            if stub:
                yield from self._runs(self._with_stub(self.public, stub), sample_grader, is_right=False)
            if right:
                yield from self._runs(self.public.compile(right.path), sample_grader, is_right=True)
        except CompileError as error:
            message = f"{error.args[0]} does not compile with this sample grader:\n{error.log}"
            yield Diagnostic("error", message, workspace.place(sample_grader))
        except NotInstalled:
            raise
        except Undecided as error:
            yield replace(error.diagnostic, hint=error.diagnostic.hint or "it gets only the files that contestants get")

    def _accepted(self, language: str) -> Solution | None:
        def is_in_language(solution: Solution) -> bool:
            files = solution.path.iterdir() if solution.path.is_dir() else [solution.path]
            return any(grader_language(file.name) == language for file in files)

        accepted = (each for each in self.judge.problem.solutions if each.folder is Folder.ACCEPTED)
        return next(filter(is_in_language, accepted), None)

    def _with_stub(self, judge: Judge, stub: Path) -> Program:
        """Alone, as it would be handed in."""
        return compile_solution(judge.engine, judge.problem, stub, stranger=judge.problem.imported)

    def _runs(self, program: Program, sample_grader: Path, is_right: bool) -> Iterator[Diagnostic]:
        for test in self.samples:
            if fault := self._fault(program, test, is_right):
                hint = "if the sample grader reads or prints other text than the jury's, put that text in"
                hint += f" samples/{test.source_name}.in.statement and {test.source_name}.ans.statement"
                message = f"with this sample grader, {program.name} fails sample {test.source_name}: {fault}"
                yield Diagnostic("error", message, self.judge.problem.workspace.place(sample_grader), hint)
                return

    def _fault(self, program: Program, test: Test, is_right: bool) -> str | None:
        given, answer = self._shown(test)
        if given is None and not self.judge.problem.kind.runs_alone:
            return None  # The test's own input is not for a sample grader.
        attempt = self.public.attempt(program, given or test.input)
        if not attempt.passed:
            return f"it gets {attempt.result.verdict}: {attempt.result.message}"
        if not is_right or not (answer or self.judge.problem.kind.runs_alone):
            return None
        assert test.answer
        if answer:
            # Where many outputs are right, the checker knows only the jury's form of them.
            is_exact = self.judge.problem.kind.decider == Comparison()
            return difference(Comparison(), attempt.printed, read(answer)) if is_exact else None
        with blaming(f"the sample grader's output on test {test.name}"):
            ruling = self.judge.check(test.input, attempt.output, test.answer)
        return None if ruling.share == 1 else ruling.message or "the checker rejects its output"

    def _shown(self, test: Test) -> tuple[Blob | None, Blob | None]:
        """What the statement has in place of the sample's input and answer."""
        store = self.judge.engine.store
        own = next((sample for sample in self.judge.problem.samples if sample.name == test.source_name), None)
        given, answer = (own.shown_input, own.shown_answer) if own else (None, None)
        return store.put_file(given) if given else None, store.put_file(answer) if answer else None
