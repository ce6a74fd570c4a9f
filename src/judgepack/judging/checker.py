"""The problem's checker or interactor: how it is called, and what its exit code and messages mean."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction

from judgepack.checking import NUMBER
from judgepack.diagnostics import Place, Undecided, excerpt
from judgepack.engine.engine import Engine
from judgepack.engine.model import Call, Facts, Limits, Program, Run
from judgepack.finished import Blob
from judgepack.judging.adapters.protocols import ICPC_SHARES
from judgepack.judging.adapters.python import script
from judgepack.judging.comparisons import difference
from judgepack.judging.programs import compile_own
from judgepack.judging.runs import Data, last_words, read
from judgepack.judging.source import ToolSource
from judgepack.workspace.model import Comparison, Problem

_FEEDBACK = ("judgemessage", "teammessage", "judgeerror", "score", "score_multiplier")
_TESTLIB_RIGHT = (0, 42)
_TESTLIB_WRONG = (1, 2, 4, 8, 43)
_TESTLIB_LINE = re.compile(
    rb"^(?:(ok|wrong answer|FAIL)|points (\S+)|partially correct \((\d+)\)"
    rb"|(?=wrong output format|unexpected eof)) ?(.*)",
    re.MULTILINE,
)
_MESSAGE_LENGTH = 400


class CheckerFault(Undecided):
    """The package is at fault, whatever the output: the checker crashed, ran too long or found the jury wrong."""


@contextmanager
def blaming(what: str) -> Iterator[None]:
    """Says in a CheckerFault what was being checked."""
    try:
        yield
    except CheckerFault as fault:
        said = fault.diagnostic
        raise CheckerFault(f"checking {what}, {said.message}", said.place, said.hint) from None


@dataclass(frozen=True)
class Ruling:
    share: Fraction
    message: str = ""
    score: Fraction | None = None
    """From an ICPC validator's score.txt. It is in the validator's own unit, and not yet part of `share`."""

    @property
    def full_score(self) -> Fraction:
        """For a ruling on the jury's own solution."""
        return Fraction(1) if self.score is None else self.score


class BuiltInChecker:
    def __init__(self, engine: Engine, comparison: Comparison) -> None:
        self._engine = engine
        self._comparison = comparison

    def check(self, test_input: Data, output: Data, answer: Data) -> Ruling:
        """Blobs are compared once; bytes every time."""
        if output == answer:
            return Ruling(Fraction(1))

        def compare() -> str | None:
            return difference(self._comparison, read(output), read(answer))

        key = ["compare", repr(self._comparison), output, answer]
        fault = self._engine.store.memo(key, compare) if isinstance(output, Blob) else compare()
        return Ruling(Fraction(fault is None), fault or "")


