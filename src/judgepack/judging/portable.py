"""The problem's checker or interactor as files that run on another judge, or the reason why there are none."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from judgepack.diagnostics import Place, Rejected
from judgepack.engine.engine import Engine
from judgepack.engine.model import CompileError
from judgepack.finished import Test
from judgepack.judging.adapters import cpp, python
from judgepack.judging.adapters.protocols import ICPC, ICPC_SHARES, TARGETS, Target
from judgepack.judging.judge import Judge
from judgepack.judging.source import ToolSource, deciding_source
from judgepack.workspace.model import Comparison, Problem
from judgepack.workspace.sources import TESTLIB


@dataclass(frozen=True)
class Ported:
    files: dict[str, bytes]
    main: str
    language: str
    """`cpp` or `python`; an ICPC validator that travels unchanged may have another."""
    arguments: tuple[str, ...] = ()
    """What the judge must pass after its own."""
    notes: tuple[str, ...] = ()
    standard: str = ""
    """Of adapted C++: the first of the judge's that compiles it."""
    adapted: bool = True


def port(
    engine: Engine,
    problem: Problem,
    target: str,
    tests: Sequence[Test] = (),
    partial: bool = False,
    reports: bool = False,
) -> Ported:
    """The interactor if there is one, else the checker, for one of `TARGETS`.

    `partial` says that it has awarded part of a test, whatever its source shows. `reports` says that it writes for a
    checker.
    """
    judge = TARGETS[target]
    source = deciding_source(problem)
    partial = partial or bool(source and source.gives_partial)
    carried = tests if "A" not in judge.protocol.checker else None
    if source is None:
        assert isinstance(problem.kind.decider, Comparison)
        files = {"checker.cpp": cpp.built_in(problem.kind.decider, judge, carried)}
        return Ported(files, "checker.cpp", "cpp", standard=judge.standards[0])
    _refuse_what_cannot_be_called(source, judge, tests)
    if source.protocol == "icpc" and _travels_unchanged(source, judge, partial):
        main = next(iter(source.programs or source.files))
        return Ported(dict(source.files), main, source.language, source.tool.arguments, adapted=False)
    judge = replace(judge, protocol=(judge.scored or judge.protocol) if partial else judge.protocol.pass_or_fail())
    scale = _full_score(engine, problem, source, tests) if partial and source.kind == "icpc" else Fraction(1)
    leaves_files = reports or source.passes > 1
    if leaves_files:
        _refuse_what_would_lose_files(source, judge)
    if source.language == "python" and judge.python:
        script = python.script(source, problem.spec, judge.protocol, scale)
        notes = () if judge.scored else (f"{judge.title} must have Python 3.9 or later to run the {source.role}.",)
        return Ported({f"{source.role}.py": script}, f"{source.role}.py", "python", notes=notes)
    if source.language not in ("cpp", "c") or source.files.keys() & {"build", "run"}:
        languages = "C, C++ or Python, with no build script" if judge.python else "C or C++"
        raise Rejected(f"for {judge.title} the {source.role} must be written in {languages}", Place(source.shown))
    _refuse_what_escapes_the_wrapper(source, judge, partial)
    name = f"{source.role}.cpp"
    if judge.keeps_testlib and _needs_no_wrapper(source, judge, partial):
        forms = [{name: cpp.one_file(source, keep_testlib=True), TESTLIB: next(iter(source.testlib.values()))}]
    else:
        guests = [cpp.with_private_testlib(source), source] if source.testlib and not judge.on_windows else [source]
        forms = [
            {name: cpp.hosted(guest, judge, carried if _reads_answer(source) else None, scale, leaves_files)}
            for guest in guests
        ]
    return _compiled(engine, source, judge, forms, problem.imported)


def _refuse_what_cannot_be_called(source: ToolSource, judge: Target, tests: Sequence[Test]) -> None:
    if not source.interactive:
        return
    if judge.protocol.interactor is None:
        raise Rejected(f"{judge.title} has no interactive problems")
    has_answers = any(test.answer and test.answer.size > 1 for test in tests)
    if "A" not in judge.protocol.interactor and has_answers and source.kind != "python" and _reads_answer(source):
        message = f"{judge.title} gives an interactor no answer file, and this one may read it"
        raise Rejected(message, Place(source.shown), "if it does not, empty the tests' .ans files")


