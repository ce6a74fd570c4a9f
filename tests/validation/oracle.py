"""What the model's docstrings say, followed as naively as possible. It shares no code with the validators."""

import itertools
import math
import operator
import re
from decimal import Decimal
from fractions import Fraction

from judgepack.language import model as m

RELATIONS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne"}
ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "//": "floordiv", "%": "mod"}


class Absent(Exception):
    pass


class Oracle:
    def __init__(self, spec, values):
        self.spec = spec
        self.values = values

    def holds(self, constraint):
        try:
            return all(self.value(constraint.body, at) for at in self.instances(constraint.domain, {}))
        except ArithmeticError:
            return False

    def reaches(self, bound):
        instances = self.instances(bound.constraint.domain, {})
        return any(self.value(bound.smaller, at) + bound.strict == self.value(bound.larger, at) for at in instances)

    def numbers(self, axis, at):
        """Those of a list, where `at` holds the numbers of the lists around it."""
        try:
            first = self.value(axis.first, at)
            for name, variable in self.spec.variables.items():
                if variable.is_array and variable.axes[-1] is axis:
                    self.stored(name, axis.path[:-1], at)
            return range(first, first + self.value(axis.length, at))
        except Absent:
            return range(0)

    def placed(self, axes, subscripts, at):
        inner = dict(at)
        for axis, subscript in zip(axes, subscripts, strict=False):
            inner[axis] = at[axis] if subscript is None else self.value(subscript, at)
            if inner[axis] not in self.numbers(axis, inner):
                raise Absent
        return inner

    def stored(self, name, axes, at):
        found = self.values[name]
        for axis in axes:
            found = found[at[axis] - self.value(axis.first, at)]
        if found is None:
            raise Absent
        return found

    def written(self, ref, at):
        axes = ref.variable.axes
        return self.stored(ref.variable.name, axes, self.placed(axes, ref.subscripts, at))

    def choices(self, binder, at):
        if isinstance(binder, m.Each):
            return self.numbers(binder.axis, at)
        if isinstance(binder, m.Among):
            return dict.fromkeys(binder.options)
        if not binder.over:
            return range(self.value(binder.first, at), self.value(binder.last, at) + 1)
        try:
            around = self.placed(binder.over.axis.path, binder.over.subscripts, at)
        except Absent:
            return []
        return [number + binder.shift for number in self.numbers(binder.over.axis, around)]

    def instances(self, domain, at, depth=0):
        if depth < len(domain.binders):
            binder = domain.binders[depth]
            for choice in self.choices(binder, at):
                key = binder.axis if isinstance(binder, m.Each) else binder.letter
                yield from self.instances(domain, {**at, key: choice}, depth + 1)
            return
        try:
            for guard in domain.guards:
                if isinstance(guard, m.Ref):
                    self.value(guard, at)
                elif not list(self.instances(guard.domain, at)):
                    return
        except Absent:
            return
        if domain.condition is None or self.value(domain.condition, at):
            yield at

    def value(self, expr, at):
        def of(part):
            return self.value(part, at)

        match expr:
            case m.Const():
                return expr.value
            case m.Letter():
                return at[expr]
            case m.Ref():
                found = self.written(expr, at)
                return Fraction(found) if isinstance(found, Decimal) else found
            case m.Unary(op, operand):
                return -of(operand) if op == "-" else not of(operand)
            case m.Binary("and", left, right):
                return of(left) and of(right)
            case m.Binary("or", left, right):
                return of(left) or of(right)
            case m.Binary("/", left, right):
                return Fraction(of(left)) / of(right)
            case m.Binary("^", left, right):
                return power(of(left), of(right), is_constant(right))
            case m.Binary(op, left, right):
                return getattr(operator, ARITHMETIC[op])(of(left), of(right))
            case m.Compare(sides, ops):
                return all(getattr(operator, RELATIONS[op])(of(sides[i]), of(sides[i + 1])) for i, op in enumerate(ops))
            case m.Function("decimals", (ref,)):
                return len(format(Decimal(self.written(ref, at)), "f").partition(".")[2])
            case m.Function("distinct", arguments):
                return all_differ(list(map(of, arguments)))
            case m.Function(function, arguments):
                return {"abs": abs, "min": min, "max": max, "len": len, "gcd": math.gcd}[function](*map(of, arguments))
            case m.In(operand, options):
                return of(operand) in options
            case m.Matches(operand, pattern):
                return bool(re.fullmatch(pattern.source, of(operand)))
        parts = [expr.operand] if isinstance(expr, m.Aggregate) else expr.key
        rows = [tuple(self.value(part, inner) for part in parts) for inner in self.instances(expr.domain, at)]
        if isinstance(expr, m.GraphHas):
            return graph_has(expr.prop.name, of(expr.first), of(expr.last), rows, expr.directed)
        return list_has(expr.function if isinstance(expr, m.Aggregate) else expr.prop.name, rows)


def is_constant(expr):
    return isinstance(expr, m.Const) or (isinstance(expr, m.Unary) and is_constant(expr.operand))


def power(base, exponent, constant):
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if (exponent < 0 and not constant) or (base not in (0, 1, -1) and bits * abs(exponent) > m.MAX_POWER_BITS):
        raise ArithmeticError
    return Fraction(base) ** exponent if exponent < 0 else base**exponent


def all_differ(items):
    return all(a != b for a, b in itertools.combinations(items, 2))


def list_has(function, rows):
    column = [row[0] for row in rows]
    if function in ("min", "max") and not rows:
        raise Absent
    return {
        "sum": lambda: sum(column),
        "count": lambda: sum(column),
        "min": lambda: min(column),
        "max": lambda: max(column),
        "distinct": lambda: all_differ(rows),
        "sorted": lambda: rows == sorted(rows),
        "increasing": lambda: rows == sorted(rows) and all_differ(rows),
        "permutation": lambda: sorted(column) == list(range(1, len(rows) + 1)),
    }[function]()


def reachable(start, edges, directed):
    seen = {start}
    for _ in edges:
        seen |= {v for u, v in edges if u in seen} | {u for u, v in edges if v in seen and not directed}
    return seen


def graph_has(function, first, last, edges, directed):
    ends = sorted({end for edge in edges for end in edge})
    if any(not first <= end <= last for end in ends):
        return False
    count = max(last - first + 1, 0)
    roots = [start for start in ends or [first] if len(reachable(start, edges, directed)) >= count]
    tree = len(edges) == count - 1 and bool(roots)
    if function == "path":
        leaving = [end for edge in edges for end in edge[: 1 if directed else 2]]
        return tree and all(leaving.count(end) <= (1 if directed else 2) for end in ends)
    if function == "simple":
        return all(u != v for u, v in edges) and all_differ([edge if directed else set(edge) for edge in edges])
    if function == "acyclic":
        return all(u not in reachable(v, edges[:i] + edges[i + 1 :], directed) for i, (u, v) in enumerate(edges))
    if function == "bipartite":
        cover = [((u, side), (v, not side)) for u, v in edges for side in (False, True)]
        return all((end, True) not in reachable((end, False), cover, False) for end in ends)
    return tree if function == "tree" else len(roots) >= count
