"""What kinds of answer a test has: a suite whose answers are all of one kind is weak, however large it is."""

from __future__ import annotations

import io
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice

from judgepack.checking import NUMBER
from judgepack.diagnostics import Diagnostic, excerpt
from judgepack.engine.engine import Engine
from judgepack.finished import Test
from judgepack.language.model import Ref
from judgepack.workspace.model import Problem
from judgepack.workspace.row_text import words_before

MAX_LINES = 200_000
"""Of one answer; the rest are not counted."""
SMALL_NUMBERS = "others up to 10"
LARGER_NUMBERS = ("10 to 10^3", "10^3 to 10^6", "10^6 to 2^31", "2^31 to 2^63", "2^63 or more")
"""Kinds of answer that say only how large a number is."""

_KEPT_NUMBERS = frozenset(range(-1, 10))
_LIMITS = (0, 10, 10**3, 10**6, 2**31, 2**63)
_SIZES = ("negative", SMALL_NUMBERS, *LARGER_NUMBERS)
_VAGUE = ("text", "several numbers")
"""Like the sizes, these say nothing of how alike two answers are."""
_ALIKE = 0.8
_MAX_WORDS = 8
_NOT_WORDS = ("negative", "several numbers", "empty", "text")
_CASE_LABEL = re.compile(rb"^(?:case|test|scenario|data set)[ #]*\d+[:.]?\s*", re.IGNORECASE)
_YES = re.compile(r"(?:yes|possible|tak|ja)\b", re.IGNORECASE)
_READ_BYTES = 1 << 16
_WORD = re.compile(rb"[A-Za-z][A-Za-z !.'_-]{0,23}|[^\w\s]{1,4}")


def kinds(problem: Problem, test_input: bytes, answer: bytes) -> Counter[str]:
    """How many cases have each kind of answer.

    Words and the smallest integers are kinds of their own; other numbers count by sign and size. Where an answer has a
    line for each case, or single values on all its lines, each line counts. Otherwise only the first line does, or the
    lines that are words: those lead the cases of a `YES`-and-a-witness answer.
    """
    if not problem.kind.runs_alone:
        return Counter()
    lines = Counter(map(bytes.strip, islice(io.BytesIO(answer), MAX_LINES)))
    del lines[b""]
    if not lines:
        return Counter({"empty": 1})
    if stated_cases(problem, test_input) != answer.count(b"\n"):
        first = next(iter(lines))
        words = Counter({line: count for line, count in lines.items() if _WORD.fullmatch(line)})
        if words == {first: 1} or any(b" " in _CASE_LABEL.sub(b"", line) for line in lines):
            lines = words or Counter([first])
    return _classified(lines)


def is_category(kind: str) -> bool:
    """Whether a kind is an outcome of its own, such as NO or -1, and not merely how large a number is."""
    return kind in ("-1", "0", "1", "2") or not (kind.isdigit() or kind in (*_SIZES, *_VAGUE))


def kinds_of_tests(engine: Engine, problem: Problem, tests: Sequence[Test]) -> list[dict[str, int]]:
    def of_test(test: Test) -> dict[str, int]:
        answer = test.answer
        if answer is None:
            return {}
        key = ["kinds", problem.spec and problem.spec.text, test.input, answer]
        return engine.store.memo(key, lambda: kinds(problem, test.input.path.read_bytes(), answer.path.read_bytes()))

    return engine.map(of_test, tests)


def weakness(problem: Problem, tests: Sequence[Test], spread: Sequence[Mapping[str, int]]) -> list[Diagnostic]:
    """A warning when one answer fills most secret tests, or all the large ones; a note when it fills most of those."""
    secret = [(test, set(found)) for test, found in zip(tests, spread, strict=True) if not test.sample]
    if not secret or problem.constant_answer or problem.found:
        return []
    largest = max(test.input.size for test, _ in secret)
    large = {test.name for test, _ in secret if test.input.size * 10 >= largest}
    alike: dict[str, set[str]] = {}  # For each outcome, the tests that have no other.
    for test, found in secret:
        if len(found) == 1 and is_category(kind := min(found)) and _says_no_more(test, kind):
            alike.setdefault(kind, set()).add(test.name)
    hint = f"`judgepack harden {problem.id}` searches for the tests that it lacks"
    for kind, names in sorted(alike.items(), key=lambda item: -len(item[1])):
        if len(names) > _ALIKE * len(secret):
            message = f"the suite looks weak: in {len(names)} of {len(secret)} secret tests every answer is {kind}"
            return [Diagnostic("warning", message, hint=hint)]
        if len(large) > 1 and large <= names:
            message = f"the suite looks weak: in its {len(large)} largest tests every answer is {kind}"
            return [Diagnostic("warning", message, hint=hint)]
        if len(large) > 1 and 3 * len(large & names) > 2 * len(large):
            message = f"in {len(large & names)} of the {len(large)} largest tests every answer is {kind}"
            return [Diagnostic("note", message, hint=hint)]
    return []


def _says_no_more(test: Test, kind: str) -> bool:
    """Whether an answer's kind is its whole outcome: `NO`, or `YES` and a witness, but not the `Sum` of `Sum 12`."""
    assert test.answer
    with test.answer.path.open("rb") as stream:
        lines = {_CASE_LABEL.sub(b"", line.strip()) for line in stream.readlines(_READ_BYTES)}
    return _YES.match(kind) is not None or (len(lines - {b""}) <= 1 and not kind.endswith(" ..."))


def overall(counts: Sequence[Mapping[str, int]]) -> dict[str, int]:
    """The kinds of several tests together, commonest first. Among many different words, the rare ones are `text`."""
    total: Counter[str] = Counter()
    for count in counts:
        total.update(count)
    words = [kind for kind in total if _WORD.fullmatch(kind.encode()) and kind not in _NOT_WORDS]
    if len(words) > _MAX_WORDS or "text" in total:
        for word in [word for word in words if total[word] * _MAX_WORDS < total.total()]:
            total["text"] += total.pop(word)
    return dict(sorted(total.items(), key=lambda item: (-item[1], item[0])))


def stated_cases(problem: Problem, test_input: bytes) -> int | None:
    """The number that opens a file of several cases."""
    if problem.spec is None or problem.spec.cases is None:
        return None
    count = problem.spec.cases.axis.length
    before = words_before(problem.spec, count.variable.name) if isinstance(count, Ref) else 0
    first = test_input[:40].split()[before or 0 :]
    return int(first[0]) if first and first[0].isdigit() else None


def _classified(lines: Counter[bytes]) -> Counter[str]:
    found: Counter[str] = Counter()
    words: Counter[str] = Counter()
    for line, count in lines.items():
        if line.isdigit():
            found[_size(float(line))] += count
        elif _WORD.fullmatch(value := _CASE_LABEL.sub(b"", line)):
            words[excerpt(value)] += count
        else:
            found[_kind(value)] += count
    return found + (words if len(words) <= _MAX_WORDS else Counter(text=words.total()))


def _kind(value: bytes) -> str:
    first, _, rest = value.partition(b" ")
    if not NUMBER.fullmatch(first):
        return excerpt(first) + " ..." if rest and _WORD.fullmatch(first) else "text" if value else "empty"
    return "several numbers" if rest else _size(float(first))


def _size(number: float) -> str:
    if number in _KEPT_NUMBERS:
        return str(int(number))
    if 0 < number < 1:
        tenths = min(int(number * 10), 9)
        return f"{tenths / 10:g} to {(tenths + 1) / 10:g}"
    return _SIZES[bisect_right(_LIMITS, number)]
