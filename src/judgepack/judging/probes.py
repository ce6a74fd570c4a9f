"""What a build asks of the checker and the answers: that wrong outputs fail, and that none always passes."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice

from judgepack.checking import INTEGER, NUMBER
from judgepack.diagnostics import Diagnostic, Level, SpecError, excerpt, nearest
from judgepack.finished import Blob, Test
from judgepack.judging.checker import CheckerFault, blaming
from judgepack.judging.comparisons import Tolerance, tokens
from judgepack.judging.judge import Judge
from judgepack.judging.runs import read
from judgepack.judging.scoring import members
from judgepack.workspace.kinds import CheckedInteractive
from judgepack.workspace.model import CheckerTest, Comparison

PROBED_TESTS = 3
CONSTANT_CANDIDATES = 3
_LARGEST_PROBE = 1 << 20
_SCANNED_TOKENS = 10_000
_JUNK = b"\x01junk?! -- \xff\xfe 1x nan\n"
_NUMBER_TOKEN = re.compile(rb"(?<!\S)-?[0-9][0-9.]*(?!\S)")

Good = tuple[Test, Blob]
"""A test and an output that is right for it."""


@dataclass(frozen=True)
class _Damage:
    what: str
    damage: Callable[[bytes], bytes]
    level: Level | None
    """Of the complaint if it passes on every test tried. None: it only must not crash the checker."""
    binds_interactors: bool = True


def _renumbered(number: bytes, keep: int) -> Callable[[bytes], bytes]:
    """The first number is often a count: with it kept, the checker gets as far as using the others."""

    def damage(good: bytes) -> bytes:
        start = next((match.end() for match in islice(_NUMBER_TOKEN.finditer(good), keep)), 0)
        return good[:start] + _NUMBER_TOKEN.sub(number, good[start:])

    return damage


def _cut(good: bytes) -> bytes:
    parts = good.rsplit(None, 1)
    return parts[0] + b"\n" if len(parts) == 2 else good


# An empty or shortened output is right in some problems, so those two only warn.
_DAMAGES = (
    _Damage("an empty output", lambda good: b"" if good.strip() else good, "warning"),
    _Damage("a right output without its last token", _cut, "warning"),
    _Damage("a right output with junk after it", lambda good: good + _JUNK, "error", binds_interactors=False),
    _Damage("junk", lambda good: _JUNK, "error"),
    _Damage("an output of huge numbers", _renumbered(b"2000000000", 0), None),
    _Damage("an output of negative numbers", _renumbered(b"-2000000000", 1), None),
)


def examine_checker(judge: Judge, tests: Sequence[Test]) -> list[Diagnostic]:
    """Raises CheckerFault if the checker crashes, except that an imported one need only judge real solutions."""
    found = run_checker_tests(judge, tests)
    # A checker that follows an interactor never reads what a solution wrote.
    is_shielded = isinstance(judge.problem.kind, CheckedInteractive)
    for examine in (check_answers,) if is_shielded else (check_answers, probe_checker, constant_outputs):
        try:
            found += examine(judge, tests)
        except CheckerFault as fault:
            if not judge.problem.imported:
                raise
            found.append(replace(fault.diagnostic, level="warning"))
    return found


def probe_checker(judge: Judge, tests: Sequence[Test]) -> list[Diagnostic]:
    """Raises CheckerFault if damaged outputs make the checker crash."""
    if judge.custom is None:
        return []
    good = [(test, output) for test, output in _good_outputs(judge, tests) if output.size <= _LARGEST_PROBE]
    # The longest outputs give a probe the most to damage, and the shortest inputs are quick to read.
    small = sorted(good, key=lambda pair: pair[0].input.size)[: max(PROBED_TESTS, len(good) // 2)]
    chosen = sorted(small, key=lambda pair: -pair[1].size)[:PROBED_TESTS]
    # With no right output to start from, a number stands in for one.
    stand_in = [(min(tests, key=lambda test: test.input.size), judge.engine.store.put_bytes(b"1\n"))]
    found = judge.engine.map(lambda probe: _probe(judge, probe, chosen or stand_in, good), _DAMAGES)
    return [*filter(None, found), *_white_space(judge, chosen[:1])]


def _probe(judge: Judge, probe: _Damage, chosen: Sequence[Good], everything: Sequence[Good]) -> Diagnostic | None:
    def outcomes(pairs: Sequence[Good]) -> Iterator[bool]:
        for test, output in pairs:
            if (damaged := probe.damage(read(output))) != read(output):
                yield _passes(judge, test, judge.engine.store.put_bytes(damaged), probe.what)

    tried = list(outcomes(chosen))
    if not (probe.level and tried and all(tried) and all(outcomes(everything))):
        return None
    assert judge.custom
    # Many interactors stop reading at the last line that they need, and every judge allows that.
    if not judge.problem.kind.has_answers and not probe.binds_interactors:
        return None
    said = judge.custom.fault(f"accepts {probe.what} on every test").diagnostic
    lenient = judge.problem.imported or judge.problem.constant_answer
    hint = "read every value within its bounds, and reach the end of the output before accepting"
    return Diagnostic("warning" if lenient else probe.level, said.message, said.place, hint)


def _white_space(judge: Judge, chosen: Sequence[Good]) -> Iterator[Diagnostic]:
    what = "a right output with spaces at its line ends"
    for test, output in chosen:
        padded = judge.engine.store.put_bytes(read(output).replace(b"\n", b" \n"))
        if judge.custom and not _passes(judge, test, padded, what):
            said = judge.custom.fault(f"rejects {what}, on test {test.name}").diagnostic
            yield Diagnostic("warning", said.message, said.place, "contestants expect these to be ignored")


def _good_outputs(judge: Judge, tests: Sequence[Test]) -> list[Good]:
    pairs = judge.runner.jury_outputs(tests)
    passed = judge.engine.map(lambda pair: _passes(judge, *pair, "the jury's answer"), pairs)
    return [pair for pair, ok in zip(pairs, passed, strict=True) if ok]


def _passes(judge: Judge, test: Test, output: Blob, what: str) -> bool:
    assert test.answer
    with blaming(f"{what} on test {test.name}"):
        return judge.check(test.input, output, test.answer).share == 1


def check_answers(judge: Judge, tests: Sequence[Test]) -> list[Diagnostic]:
    """That the checker accepts each answer, or the interactor each transcript, and that a tolerance suits them."""
    problem = judge.problem
    if judge.custom is None:
        checker = problem.kind.decider
        if isinstance(checker, Comparison) and checker.name == "float":
            return list(_tolerance_warnings(checker, tests))
        return []
    what = "the jury's answer" if problem.kind.has_answers else "the transcript"

    def rejection(pair: Good) -> str | None:
        test, output = pair
        with blaming(f"{what} on test {test.name}"):
            ruling = judge.check(test.input, output, test.answer or b"")
        return None if ruling.share == 1 else f"test {test.name}: {ruling.message or 'no reason given'}"

    pairs = judge.runner.jury_outputs(tests)
    if not (rejected := list(filter(None, judge.engine.map(rejection, pairs)))):
        return []
    said = judge.custom.fault(f"does not accept {what} on {len(rejected)} of {len(pairs)} tests; {rejected[0]}")
    # An imported answer file may hold only hints for the checker, and a written transcript only illustrates.
    return [replace(said.diagnostic, level="error" if problem.kind.has_answers and not problem.imported else "warning")]


def _tolerance_warnings(comparison: Comparison, tests: Sequence[Test]) -> Iterator[Diagnostic]:
    tolerance = Tolerance(comparison)
    seen: dict[str, str] = {}
    for test in tests:
        assert test.answer
        with test.answer.path.open("rb") as stream:
            head = stream.read(_LARGEST_PROBE)
        for token in islice(tokens(head), _SCANNED_TOKENS):
            if not NUMBER.fullmatch(token):
                kind = "not finite" if token.lower().lstrip(b"+-") in (b"nan", b"inf", b"infinity") else "word"
            elif INTEGER.fullmatch(token):
                kind = "blurred" if tolerance.admits(token + b".99", token) else "integer"
            else:
                kind = "decimal"
            seen.setdefault(kind, f"`{excerpt(token, 30)}` on test {test.name}")
    if "not finite" in seen:
        yield Diagnostic("warning", f"the answer {seen['not finite']} is no number, so only the same text matches it")
    if "blurred" in seen:
        message = f"the tolerance also applies to integers: for the answer {seen['blurred']}, its neighbours pass too"
        yield Diagnostic("warning", message, hint="if integers must be exact, use an absolute tolerance or a checker")
    elif "integer" in seen and "decimal" not in seen:
        message = f"the answers are all integers, such as {seen['integer']}, yet a tolerance applies to them"
        yield Diagnostic("warning", message, hint="`checker: tokens` compares them exactly")


def run_checker_tests(judge: Judge, tests: Sequence[Test]) -> list[Diagnostic]:
    def run(case: CheckerTest) -> Diagnostic | None:
        test = next((test for test in tests if case.test in (test.source_name, test.name)), None)
        if test is None or test.answer is None:
            names = [test.source_name for test in tests]
            raise SpecError(f"there is no test `{case.test}`", case.place, nearest(case.test, names))
        output = judge.engine.store.put_bytes(case.output.removesuffix("\n").encode() + b"\n" * bool(case.output))
        with blaming(f"the output at {case.place}"):
            ruling = judge.check(test.input, output, test.answer)
        if (ruling.share == 1) == case.accept:
            return None
        message = (
            f"should be accepted, but is not: {ruling.message}" if case.accept else "should be rejected, but passes"
        )
        return Diagnostic("error", f"on test {test.name} this output {message}", case.place)

    return list(filter(None, judge.engine.map(run, judge.problem.checker_tests)))


def constant_outputs(judge: Judge, tests: Sequence[Test]) -> list[Diagnostic]:
    """That no one output wins the whole problem or, failing that, any subtask."""
    problem = judge.problem
    if problem.constant_answer or not tests:
        return []
    level: Level = "warning" if problem.imported else "error"
    good = _good_outputs(judge, tests)
    if winner := _constant_winner(judge, tests, good):
        hint = "add tests with other answers; if this is intended, set `constant_answer: true`"
        return [Diagnostic(level, f"{winner} passes every test", hint=hint)]
    found = []
    needed: dict[str, list[Test]] = {}
    for subtask in problem.subtasks:
        own = members(subtask, tests)
        needed[subtask.name] = [*own, *(test for name in subtask.depends for test in needed[name])]
        is_open = own and subtask.points and not subtask.constant_answer
        if is_open and (winner := _constant_winner(judge, needed[subtask.name], good)):
            hint = "add a test with another answer to it; if this is intended, give it `constant_answer: true`"
            found.append(Diagnostic(level, f"{winner} wins the subtask `{subtask.name}`", hint=hint))
    return found


def _constant_winner(judge: Judge, tests: Sequence[Test], good: Sequence[Good]) -> str | None:
    """Words for an output that passes all these tests. Their shortest answers, none, and a midpoint are tried."""
    names = {test.name for test in tests}
    outputs = {output for test, output in good if test.name in names}
    shortest = sorted(outputs, key=lambda blob: (blob.size, blob.digest))[:CONSTANT_CANDIDATES]
    by_size = sorted(tests, key=lambda test: test.input.size)
    for output in (*shortest, *map(judge.engine.store.put_bytes, [b"", *_midway(outputs)])):
        what = f"the constant output `{_shown(output)}`" if output.size else "an empty output"
        if all(_passes(judge, test, output, what) for test in by_size):
            return what
    return None


def _midway(answers: Collection[Blob]) -> list[bytes]:
    """Where every answer is one decimal, the number halfway between the extremes may be within a tolerance of all."""
    texts = [read(answer).strip() if answer.size < 40 else b"" for answer in answers]
    if not (all(map(NUMBER.fullmatch, texts)) and any(b"." in text for text in texts)):
        return []
    numbers = [Decimal(text.decode()) for text in texts]
    return [f"{(min(numbers) + max(numbers)) / 2:f}\n".encode()]


def _shown(output: Blob) -> str:
    return excerpt(read(output)[:100].strip(), 40)
