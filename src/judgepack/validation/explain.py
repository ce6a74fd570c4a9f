"""From a reader's fault to a message with its line, column, case, variable, value and constraint."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from typing import Any

from judgepack.diagnostics import Place, Rejected, excerpt
from judgepack.language.model import Matches, Pattern, Repeat, Spec
from judgepack.language.walk import constant
from judgepack.language.write import show
from judgepack.validation.checks import names_in
from judgepack.validation.clues import Broken, Clue, Flawed, Named, Value
from judgepack.validation.locate import offset_of
from judgepack.validation.lowering import LoweredSpec
from judgepack.validation.malformed import described, token_at
from judgepack.validation.parsing import Scan
from judgepack.validation.runtime.scanner import Fault, Malformed
from judgepack.validation.schedule import Timeline

_WIDEST_QUOTE = 1000
"""Past this column the line is too long to carry around, and the hint quotes a part."""
_BLOCK = 1 << 20


@dataclass(frozen=True)
class Cause:
    """The parts of a message that programs may want; None where one does not apply."""

    case: int | None = None
    variable: str | None = None
    value: str | None = None
    constraint: str | None = None


class Illegal(Rejected):
    def __init__(self, message: str, place: Place | None = None, hint: str = "", cause: Cause | None = None) -> None:
        super().__init__(message, place, hint)
        self.cause = cause or Cause()


def explained(fault: Fault, data: bytes, name: str, lowered: LoweredSpec, layout: Callable[[], Scan]) -> Illegal:
    """`layout` gives a scan with no rules, should a value have to be found again."""
    if isinstance(fault, Broken):
        at, message, cause = _broken(fault, data, lowered, layout)
        hints = [f"the constraint is at {replace(lowered.rules[fault.rule].constraint.place, column=0)}"]
    else:
        assert isinstance(fault, Malformed)
        at, message, cause = _malformed(fault, data, lowered.spec)
        hints = []
    place = _place(data, at, name)
    if place.column > _WIDEST_QUOTE:
        hints.insert(0, f"the line has `{excerpt(data[at - 30 : at + 40].splitlines()[0])}` there")
    if cause.case is not None:
        message = f"in case {cause.case}: {message}"
    return Illegal(message, place, "; ".join(hints), cause)


def _place(data: bytes, at: int, name: str) -> Place:
    # In blocks, because `data` may be a large mapped file.
    line = 1 + sum(data[start : min(start + _BLOCK, at)].count(b"\n") for start in range(0, at, _BLOCK))
    start = data.rfind(b"\n", 0, at) + 1
    text = data[start : at + 200].partition(b"\n")[0] if at - start < _WIDEST_QUOTE else b""
    return Place(name, line, at - start + 1, "" if b"\0" in text else text.decode(errors="replace"))


def _malformed(fault: Malformed, data: bytes, spec: Spec) -> tuple[int, str, Cause]:
    variable = spec.variables.get(fault.name)
    if variable:
        case = fault.subscripts[0] if fault.name in names_in(spec, spec.cases) else None
    else:
        case = _case_being_read(fault.subscripts, spec)
    label = _label(fault.name, fault.subscripts[case is not None :]) if variable else ""
    cause = Cause(_counted(case, spec), label or None, excerpt(token_at(data, fault.at)) or None)
    return fault.at, described(fault, data, label), cause


def _case_being_read(subscripts: Sequence[int], spec: Spec) -> int | None:
    is_case = all(node is spec.cases or not isinstance(node, Repeat) for node in spec.layout)
    return subscripts[0] if subscripts and is_case else None


def _counted(case: int | None, spec: Spec) -> int | None:
    """Cases count from 1, however the spec numbers them."""
    first = constant(spec.cases.axis.first) if spec.cases else None
    return case - first + 1 if case is not None and isinstance(first, int) else case


def _label(name: str, subscripts: Sequence[int]) -> str:
    return name + "".join(f"[{excerpt(show(number), 24)}]" for number in subscripts)


def _broken(fault: Broken, data: bytes, lowered: LoweredSpec, layout: Callable[[], Scan]) -> tuple[int, str, Cause]:
    constraint = lowered.rules[fault.rule].constraint
    blamed, context = fault.clues()
    if constraint.pairwise:  # The setter wrote no count, so the pair that it counted is named in its place.
        blamed = list(_values_in(blamed))
    flaws = [clue for clue in blamed if isinstance(clue, Flawed)][:1]
    # A flaw shows at its first item. Otherwise the value that was read last is the one that broke the rule.
    main = next(chain(_values_in(flaws), _latest_first(_values_in(blamed), lowered.spec)), None)
    subject = next(chain(flaws, (clue for clue in blamed if clue is main or isinstance(clue, Named))), None)
    words = _Namer(lowered.spec, list(_values_in([*blamed, *context])))

    message = f"{words.clue(subject) or 'the input'}{', which' if flaws else ''} breaks `{constraint.written}`"
    others = (words.clue(clue) for clue in (*blamed, *context) if clue != subject and not isinstance(clue, Flawed))
    if listed := ", ".join(dict.fromkeys(filter(None, others))):
        message += f", where {listed}"
    if fault.cause:
        message += ": it divides by zero" if isinstance(fault.cause, ZeroDivisionError) else f": {fault.cause}"

    case = _case_being_read(fault.subscripts, lowered.spec) if words.case is None else words.case
    cause = Cause(_counted(case, lowered.spec), constraint=constraint.written)
    if isinstance(subject, Named):
        cause = replace(cause, variable=subject.label, value=_shown(subject.value))
    elif main:
        cause = replace(cause, variable=words.name(main), value=_shown(main.value))

    at = offset_of(main, data, layout()) if main else None
    if at is None:
        return data.rfind(b"\n", 0, max(fault.at - 1, 0)) + 1, message, cause
    if isinstance(constraint.body, Matches) and main and isinstance(main.value, str):
        at += _first_mismatch(constraint.body.pattern, main.value)
    return at, message, cause


def _values_in(clues: Iterable[Clue]) -> Iterator[Value]:
    for clue in clues:
        if isinstance(clue, Value):
            yield clue
        elif isinstance(clue, Named):
            yield from _values_in(clue.source)
        elif isinstance(clue, Flawed):
            yield from _values_in(part for item in clue.items for part in item)


def _latest_first(values: Iterable[Value], spec: Spec) -> list[Value]:
    timeline = Timeline(spec.layout)

    def order(value: Value) -> list[int]:
        variable = spec.variables[value.name]
        lists = zip(variable.axes, value.subscripts, strict=True)
        return [*(part for axis, number in lists for part in (timeline.after[axis], number)), timeline.after[variable]]

    return sorted(values, key=order, reverse=True)


def _first_mismatch(pattern: Pattern, text: str) -> int:
    """The first character that no match could have there, or 0."""
    state = 0
    for position, char in enumerate(text):
        state = pattern.transitions[state][ord(char) - 32]
        if state < 0:
            return position
    return 0


class _Namer:
    """Names values. Where all lie in one case, that is said once instead of in every subscript."""

    def __init__(self, spec: Spec, values: Sequence[Value]) -> None:
        self._inside = set(names_in(spec, spec.cases))
        cases = {value.subscripts[0] for value in values if value.name in self._inside}
        self.case = cases.pop() if len(cases) == 1 else None

    def name(self, value: Value) -> str:
        return _label(value.name, value.subscripts[self.case is not None and value.name in self._inside :])

    def clue(self, clue: Clue) -> str:
        match clue:
            case Value():
                return f"{self.name(clue)} = {_shown(clue.value)}"
            case Named():
                return f"{clue.label} = {_shown(clue.value)}"
            case Flawed(reason, items):
                listed = [self._item(item) for item in items]
                return " ".join(filter(None, [*listed[:1], reason, " and ".join(listed[1:])]))
        return ""

    def _item(self, clues: Sequence[Clue]) -> str:
        listed = ", ".join(filter(None, map(self.clue, clues)))
        return listed if len(clues) == 1 else f"({listed})"


def _shown(value: Any) -> str:
    if isinstance(value, str):
        return f'"{excerpt(value, 40)}"' + (f" ({len(value)} characters)" if len(value) > 40 else "")
    if isinstance(value, Fraction):
        return _shown(_as_decimal(value)) if 10**60 % value.denominator == 0 else _ratio(value)
    text = show(value)
    return text if len(text) <= 40 else f"{text[:40]}... ({len(text)} characters)"


def _as_decimal(value: Fraction) -> Decimal:
    places = next(places for places in range(61) if 10**places % value.denominator == 0)
    return Decimal(f"{show(int(value * 10**places))}e-{places}")


def _ratio(value: Fraction) -> str:
    return f"{_shown(value.numerator)}/{_shown(value.denominator)}"
