"""Restates a spec in integers, so that one solver serves every kind of value.

A decimal is a count of its smallest unit, with its number of digits beside it. A character, or a word from a fixed
list, is an index into one sorted vocabulary. Any other text keeps its kind, and its length is a number of its own.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial, reduce

from judgepack.generation.analysis.algebra import polynomial, rebuilt, rebuilt_domain, substituted
from judgepack.language.implied import certainly
from judgepack.language.intervals import Ranges, interval_of, with_letters
from judgepack.language.model import (
    Aggregate,
    Among,
    Binary,
    Compare,
    Const,
    Constraint,
    Domain,
    Expr,
    Field,
    Function,
    GraphHas,
    In,
    Interval,
    Kind,
    Line,
    ListHas,
    Matches,
    OverList,
    Ref,
    Repeat,
    Scalar,
    Spec,
    Type,
    Variable,
)
from judgepack.language.patterns import accepts
from judgepack.language.walk import all_of, any_of, compare, constant, current, domain_parts, each_of, type_of, walk
from judgepack.properties.parts import Operand

_CHARACTERS = tuple(map(chr, range(33, 127)))
_USUAL_DECIMALS = 6
"""Digits after the point where the spec sets no limit."""


class EncodedSpec:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.ranges = dict(spec.ranges)
        self.options = _fixed_options(spec)
        """For tags and coded text, every value that the layout or a plain `in` allows."""
        self.vocabulary = sorted({*_CHARACTERS, *_texts_in(spec), *_text_options(self.options)})
        self.codes = {text: code for code, text in enumerate(self.vocabulary)}
        self.coded = {variable for variable, options in self.options.items() if isinstance(options[0], str)}
        self.numbers: dict[Variable, Variable] = {}
        """The integer that stands for each name; free text stands for itself."""
        self.measures: dict[Variable, Variable] = {}
        """The length of each free text, and the digits of each decimal."""
        self.places: dict[Variable, int] = {}
        for variable in spec.variables.values():
            self._declare(variable)
        self.lengths = {axis: self.translate(axis.length) for axis in spec.axes}
        self.firsts = {axis: self.translate(axis.first) for axis in spec.axes}

    def _declare(self, variable: Variable) -> None:
        name, known = variable.name, self.spec.ranges[variable.name]
        self.numbers[variable] = variable if variable.kind is Kind.INT else replace(variable, kind=Kind.INT)
        if variable in self.coded:
            codes = [self.codes[str(option)] for option in self.options[variable]]
            self.ranges[name] = Interval(min(codes), max(codes))
        elif variable.kind is Kind.DECIMAL:
            places = self.places[variable] = _most_decimals(self.spec, variable)
            low = None if known.low is None else math.ceil(known.low * 10**places)
            self.ranges[name] = Interval(low, None if known.high is None else math.floor(known.high * 10**places))
            self._measure(variable, f"decimals({name})", Interval(0, places))
        elif variable.kind is not Kind.INT:
            self.numbers[variable] = variable
            self._measure(variable, f"len({name})", known)

    def _measure(self, variable: Variable, name: str, known: Interval) -> None:
        self.measures[variable] = replace(variable, name=name, kind=Kind.INT)
        self.ranges[name] = known

    def code(self, value: Scalar) -> int:
        return self.codes[value] if isinstance(value, str) else int(value)

    def is_code(self, number: Variable) -> bool:
        """Whether it is an index into `vocabulary`."""
        return any(self.numbers[named] is number for named in self.coded)

    def presence(self, ref: Ref) -> Expr | None:
        """The condition under which a name of some variants has a value."""
        if (tag := ref.variable.tag) is None:
            return None
        row = Ref(self.numbers[tag], ref.subscripts[: len(tag.axes)])
        return In(row, tuple(map(self.code, ref.variable.tag_values)))

    def translate(self, expr: Expr) -> Expr:
        match expr:
            case Const(str(text)):
                return Const(self.codes[text])
            case Ref(variable):
                number = self._at(self.numbers[variable], expr)
                return Binary("/", number, Const(10 ** self.places[variable])) if variable in self.places else number
            case Function("len" | "decimals", (Ref(variable) as ref,)) if variable in self.measures:
                return self._at(self.measures[variable], ref)
            case Function("decimals"):
                return Const(0)
            case In(operand, options) if isinstance(options[0], str):
                return In(self.translate(operand), tuple(map(self.code, options)))
            case In(Ref(variable) as ref, options) if variable in self.places:
                units = (option * 10 ** self.places[variable] for option in options)
                return In(self._at(self.numbers[variable], ref), tuple(int(u) for u in units if u == int(u)))
            case Matches(operand, pattern) if not (isinstance(operand, Ref) and operand.variable in self.measures):
                return In(self.translate(operand), tuple(self.codes[t] for t in self.vocabulary if accepts(pattern, t)))
            case Compare(operands, ops) if any(type_of(operand) is Type.RATIONAL for operand in operands):
                sides = list(map(self.translate, operands))
                return reduce(partial(Binary, "and"), map(_in_whole_numbers, sides, ops, sides[1:]))
            case ListHas(prop, key, domain) if Operand.ANY_KEY in prop.operands:
                scaled = tuple(_scaled(self.translate(part)) for part in key)
                return ListHas(prop, scaled, self.translate_domain(domain))
            case Aggregate() | ListHas() | GraphHas():
                bare = rebuilt(replace(expr, domain=Domain()), self.translate)
                assert isinstance(bare, OverList)
                return replace(bare, domain=self.translate_domain(expr.domain))
        return rebuilt(expr, self.translate)

    def length_of(self, text: Expr) -> Expr | None:
        """Of a free text or a constant one, once it is translated."""
        if isinstance(text, Ref) and text.variable in self.measures:
            return self._at(self.measures[text.variable], text)
        if isinstance(text, Const):
            return Const(len(self.vocabulary[int(text.value)]))
        return None

    def _at(self, variable: Variable, ref: Ref) -> Ref:
        return Ref(variable, tuple(at and self.translate(at) for at in ref.subscripts))

    def translate_domain(self, domain: Domain) -> Domain:
        """Afterwards a guard asks only that its subscripts be in range: variants are part of the condition."""
        domain = rebuilt_domain(domain, self.translate)
        binders = tuple(
            replace(binder, options=tuple(self.code(o) if isinstance(o, str) else o for o in binder.options))
            if isinstance(binder, Among)
            else binder
            for binder in domain.binders
        )
        present = [self.presence(guard) for guard in domain.guards if isinstance(guard, Ref)]
        guards = tuple(guard for guard in domain.guards if isinstance(guard, Aggregate) or any(guard.subscripts))
        return Domain(binders, guards, all_of(*dict.fromkeys(present), domain.condition))

    def constraints(self, given: tuple[Constraint, ...]) -> Iterator[Constraint]:
        """The constraints in integers, each `for` over constants spelt out."""
        for constraint in given:
            pending = [(constraint.body, constraint.domain)]
            for among in (binder for binder in constraint.domain.binders if isinstance(binder, Among)):
                pending = [_given(among, Const(option), *each) for each in pending for option in among.options]
            for body, domain in pending:
                yield replace(constraint, body=self.translate(body), domain=self.translate_domain(domain))

    def implicit(self) -> Iterator[Constraint]:
        """What the layout itself demands."""
        for variable, number in self.numbers.items():
            ref = current(number)
            domain = replace(each_of(*variable.axes), condition=self.presence(ref))
            if variable in self.options:
                body: Expr = In(ref, tuple(map(self.code, self.options[variable])))
                yield Constraint(body, domain, f"the values of {variable.name}", variable.place)
            elif variable in self.places:
                spare = Binary("-", Const(self.places[variable]), current(self.measures[variable]))
                body = compare(Binary("%", ref, Binary("^", Const(10), spare)), "==", 0)
                yield Constraint(body, domain, f"the digits of {variable.name}", variable.place)
        for axis, length in self.lengths.items():
            domain = replace(each_of(*axis.path[:-1]), condition=self.axis_presence(axis))
            yield Constraint(compare(length, ">=", 0), domain, "a length is never negative", axis.place)
        for node in self.spec.repeats:
            if differs := self._unlike_sentinel(node):
                written = f'no line before the end is "{node.sentinel}"'
                yield Constraint(differs, each_of(*node.axis.path), written, node.axis.place)

    def axis_presence(self, axis: object) -> Expr | None:
        arrays = (each for each in self.numbers if each.is_array and each.axes[-1] is axis)
        return next((self.presence(current(array)) for array in arrays), None)

    def _unlike_sentinel(self, repeat: Repeat) -> Expr | None:
        """Covers a first line of single integers and texts. `needs_validator` tells of any other."""
        if repeat.sentinel is None or not _is_plain(first := repeat.body[0]):
            return None
        assert isinstance(first, Line)
        whole_line = len(first.items) == 1
        tokens = [repeat.sentinel] if whole_line else repeat.sentinel.split(" ")
        differences: list[Expr] = []
        for item, token in zip(first.items, tokens, strict=False):
            assert isinstance(item, Field)
            if item.variable.kind is not Kind.INT:
                differences.append(self.translate(compare(current(item.variable), "!=", Const(token))))
            elif token.removeprefix("-").isdecimal():
                differences.append(compare(current(item.variable), "!=", int(token)))
            else:
                return None
        return any_of(*differences) if len(tokens) == len(first.items) else None

    @cached_property
    def needs_validator(self) -> bool:
        """Whether an input that meets every fact may still be illegal.

        A line may equal a sentinel. Or a rule may divide by zero in a part that the facts skip, as they do one side of
        an `or` where the other holds.
        """
        spec = self.spec
        may_meet_sentinel = any(each.sentinel is not None and not _is_plain(each.body[0]) for each in spec.repeats)
        return may_meet_sentinel or any(may_break(rule, spec.ranges) for rule in spec.constraints)


def may_break(rule: Constraint, ranges: Ranges) -> bool:
    """Whether the ranges of its names let a rule divide by zero, or take a power that is not defined."""
    ranges = with_letters(rule.domain, ranges)
    for part in walk(rule.body, *domain_parts(rule.domain)):
        if not isinstance(part, Binary) or constant(part) is not None:
            continue
        if part.op in ("/", "//", "%") and not certainly(compare(part.right, "!=", 0), ranges):
            return True
        if part.op == "^":
            is_bounded = interval_of(part, ranges).high is not None
            if not (is_bounded and certainly(compare(part.right, ">=", 0), ranges)):
                return True
    return False


def _scaled(expr: Expr) -> Expr:
    """A positive multiple with no fraction in it: integers are many times faster to work with."""
    poly = polynomial(expr)
    return (poly * poly.denominator).expr() if poly.denominator > 1 and poly.is_integral else expr


def _in_whole_numbers(left: Expr, op: str, right: Expr) -> Expr:
    difference = Binary("-", left, right)
    return compare(left, op, right) if _scaled(difference) == difference else compare(_scaled(difference), op, 0)


def _given(among: Among, value: Const, body: Expr, domain: Domain) -> tuple[Expr, Domain]:
    rest = replace(domain, binders=tuple(binder for binder in domain.binders if binder != among))
    return substituted(body, among.letter, value), rebuilt_domain(rest, lambda e: substituted(e, among.letter, value))


def _is_plain(node: object) -> bool:
    if not isinstance(node, Line):
        return False
    odd = (Kind.DECIMAL,) if len(node.items) == 1 else (Kind.DECIMAL, Kind.LINE)
    return all(isinstance(i, Field) and not i.variable.is_array and i.variable.kind not in odd for i in node.items)


def _about_every_value(constraint: Constraint, ref: Expr) -> bool:
    domain = constraint.domain
    if not isinstance(ref, Ref) or any(ref.subscripts) or domain.condition:
        return False
    return domain.binders == each_of(*ref.variable.axes).binders and all(guard == ref for guard in domain.guards)


def _fixed_options(spec: Spec) -> dict[Variable, tuple[int | str, ...]]:
    options: dict[Variable, tuple[int | str, ...]] = {
        variable: (" ", *_CHARACTERS) if variable in spec.spaced_rows else _CHARACTERS
        for variable in spec.variables.values()
        if variable.kind is Kind.CHAR
    }
    options |= spec.tags
    for constraint in spec.constraints:
        body = constraint.body
        if isinstance(body, In) and isinstance(body.options[0], str) and _about_every_value(constraint, body.operand):
            assert isinstance(body.operand, Ref)
            variable = body.operand.variable
            texts = [str(option) for option in body.options]
            has_spaces = variable.kind is Kind.LINE or variable in spec.spaced_rows
            writable = tuple(text for text in texts if has_spaces or (text and " " not in text))
            if writable and (variable.kind is not Kind.LINE or all(texts)):
                allowed = tuple(text for text in writable if text in options.get(variable, writable))
                options[variable] = allowed or options[variable]
    return options


def _text_options(options: dict[Variable, tuple[int | str, ...]]) -> Iterator[str]:
    return (option for each in options.values() for option in each if isinstance(option, str))


def _texts_in(spec: Spec) -> Iterator[str]:
    for constraint in spec.constraints:
        parts = list(walk(constraint.body, *domain_parts(constraint.domain)))
        domains = [constraint.domain, *(part.domain for part in parts if isinstance(part, OverList))]
        values = [part.value for part in parts if isinstance(part, Const)]
        for listed in (*parts, *(binder for domain in domains for binder in domain.binders)):
            values += listed.options if isinstance(listed, In | Among) else ()
        yield from (value for value in values if isinstance(value, str))
    for node in spec.repeats:
        if node.sentinel is not None:
            yield from (node.sentinel, *node.sentinel.split(" "))


def _most_decimals(spec: Spec, variable: Variable) -> int:
    """The limit that the spec sets, or else enough digits to write every constant that it compares the name with."""
    digits, limits, needed = Function("decimals", (current(variable),)), [], _USUAL_DECIMALS
    for constraint in spec.constraints:
        parts = list(walk(constraint.body))
        if any(isinstance(part, Ref) and part.variable is variable for part in parts):
            for value in filter(None, map(constant, parts)):
                if not isinstance(value, str):
                    needed = max(needed, next((d for d in range(40) if 10**d % value.denominator == 0), 0))
        for chain in (part for part in parts if isinstance(part, Compare) and digits in part.operands):
            at = chain.operands.index(digits)
            for other, op, upward in ((at + 1, at, "<"), (at - 1, at - 1, ">")):
                if 0 <= op < len(chain.ops) and isinstance(count := constant(chain.operands[other]), int):
                    needed = max(needed, count + 1) if count < 100 else needed
                    if chain.ops[op][0] in (upward, "=") and not constraint.domain.condition:
                        limits.append(count - (chain.ops[op] == upward))
    return max(min(limits, default=needed), 0)