class CustomChecker:
    """A program of the setter's. An interactor can `check` too: it reads the output as if a solution were typing it."""

    def __init__(self, engine: Engine, problem: Problem, source: ToolSource) -> None:
        self._engine = engine
        self._problem = problem
        self._source = source
        self._testlib = source.kind == "testlib"
        self._program: Program | None = None
        self._compiling = threading.Lock()
        self.limits = Limits(cpu=max(10, 5 * problem.time_limit))
        self.accepting = sorted(set(range(256)) - {3, *_TESTLIB_WRONG}) if self._testlib else [42]
        """Exit codes after which the solution's own ending still matters. testlib's `_pc(n)` exits with n."""

    def program(self) -> Program:
        with self._compiling:
            self._program = self._program or self._compile()
        return self._program

    def _compile(self) -> Program:
        # A Python file is compiled alone too, so that a syntax error is shown in the setter's own text.
        program = compile_own(self._engine, self._problem, self._source.tool.path)
        if self._source.protocol != "python":
            return program
        bundle = {f"run_{program.name}": script(self._source, self._problem.spec, ICPC_SHARES)}
        return self._engine.compile(bundle, language=program.language.name, stranger=self._problem.imported)

    def call(self, test_input: Data, answer: Data, output: Data = b"") -> Call:
        files: dict[str, Data] = {"input": test_input, "answer": answer}
        extra = () if self._source.protocol == "python" else self._source.tool.arguments
        if self._source.protocol == "testlib":
            files |= {} if self._source.interactive else {"output": output}
            return Call(self.program(), self.limits, ("input", "output", "answer", *extra), files)
        outputs = tuple(f"feedback/{name}.txt" for name in _FEEDBACK)
        return Call(
            self.program(), self.limits, ("input", "answer", "feedback/", *extra), {**files, "feedback/": b""}, outputs
        )

    def check(self, test_input: Data, output: Data, answer: Data) -> Ruling:
        """A Blob is checked once; bytes every time."""
        call = self.call(test_input, answer, output)
        stdin = b"" if "output" in call.files else output
        if isinstance(output, Blob):
            run = self._engine.run(
                call.program, args=call.args, stdin=stdin, limits=call.limits, files=call.files, outputs=call.outputs
            )
            return self.ruling(run)
        done = self._engine.quick(
            call.program, call.limits, read(stdin), args=call.args, files=call.files, outputs=call.outputs
        )
        return self._heard(done, done.files)

    def ruling(self, run: Run) -> Ruling:
        return self._heard(run, run.files)

    def fault(self, message: str, hint: str = "") -> CheckerFault:
        return CheckerFault(f"the {self._source.role} {message}", Place(self._source.shown), hint)

    def scaled(self, ruling: Ruling, jury_ruling: Callable[[], Ruling | None]) -> Ruling:
        """With score.txt as a share of what the jury scores, where that is known."""
        if ruling.score is None or (jury := jury_ruling()) is None:
            return ruling
        if ruling.score == (full := jury.full_score):
            return ruling
        if ruling.score > full:
            raise self.fault(
                f"FINDS THAT THE OUTPUT BEATS THE JURY'S: it scores {float(ruling.score):g}, the jury {float(full):g}"
            )
        return Ruling(ruling.score / full, ruling.message)

    def _heard(self, facts: Facts, files: Mapping[str, Data]) -> Ruling:
        if facts.exceeded or facts.exit_code is None:
            raise self.fault(_joined(facts.ending, last_words(facts.stderr, _MESSAGE_LENGTH)))
        said = {name: read(files.get(f"feedback/{name}.txt", b"")).strip() for name in _FEEDBACK}
        if self._testlib and self._source.protocol == "icpc":
            # DOMjudge's variant writes its message to a file, without the leading word.
            word = {7: b"points ", 3: b"FAIL "}.get(facts.exit_code, b"")
            return self._heard_testlib(replace(facts, stderr=word + said["judgemessage"]))
        if self._testlib:
            return self._heard_testlib(facts)
        message = _line(said["judgeerror"] or said["judgemessage"] or said["teammessage"])
        if facts.exit_code != 42:
            message = message or last_words(facts.stderr, _MESSAGE_LENGTH)
        if facts.exit_code == 43:
            return Ruling(Fraction(0), message)
        if facts.exit_code != 42:
            if self._source.protocol == "python":
                raise self.fault(_joined("reports a fault in the package", message))
            hint = "an ICPC output validator exits with 42 to accept and 43 to reject"
            raise self.fault(_joined(facts.ending, message), hint)
        if said["score"] and said["score_multiplier"]:
            raise self.fault("writes both score.txt and score_multiplier.txt")
        score = self._number(said["score"]) if said["score"] else None
        return Ruling(self._share(said["score_multiplier"] or b"1"), message, score)

    def _heard_testlib(self, facts: Facts) -> Ruling:
        word, points, percent, text = (_TESTLIB_LINE.findall(facts.stderr) or [(b"", b"", b"", facts.stderr)])[-1]
        if percent:
            return Ruling(self._share(percent + b"e-2"), _line(text))
        if facts.exit_code == 7 and points:
            return Ruling(self._share(points), _line(text))
        if word == b"FAIL" or facts.exit_code not in (*_TESTLIB_RIGHT, *_TESTLIB_WRONG):
            raise self.fault(
                _joined("reports a fault in the package" if word == b"FAIL" else facts.ending, _line(text))
            )
        return Ruling(Fraction(facts.exit_code in _TESTLIB_RIGHT), _line(text))

    def _share(self, text: bytes) -> Fraction:
        share = self._number(text)
        if share > 1:
            raise self.fault(
                f"awards {float(share):g} of a test", "give a share from 0 to 1; it is multiplied by the points"
            )
        # 0.333333333 stands for a third, so that scores add up.
        simple = share.limit_denominator(10_000)
        return simple if 0 < simple < 1 and abs(simple - share) < Fraction(2, 10**9) else share

    def _number(self, text: bytes) -> Fraction:
        if len(text) > 400 or not NUMBER.fullmatch(text) or Fraction(text.decode()) < 0:
            raise self.fault(f"gives the score `{excerpt(text)}`, which is not a number of at least 0")
        return Fraction(text.decode())


def _line(text: bytes) -> str:
    return excerpt(b" ".join(text[: 4 * _MESSAGE_LENGTH].split()), _MESSAGE_LENGTH)


def _joined(what: str, detail: str) -> str:
    return f"{what}: {detail}" if detail else what
