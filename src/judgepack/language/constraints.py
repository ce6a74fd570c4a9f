"""One line of `constraints` becomes constraints with explicit domains, and the bounds that tests should reach."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from judgepack.diagnostics import nearest
from judgepack.language.commas import read_conditions
from judgepack.language.functions import ExpressionResolver
from judgepack.language.model import (
    Axis,
    Bound,
    Compare,
    Const,
    Constraint,
    Domain,
    Expr,
    In,
    OverList,
    Ref,
    Spec,
    Type,
    Variable,
)
from judgepack.language.pairs import as_count, as_list_property
from judgepack.language.scopes import unknown_names
from judgepack.language.syntax import Parser, Syntax
from judgepack.language.tokens import SourceLine
from judgepack.language.walk import all_of, bound_by, children, constant, current, domain_parts, type_of, walk


class LineReader:
    """On the spec's layout. `cases` is the list that might be one of cases."""

    def __init__(self, source: SourceLine, spec: Spec, cases: Axis | None) -> None:
        self._source, self._spec, self._cases = source, spec, cases
        conditions, clauses = read_conditions(Parser(source))
        respelt = self._resolver().with_subscripts
        self._conditions, self._clauses = list(map(respelt, conditions)), list(map(respelt, clauses))

    def _resolver(self) -> ExpressionResolver:
        return ExpressionResolver(self._source, self._spec.variables, self._cases)

    def read(self) -> Iterator[tuple[Constraint, list[Bound]]]:
        for group in self._sharing_letters():
            bodies, domain = self._resolve(group)
            if len(bodies) == 1 and (shorter := as_list_property(bodies[0], domain)):
                yield Constraint(*shorter, self._source.written, self._source.place), []
                continue
            if len(bodies) == 1 and (count := as_count(bodies[0], domain)):
                yield Constraint(*count, self._source.written, self._source.place, (bodies[0], domain)), []
                continue
            for node, body in zip(group, bodies, strict=True):
                pieces = list(self._by_variant(node.bare, body, domain)) if len(group) == 1 else []
                if self._variants(domain) != ():
                    pieces.insert(0, (node, body, domain))
                if not pieces:
                    raise self._source.error(node, "no row has all these names", "they are in different variants")
                for piece, piece_body, piece_domain in pieces:
                    constraint = Constraint(piece_body, piece_domain, self._source.written, self._source.place)
                    yield constraint, list(self._bounds(piece.bare, constraint))

    def _sharing_letters(self) -> list[list[Syntax]]:
        """Conditions stand alone, but those that share a letter must agree on its range."""
        looped = {clause.text for clause in self._clauses if clause.form == "for"}
        groups: list[tuple[set[str], list[Syntax]]] = []
        for node in self._conditions:
            letters = {name.text for name in unknown_names(node, self._spec.variables)} - looped
            alone = sum(other.start == node.start for other in self._conditions) > 1
            linked = [] if alone else [group for group in groups if group[0] & letters]
            groups = [group for group in groups if group not in linked]
            members = [*(member for _, nodes in linked for member in nodes), node]
            groups.append((set() if alone else letters.union(*(shared for shared, _ in linked)), members))
        return [nodes for _, nodes in groups]

    def _resolve(self, nodes: Sequence[Syntax]) -> tuple[list[Expr], Domain]:
        resolver = self._resolver()
        condition = resolver.enter(nodes, self._clauses)
        bodies = [resolver.typed(node, Type.BOOL) for node in nodes]
        domain = resolver.scope.close(resolver.scope.whole_path(), condition)
        self._check_tags([*bodies, *domain_parts(domain)], nodes[0])
        return bodies, domain

    def _check_tags(self, exprs: Sequence[Expr], node: Syntax) -> None:
        """A misspelt tag would switch a constraint off in silence."""
        for part in walk(*exprs):
            if isinstance(part, In):
                sides: tuple[Expr, ...] = (part.operand, *map(Const, part.options))
            elif isinstance(part, Compare) and part.ops in (("==",), ("!=",)):
                sides = part.operands
            else:
                continue
            for tag in (side.variable for side in sides if isinstance(side, Ref) and side.variable in self._spec.tags):
                known = self._spec.tags[tag]
                if any(value is not None and value not in known for value in map(constant, sides)):
                    wrong = next(
                        (str(each) for each in map(constant, sides) if isinstance(each, str) and each not in known), ""
                    )
                    message = f"`{tag.name}` is compared with a value that no variant starts with"
                    raise self._source.error(node, message, nearest(wrong, map(str, known)))

    def _variants(self, domain: Domain) -> tuple[int | str, ...] | None:
        """The variants that have every name of the current row; None if no name is in a variant."""
        tagged = [name for guard in domain.guards for name in _in_variants(guard)]
        if not tagged:
            return None
        tagged = [name for name in tagged if name.tag is tagged[0].tag]
        return tuple(value for value in tagged[0].tag_values if all(value in name.tag_values for name in tagged))

    def _by_variant(self, node: Syntax, body: Expr, domain: Domain) -> Iterator[tuple[Syntax, Expr, Domain]]:
        """What a chain still says about rows that lack some of its names."""
        if node.form != "compare" or not isinstance(body, Compare):
            return
        needs = [_needed(operand, domain) for operand in body.operands]
        for tag in dict.fromkeys(name.tag for names in needs for name in names if name.tag):
            rows: dict[tuple[int, ...], list[int | str]] = {}
            for value in self._spec.tags[tag]:
                kept = [all(name.tag is not tag or value in name.tag_values for name in names) for names in needs]
                if 1 < sum(kept) < len(kept) and any(names for names, has in zip(needs, kept, strict=True) if has):
                    rows.setdefault(tuple(index for index, has in enumerate(kept) if has), []).append(value)
            for indexes, values in rows.items():
                ops = tuple(self._composed(node, *pair) for pair in pairwise(indexes))
                shorter = replace(node, parts=tuple(node.parts[index] for index in indexes), ops=ops)
                (chain,), narrow = self._resolve([shorter])
                condition = all_of(In(current(tag), tuple(values)), narrow.condition)
                if self._variants(narrow) != ():
                    yield shorter, chain, replace(narrow, condition=condition)

    def _composed(self, node: Syntax, first: int, last: int) -> str:
        ops = set(node.ops[first:last]) - {"=="}
        if len({op[0] for op in ops}) > 1:
            raise self._source.error(node, "a chain over different variants must run one way")
        return min(ops, key=len, default="==")

    def _bounds(self, node: Syntax, constraint: Constraint) -> Iterator[Bound]:
        body = constraint.body
        if not isinstance(body, Compare):
            return
        written = node.parts if node.form == "compare" else _range_parts(node)
        suffix = "".join(" " + self._source.text_of(clause) for clause in self._clauses)
        for index, op in enumerate(body.ops):
            sides = body.operands[index : index + 2]
            types, strict = set(map(type_of, sides)), len(op) == 1
            if op[0] not in "<>" or Type.TEXT in types or (strict and Type.RATIONAL in types):
                continue
            if None in map(constant, sides):
                label = f" {op} ".join(map(self._source.text_of, written[index : index + 2])) + suffix
                smaller, larger = sides if op[0] == "<" else sides[::-1]
                yield Bound(constraint, smaller, larger, strict, label)


def _range_parts(node: Syntax) -> tuple[Syntax, ...]:
    """`x in a..b` in the order of its chain."""
    first, last = node.parts[1].bare.parts
    return first, node.parts[0], last


def _needed(expr: Expr, domain: Domain) -> list[Variable]:
    """The names that the current row's variant must have. Those under a `sum` over the rows belong to other rows."""
    names = _in_variants(expr) if expr in domain.guards else []
    names += (name for child in children(expr) for name in _needed(child, domain))
    rows = bound_by(expr.domain) if isinstance(expr, OverList) else frozenset()
    return [name for name in names if name.tag and rows.isdisjoint(name.tag.axes)]


def _in_variants(expr: Expr) -> list[Variable]:
    """The variable, if `expr` is a name of some variant in the current row."""
    if isinstance(expr, Ref) and (tag := expr.variable.tag) and not any(expr.subscripts[: len(tag.axes)]):
        return [expr.variable]
    return []