def _refuse_what_would_lose_files(source: ToolSource, judge: Target) -> None:
    """Of a program that is to be adapted, and leaves files for a checker or for its next pass."""
    place, has_folder = Place(source.shown), "F" in judge.protocol.checker
    if source.protocol == "icpc" and (source.language == "python" or not has_folder):
        hint = "give partial credit in score_multiplier.txt" if has_folder else "write it with testlib or in Python"
        raise Rejected(f"adapted for {judge.title}, the {source.role} would lose its feedback folder", place, hint)
    if source.protocol == "testlib" and not has_folder and source.mentions(rb"\bstate\.txt"):
        raise Rejected(f"{judge.title} would give the solution state.txt too", place, "a Python hook keeps its secrets")


def _refuse_what_escapes_the_wrapper(source: ToolSource, judge: Target, partial: bool) -> None:
    """The wrapper holds score files, and the files that a judge lacks, in memory. Only fopen and streams reach them."""
    letters = judge.protocol.interactor if source.interactive else judge.protocol.checker
    needs_held_files = partial or not {"I", "A"} <= set(letters or "")
    if source.kind == "icpc" and needs_held_files and source.mentions(rb"\bfreopen\b|\bO_(?:RDONLY|WRONLY|RDWR)\b"):
        message = f"the {source.role} opens a file with `freopen` or `open`, which cannot be adapted for {judge.title}"
        raise Rejected(message, Place(source.shown), "use `fopen` or a file stream")


def _reads_answer(source: ToolSource) -> bool:
    """False only where it certainly does not."""
    return source.kind != "testlib" or source.mentions(rb"\bans\s*(?:\.\s*(?:read|seek|eof)|[,)])")


def _travels_unchanged(source: ToolSource, judge: Target, partial: bool) -> bool:
    if partial:
        return judge.scored == ICPC_SHARES and not source.open_ended and source.mentions(rb"\bscore_multiplier\b")
    return judge.protocol == ICPC


def _full_score(engine: Engine, problem: Problem, source: ToolSource, tests: Sequence[Test]) -> Fraction:
    """What an ICPC validator writes to score.txt for the jury's answers: a wrapper divides by it."""
    judge = Judge(engine, problem)
    rulings = (judge.runner.jury_ruling(test.input, test.answer or b"") for test in tests)
    scores = {ruling.full_score for ruling in rulings if ruling}
    if len(scores) > 1 or 0 in scores:
        hint = "write the share, from 0 to 1, to score_multiplier.txt"
        message = "the jury's score in score.txt differs from test to test, so it cannot be scaled to a test's points"
        raise Rejected(message, Place(source.shown), hint)
    return max(scores, default=Fraction(1))


def _needs_no_wrapper(source: ToolSource, judge: Target, partial: bool) -> bool:
    """On a judge that supplies testlib.h. Only `quitp` with a share means there what it means here."""
    if partial and (judge.scored or source.open_ended or source.mentions(rb"\b_(?:pc|partially)\b")):
        return False
    return source.kind == "testlib" and not source.tool.arguments


def _compiled(
    engine: Engine, source: ToolSource, judge: Target, forms: Sequence[dict[str, bytes]], stranger: bool
) -> Ported:
    """The first form that compiles here, so that the judge is not the first to find that one does not."""
    log = ""
    for standard, files in product(judge.standards, forms):
        main = next(iter(files))
        try:
            engine.compile(files, main=main, flags=(f"-std={standard}", "-O0", "-w"), stranger=stranger)
        except CompileError as error:
            log = error.log
            continue
        # A judge that reads only one file has its own testlib.h; the others' readers know only the stock one.
        ships_header = judge.guesses and source.protocol == "testlib"
        return Ported(files if ships_header else {main: files[main]}, main, "cpp", standard=standard)
    message = f"adapted for {judge.title}, the {source.role} does not compile as {' or '.join(judge.standards)}"
    raise Rejected(f"{message}:\n{log}", Place(source.shown))
