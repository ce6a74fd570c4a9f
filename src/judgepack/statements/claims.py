"""One condition of a spec as Markdown: a formula where that is plainest, and words elsewhere."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from judgepack.language.model import (
    Aggregate,
    Among,
    Binary,
    Compare,
    Const,
    Domain,
    Each,
    Expr,
    Function,
    GraphHas,
    In,
    Letter,
    ListHas,
    Matches,
    NumberHas,
    Ref,
    Scalar,
    Span,
    Spec,
    Type,
    Unary,
)
from judgepack.language.walk import all_of, parts_of, type_of
from judgepack.properties.parts import Demand
from judgepack.statements.alphabets import pattern_claim
from judgepack.statements.markup import code
from judgepack.statements.notation import RELATIONS, Notation, last_of, small_integer
from judgepack.statements.numerals import name_tex
from judgepack.statements.wording import Wording

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def is_formula(claim: str) -> bool:
    return bool(re.fullmatch(r"\$(?:\\.|[^$\\])+\$", claim))


class Claims:
    """Words the parts of one sentence, and gathers the symbols that the sentence must define."""

    def __init__(self, spec: Spec, say: Wording) -> None:
        self.say = say
        self.definitions: dict[str, str] = {}
        """The symbol of each phrase."""
        self.notation = Notation(spec, symbol_for=self._symbol)
        self._tags = spec.tags
        unnumbered = self.notation.unnumbered
        self._counted = {
            each.counter: unnumbered[each.axis] for each in spec.repeats if each.counter and each.axis in unnumbered
        }

    def claim(self, expr: Expr, at: Notation) -> str:
        say = self.say
        match expr:
            case Compare():
                return self._idiom(expr, at) or self._about_phrase(expr, at) or self.chain(expr, at)
            case Binary("and" | "or" as op, left, right):
                return say(f"claim.{op}", left=self._operand(left, op, at), right=self._operand(right, op, at))
            case Unary("not", In(operand, options)):
                return say("claim.is_not", name=self.value(operand, at), value=self.options(options, "or"))
            case Unary("not", NumberHas(number, prop)) if prop.wording_if_negated:
                return say(f"claim.not_{prop.name}", name=self.value(number, at))
            case Unary("not", Binary("and") as operand):
                claims = [self._operand(each, "and", at) for each in parts_of(operand, "and")]
                return say("claim.not_all", claims=say("clause_gap").join(claims))
            case Unary("not", operand):
                return say("claim.not", claim=self._operand(operand, "not", at))
            case In(operand, options):
                return self._membership(operand, options, at)
            case Matches(operand, pattern):
                return pattern_claim(self.value(operand, at), pattern, say)
            case NumberHas(number, prop):
                return say(f"claim.{prop.name}", name=self.value(number, at))
            case Function("distinct", (left, right)):
                return self.claim(Compare((left, right), ("!=",)), at)
            case Function("distinct", arguments):
                return say("claim.distinct", values=say.listing([self.value(each, at) for each in arguments]))
            case ListHas():
                return self._list_property(expr, at)
            case GraphHas():
                return self.graph([expr], at)
        raise AssertionError(f"{expr} is a value, not a condition")

    def meanings(self) -> str:
        """Of the symbols that have been used so far."""
        symbols = self.definitions.items()
        clauses = (self.say("claim.definition", symbol=f"${symbol}$", phrase=phrase) for phrase, symbol in symbols)
        return self.say("clause_gap").join(clauses)

    def query_types(self, condition: Expr | None) -> str | None:
        """The variants that a condition picks, when it is only about the tag of a `one of`."""
        match condition:
            case Compare((Ref(tag, subscripts), Const(value)), ("==" | "!=" as op,)):
                named, wanted = [value], op == "=="
            case In(Ref(tag, subscripts), options):
                named, wanted = list(options), True
            case _:
                return None
        picked = [str(key) for key in self._tags.get(tag, ()) if (key in named or str(key) in named) == wanted]
        return self.options(picked, "or") if picked and not any(subscripts) else None

    def value(self, expr: Expr, at: Notation) -> str:
        if isinstance(expr, Const) and isinstance(expr.value, str):
            return code(expr.value if expr.value.strip() else f'"{expr.value}"')
        return self.phrase(expr, at) or f"${at.tex(expr)}$"

    def options(self, options: Sequence[Scalar], joint: str) -> str:
        return self.say.listing([self.value(Const(option), self.notation) for option in options], joint)

    def chain(self, expr: Compare, at: Notation, sides: Sequence[str] = ()) -> str:
        first, *rest = sides or [at.tex(operand) for operand in expr.operands]
        return "$" + first + "".join(f" {RELATIONS[op]} {side}" for op, side in zip(expr.ops, rest, strict=True)) + "$"

    def _operand(self, expr: Expr, joint: str, at: Notation) -> str:
        text = self.claim(expr, at)
        compound = (isinstance(expr, Binary) and expr.op != joint) or (isinstance(expr, Unary) and joint != "not")
        return self.say("claim.group", claim=text) if compound else text

    def _membership(self, operand: Expr, options: tuple[Scalar, ...], at: Notation) -> str:
        if not isinstance(options[0], str) and not self.phrase(operand, at):
            return rf"${at.tex(operand)} \in \{{{', '.join(at.tex(Const(option)) for option in options)}\}}$"
        if len(options) <= 4:
            return self.say("claim.is", name=self.value(operand, at), value=self.options(options, "or"))
        values = self.say("list.comma").join(self.value(Const(option), at) for option in options)
        return self.say("claim.one_of", name=self.value(operand, at), values=values)

    def _idiom(self, expr: Compare, at: Notation) -> str | None:
        say = self.say
        match expr.operands, expr.ops:
            case (left, Const(str()) as right), ("==" | "!=" as op,):
                key = "claim.is" if op == "==" else "claim.is_not"
                return say(key, name=self.value(left, at), value=self.value(right, at))
            case (Binary("%", left, Const(2)), Const(0 | 1 as rest)), ("==" | "!=" as op,):
                return say("claim.even" if (rest == 0) == (op == "==") else "claim.odd", name=self.value(left, at))
            case (Binary("%", left, right), Const(0)), ("==",):
                return say("claim.divisible", name=self.value(left, at), value=self.value(right, at))
            case (Function("decimals", (left,)), right), ("<=" | "==" as op,):
                key = f"claim.digit{'' if right == Const(1) else 's'}_{'exactly' if op == '==' else 'at_most'}"
                return say(key, name=self.value(left, at), number=self.value(right, at))
            case (Aggregate("count") as count, right), (op,):
                return self._occurrences(count, op, right, at)
        return None

    def _occurrences(self, count: Aggregate, op: str, times: Expr, at: Notation) -> str | None:
        if op == ">" and times == Const(0):
            op, times = ">=", Const(1)
        sought = self._sought(count, at)
        if not sought or op not in ("<=", ">=", "==") or self.phrase(times, at):
            return None
        key = "phrase." + {1: "once", 2: "twice"}.get(small_integer(times) or 0, "times")
        form = "never" if times == Const(0) and op != ">=" else op
        return self.say(f"occurs.{form}", times=self.say(key, number=self.value(times, at)), **sought)

    def _sought(self, count: Aggregate, at: Notation) -> dict[str, str] | None:
        """The value and the name of `count(name == value)`, when it searches all of that name for one fixed value."""
        match count.operand:
            case Compare((Ref() as name, Const() | Letter() as value), ("==",)) if _is_whole(count.domain):
                inner = at.inside(count.domain)
                numbered = [axis for axis in name.variable.axes if axis not in at.unnumbered]
                whole = len(inner.indices(count.domain)) == len(numbered) == len(count.domain.binders)
                fixed = isinstance(value, Const) or value.name in at.taken
                if whole and fixed and all(each is None or isinstance(each, Letter) for each in name.subscripts):
                    return {"value": self.value(value, at), "name": self.value(name, inner)}
        return None

    def _about_phrase(self, expr: Compare, at: Notation) -> str | None:
        """A comparison whose subject needs words, such as a sum over all test cases."""
        phrases = [self.phrase(operand, at) for operand in expr.operands]
        match phrases, expr.ops:
            case [str(subject), str(other)], ("==",):
                return self.say("compare.same", subject=subject, value=other)
            case [str(subject), _], (op,):
                return self.say(f"compare.{op}", subject=subject, value=self.value(expr.operands[1], at))
            case [None, str(subject)], (op,):
                return self.say(f"compare.{_MIRRORED[op]}", subject=subject, value=self.value(expr.operands[0], at))
            case [None, str(subject), None], ("<=", "<="):
                low, high = (self.value(operand, at) for operand in expr.operands[::2])
                return self.say("compare.between", subject=subject, low=low, high=high)
        return None

    def phrase(self, expr: Expr, at: Notation) -> str | None:
        """Words for a value that has no good formula."""
        say = self.say
        match expr:
            case Ref(variable) if variable in self._counted:
                return say(f"phrase.number_of_{self._counted[variable]}")
            case Ref(variable) if variable in self._tags and variable.axes[-1:] and variable.axes[-1] in at.unnumbered:
                return say("phrase.type") if not any(expr.subscripts) else None
            case Function("decimals", (argument,)):
                return say("claim.digits", name=self.value(argument, at))
            case Aggregate("count") if sought := self._sought(expr, at):
                return say("phrase.occurrences", **sought)
            case Aggregate("count", operand, Domain(condition=None) as domain) if types := self.query_types(operand):
                text = say("phrase.number", things=say("phrase.typed", types=types))
                return self._over(text, self._unnumbered(domain, at)[:-1])
            case Aggregate("count", operand, domain):
                inner = at.inside(domain)
                both = all_of(domain.condition, operand)
                things = self._things(domain, inner) or self._unnumbered(domain, at)[-1]
                text = say("phrase.count", things=things, condition=self._filter(both, domain, inner))
                return self._over(text, self._unnumbered(domain, at)[: None if inner.indices(domain) else -1])
            case Aggregate(function, operand, domain) if self._unnumbered(domain, at) or not _fits_under_sigma(domain):
                inner = at.inside(domain)
                return self._scoped(say(f"phrase.{function}", value=self.value(operand, inner)), domain, inner)
        return None

    def _symbol(self, expr: Expr, at: Notation) -> str | None:
        if phrase := self.phrase(expr, at):
            # It carries the subscripts that its phrase takes from the formula around it.
            outer = [letter for letter in sorted(at.taken) if re.search(rf"[_{{,]{letter}\b", phrase)]
            return self._define(phrase, "C" if isinstance(expr, Aggregate) and expr.function == "count" else "S", outer)
        if isinstance(expr, Ref) and expr.variable in self._tags:
            # The layout shows a tag's values, never its name.
            self.definitions[self.say("phrase.type")] = name_tex(expr.variable.name)
        return None

    def _define(self, phrase: str, preferred: str, subscripts: list[str]) -> str:
        used = replace(self.notation, taken=frozenset(symbol[0] for symbol in self.definitions.values()))
        return self.definitions.setdefault(phrase, name_tex(used.free_letter(preferred + "STUVWXYZABCD"), subscripts))

    def _unnumbered(self, domain: Domain, at: Notation) -> list[str]:
        axes = [binder.axis for binder in domain.binders if isinstance(binder, Each)]
        return [self.say(f"phrase.{at.unnumbered[axis]}") for axis in axes if axis in at.unnumbered]

    def _things(self, domain: Domain, inner: Notation) -> str:
        indices = inner.indices(domain)
        key = {1: "indices", 2: "pairs"}.get(len(indices), "tuples")
        return self.say(f"phrase.{key}", letters=f"${_tuple(indices)}$") if indices else ""

    def _filter(self, condition: Expr | None, domain: Domain, inner: Notation) -> str:
        """The condition, with the ranges that the setter gave to letters."""
        for binder in reversed(domain.binders):
            if isinstance(binder, Each) or (isinstance(binder, Span) and not (binder.first and binder.last)):
                continue
            within = In(binder.letter, binder.options) if not isinstance(binder, Span) else range_of(binder)
            condition = all_of(within, condition)
        claim = self.claim(condition, inner) if condition else ""
        return claim and self.say("phrase.with_formula" if is_formula(claim) else "phrase.with", claim=claim)

    def _over(self, phrase: str, lists: list[str]) -> str:
        if len(lists) > 1:
            lists = [self.say("phrase.within", inner=lists[-1], outer=lists[0])]
        return self.say("phrase.over", phrase=phrase, things=lists[0]) if lists else phrase

    def _scoped(self, phrase: str, domain: Domain, inner: Notation) -> str:
        lists = self._unnumbered(domain, inner)
        if lists and (types := self.query_types(domain.condition)):
            lists[-1] = self.say("phrase.typed", types=types)
        elif condition := self._filter(domain.condition, domain, inner):
            phrase = self.say("phrase.filtered", phrase=phrase, condition=condition)
        return self._over(phrase, lists)

    def _list_property(self, expr: ListHas, at: Notation) -> str:
        prop, inner, key = expr.prop, at.inside(expr.domain), expr.key
        if prop.is_of_grid:
            cells = {f"cells{number}": self._operand(part, "and", inner) for number, part in enumerate(key[1:], 1)}
            return self.say(f"claim.{prop.name}", **cells)
        kind = {1: "values", 2: "value_pairs"}.get(len(key), "value_tuples")
        if len(key) == 1 and type_of(key[0]) is Type.TEXT:
            kind = "strings"
        noun = "characters" if expr.is_of_word else kind
        values = self.say(f"phrase.{noun}", value=f"${_tuple([inner.tex(part) for part in key])}$")
        values, length = self._scoped(values, expr.domain, inner), None
        match expr.domain, key:
            case Domain((Each(axis),), (), None), (single,) if axis not in at.unnumbered:
                length = axis.length
                items = at.sequence(axis.first, last_of(axis), lambda index: at.at(axis, index).tex(single), r"\ldots")
                values = f"${', '.join(items)}$"
                if prop.relation and kind == "values":
                    return "$" + f" {prop.relation} ".join(items).replace("ldots", "cdots") + "$"
        fields, parts = {"values": values}, ", ".join(map(inner.tex, key))
        for field, row in (("points", f"$({parts})$"), ("intervals", f"$[{parts}]$")):
            fields[field] = self._scoped(self.say(f"phrase.{field}", value=row), expr.domain, inner)
        if "{range}" in prop.wording.en:
            last = at.tex(length) if length else self._define(self.say("claim.how_many"), "K", [])
            fields["range"] = rf"$1, 2, \ldots, {last}$"
        suffix = "_tuples" if prop.wording_for_tuples and kind != "values" else ""
        return self.say(f"claim.{prop.name}{suffix}", **fields)

    def graph(self, properties: Sequence[GraphHas], at: Notation) -> str:
        """One claim for several properties of the same edges, or for one that is worded alone."""
        say, graph = self.say, properties[0]
        inner = at.inside(graph.domain)
        source, target = inner.tex(graph.source), inner.tex(graph.target)
        pair = rf"${source} \to {target}$" if graph.directed else f"$({source}, {target})$"
        fields = {
            "edges": self._scoped(
                say("phrase.arcs" if graph.directed else "phrase.edges", value=pair), graph.domain, inner
            ),
            "vertices": "$" + ", ".join(at.sequence(graph.first, graph.last, str, r"\ldots")) + "$",
        }
        fields |= {f"vertex{number}": self.value(vertex, at) for number, vertex in enumerate(graph.marked, 1)}
        claims = []
        # "Has no self-loops or multiple edges" has an "or" of its own, so it reads best at the end.
        for each in sorted(properties, key=lambda each: Demand.SIMPLE in each.demand):
            prefix = "directed_" if each.directed and each.prop.wording_if_directed else ""
            claims.append(say(f"graph.{prefix}{each.prop.name}", **fields))
        return claims[0] if graph.prop.is_worded_alone else say("graph.any", properties=say.listing(claims), **fields)


def range_of(span: Span) -> Compare:
    assert span.first and span.last
    return Compare((span.first, span.letter, span.last), ("<=", "<="))


def _is_whole(domain: Domain) -> bool:
    """Whether it runs through whole lists, with no range or condition of the setter's."""
    chosen = (isinstance(binder, Among) or (isinstance(binder, Span) and binder.first) for binder in domain.binders)
    return not domain.condition and not any(chosen)


def _fits_under_sigma(domain: Domain) -> bool:
    return _is_whole(domain) or (not domain.condition and [type(binder) for binder in domain.binders] == [Span])


def _tuple(items: Sequence[str]) -> str:
    return items[0] if len(items) == 1 else f"({', '.join(items)})"
