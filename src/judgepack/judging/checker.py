"""The problem's checker or interactor: how it is called, and what its exit code and messages mean."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from types import MappingProxyType

from judgepack.checking import BETTER, NUMBER
from judgepack.diagnostics import Place, Undecided, excerpt
from judgepack.engine.engine import Engine
from judgepack.engine.model import Call, Facts, Limits, Program, QuickRun, Run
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
_OPEN_ENDED_HINT = "if the jury's answer need not be the best, set `open_ended: true`"
_NOTHING: Mapping[str, Data] = MappingProxyType({})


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
    next_input: Data | None = None
    """From nextpass.in: the solution is to run again."""
    kept: Mapping[str, Data] = field(default_factory=dict)
    """The files that the program gets back in the next pass."""
    output: Data | None = None
    """What an interactor wrote for a checker."""

    @property
    def beats_jury(self) -> bool:
        return self.share == 1 and BETTER in self.message

    @property
    def full_score(self) -> Fraction:
        """For a ruling on the jury's own solution."""
        return Fraction(1) if self.score is None else self.score


class BuiltInChecker:
    def __init__(self, engine: Engine, comparison: Comparison) -> None:
        self._engine = engine
        self._comparison = comparison
        self.key: object = repr(comparison)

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
        self.may_write_score = source.kind == "icpc"
        self._folder = "" if source.protocol == "testlib" else "feedback/"
        self._output_name = "output" if source.protocol == "testlib" else "feedback/output.txt"
        self._program: Program | None = None
        self._compiling = threading.Lock()
        self.limits = Limits(cpu=max(10, 5 * problem.time_limit))
        self.accepting = sorted(set(range(256)) - {3, *_TESTLIB_WRONG}) if self._testlib else [42]
        """Exit codes after which the solution's own ending still matters. testlib's `_pc(n)` exits with n."""

    def program(self) -> Program:
        with self._compiling:
            self._program = self._program or self._compile()
        return self._program

    @property
    def key(self) -> object:
        """Changes with anything that could change a ruling."""
        return [self.program().key, self._source.tool.arguments, self._source.passes, self._source.open_ended]

    def _compile(self) -> Program:
        # A Python file is compiled alone too, so that a syntax error is shown in the setter's own text.
        program = compile_own(self._engine, self._problem, self._source.tool.path)
        if self._source.protocol != "python":
            return program
        bundle = {f"run_{program.name}": script(self._source, self._problem.spec, ICPC_SHARES)}
        return self._engine.compile(bundle, language=program.language.name, stranger=self._problem.imported)

    def call(self, test_input: Data, answer: Data, output: Data = b"", kept: Mapping[str, Data] = _NOTHING) -> Call:
        files: dict[str, Data] = {**kept, "input": test_input, "answer": answer}
        outputs = [f"{self._folder}nextpass.in"]
        if self._source.passes > 1:
            outputs.append(self._folder or "state.txt")
        if self._source.interactive and self._problem.kind.has_answers:
            outputs.append(self._output_name)
        extra = () if self._source.protocol == "python" else self._source.tool.arguments
        if self._source.protocol == "testlib":
            files |= {} if self._source.interactive else {"output": output}
            return Call(self.program(), self.limits, ("input", "output", "answer", *extra), files, tuple(outputs))
        outputs += [f"feedback/{name}.txt" for name in _FEEDBACK]
        arguments = ("input", "answer", "feedback/", *extra)
        return Call(self.program(), self.limits, arguments, {**files, "feedback/": b""}, tuple(outputs))

    def check(self, test_input: Data, output: Data, answer: Data, kept: Mapping[str, Data] = _NOTHING) -> Ruling:
        """A Blob is checked once; bytes every time."""
        call = self.call(test_input, answer, output, kept)
        stdin = b"" if "output" in call.files else output
        if isinstance(output, Blob):
            run = self._engine.run(
                call.program, args=call.args, stdin=stdin, limits=call.limits, files=call.files, outputs=call.outputs
            )
            return self.ruling(run)
        done = self._engine.quick(
            call.program, call.limits, read(stdin), args=call.args, files=call.files, outputs=call.outputs
        )
        return self.ruling(done)

    def fault(self, message: str, hint: str = "") -> CheckerFault:
        return CheckerFault(f"the {self._source.role} {message}", Place(self._source.shown), hint)

    def scaled(self, ruling: Ruling, jury_ruling: Callable[[], Ruling | None]) -> Ruling:
        """With score.txt as a share of what the jury scores, where that is known."""
        if ruling.score is None or (jury := jury_ruling()) is None:
            return ruling
        if ruling.score == (full := jury.full_score):
            return ruling
        if ruling.score < full:
            return Ruling(ruling.score / full, ruling.message)
        scores = f"it scores {float(ruling.score):g}, the jury {float(full):g}"
        if self._source.open_ended:
            return Ruling(Fraction(1), f"{BETTER}: {scores}")
        raise self.fault(f"FINDS THAT THE OUTPUT BEATS THE JURY'S: {scores}", _OPEN_ENDED_HINT)

    def ruling(self, run: Run | QuickRun) -> Ruling:
        ruling, left = self._heard(run, run.files), dict[str, Data](run.files)
        next_input, output = left.pop(f"{self._folder}nextpass.in", None), left.pop(self._output_name, None)
        if next_input is None or (self._testlib and ruling.share == 0):
            return replace(ruling, output=output)
        if ruling.share == 0:
            raise self.fault("rejects the output, yet writes nextpass.in")
        if self._source.passes == 1:
            hint = "set `passes` in problem.yaml"
            if self._problem.kind.interactor and not self._source.interactive:
                hint = "after an interactor, it runs once, when all passes are over"
            raise self.fault("asks for another pass", hint)
        return replace(ruling, output=output, next_input=next_input, kept=left)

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
                hint = _OPEN_ENDED_HINT if "BEATS THE JURY" in message else ""
                raise self.fault(_joined("reports a fault in the package", message), hint)
            hint = "an ICPC output validator exits with 42 to accept and 43 to reject"
            raise self.fault(_joined(facts.ending, message), hint)
        if said["score"] and said["score_multiplier"]:
            raise self.fault("writes both score.txt and score_multiplier.txt")
        score = self._number(said["score"]) if said["score"] else None
        return replace(self._awarded(said["score_multiplier"] or b"1", message), score=score)

    def _heard_testlib(self, facts: Facts) -> Ruling:
        word, points, percent, text = (_TESTLIB_LINE.findall(facts.stderr) or [(b"", b"", b"", facts.stderr)])[-1]
        if percent:
            return self._awarded(percent + b"e-2", _line(text))
        if facts.exit_code == 7 and points:
            return self._awarded(points, _line(text))
        if word == b"FAIL" or facts.exit_code not in (*_TESTLIB_RIGHT, *_TESTLIB_WRONG):
            raise self.fault(
                _joined("reports a fault in the package" if word == b"FAIL" else facts.ending, _line(text))
            )
        return Ruling(Fraction(facts.exit_code in _TESTLIB_RIGHT), _line(text))

    def _awarded(self, text: bytes, message: str) -> Ruling:
        share = self._number(text)
        if share > 1 and self._source.open_ended:
            return Ruling(Fraction(1), _joined(f"{BETTER}, by a factor of {float(share):.6g}", message))
        if share > 1:
            raise self.fault(
                f"awards {float(share):g} of a test", "give a share from 0 to 1; it is multiplied by the points"
            )
        # 0.333333333 stands for a third, so that scores add up.
        simple = share.limit_denominator(10_000)
        return Ruling(simple if 0 < simple < 1 and abs(simple - share) < Fraction(2, 10**9) else share, message)

    def _number(self, text: bytes) -> Fraction:
        if len(text) > 400 or not NUMBER.fullmatch(text) or Fraction(text.decode()) < 0:
            raise self.fault(f"gives the score `{excerpt(text)}`, which is not a number of at least 0")
        return Fraction(text.decode())


def _line(text: bytes) -> str:
    return excerpt(b" ".join(text[: 4 * _MESSAGE_LENGTH].split()), _MESSAGE_LENGTH)


def _joined(what: str, detail: str) -> str:
    return f"{what}: {detail}" if detail else what
