"""Terms as C++ expressions. A value is kept, and a fold waits for its list to end, only where it must."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from itertools import count

from judgepack.language.model import RELATIONS, Axis, Pattern, Type
from judgepack.language.write import show
from judgepack.properties.parts import GraphProperty, ListProperty
from judgepack.validation.cpp_types import CppType, block, converted, cpp_type, text_literal, widest
from judgepack.validation.runtime.scanner import MAX_BYTES
from judgepack.validation.schedule import Checkpoint, Here, Timeline
from judgepack.validation.terms import (
    Apply,
    Clause,
    Constant,
    Filter,
    Fold,
    Load,
    Local,
    Lookup,
    Loop,
    Storage,
    Term,
    character_classes,
    may_fail,
    parameters,
    terms_of,
    within,
)
from judgepack.validation.widths import NATIVE

_FUNCTIONS = {"//": "floor_div", "%": "floor_mod", "min": "smaller", "max": "larger", "gcd": "common_divisor"}


class CppTerms:
    """Besides expressions it collects what they rely on, for the code that reads the layout to supply."""

    def __init__(self, timeline: Timeline) -> None:
        self.definitions: list[str] = []
        self.loaded: set[Storage] = set()
        self.kept: dict[tuple[Storage, int], None] = {}
        """A store, and how many of its outer lists need no history."""
        self.resets: dict[Axis, list[str]] = defaultdict(list)
        """Statements for where a list starts."""
        self.updates: dict[int, list[str]] = defaultdict(list)
        """Statements by moment."""
        self._timeline = timeline
        self._serial = count()
        self._known: dict[object, str] = {}

    def code(self, term: Term, here: Here, target: CppType | None = None) -> str:
        if isinstance(term, Constant):
            return self._constant(term.value, target or cpp_type(term))
        code, source = self._natural(term, here)
        return converted(code, source, target or cpp_type(term))

    def loops(self, clauses: Sequence[Clause], here: Here, body: list[str]) -> list[str]:
        for clause in reversed(clauses):
            if isinstance(clause, Filter):
                body = block(f"if ({self.code(clause.condition, here)})", body)
                continue
            name = clause.local.identifier
            if isinstance(clause, Loop):
                end = self.code(clause.count, here, CppType.NATIVE)
                body = block(f"for (i64 {name} = 0, {name}_end = {end}; {name} < {name}_end; ++{name})", body)
                continue
            kind, options = cpp_type(clause.local), clause.local.options
            listed = ", ".join(self.code(option, here, kind) for option in options)
            body = [
                f"if (occurs_before({name}_all, {name}_at)) continue;",
                f"{kind} {name} = {name}_all[{name}_at];",
                *body,
            ]
            loop = block(f"for (int {name}_at = 0; {name}_at < {len(options)}; ++{name}_at)", body)
            body = block("", [f"const {kind} {name}_all[] = {{{listed}}};", *loop])
        return body

    def _natural(self, term: Term, here: Here) -> tuple[str, CppType]:
        """The code, and the type in which it is computed."""
        match term:
            case Local() if term in here.locals:
                return f"i{here.path[here.locals.index(term)].id}", CppType.NATIVE
            case Local():
                return term.identifier, _local_type(term)
            case Load():
                return self._load(term, here), cpp_type(term)
            case Apply() if term.type is Type.BOOL:
                return self._test(term, here), CppType.BOOL
            case Apply():
                return self._arithmetic(term, here)
        assert isinstance(term, Fold | Lookup)
        if (term, here) not in self._known:
            self._known[term, here] = self._lookup(term, here) if isinstance(term, Lookup) else self._fold(term, here)
        return self._known[term, here], cpp_type(term)

    def _constant(self, value: int | Fraction | str, target: CppType) -> str:
        if isinstance(value, str):
            return f"char({ord(value)})" if target is CppType.CHAR else text_literal(value)
        if target is CppType.NATIVE:
            return f"i64({max(-NATIVE, min(int(value), NATIVE))})"
        if (value, target) not in self._known:
            name = self._known[value, target] = f"constant{next(self._serial)}"
            parts = [value] if target is CppType.BIG else [value.numerator, value.denominator]
            arguments = ", ".join(f"parsed({text_literal(show(int(part)))})" for part in parts)
            self.definitions.append(f"static const {target} {name}({arguments});")
        return self._known[value, target]

    def _load(self, load: Load, here: Here) -> str:
        depth = here.depth(load)
        self.loaded.add(load.storage)
        if depth == len(load.positions):
            return load.storage.identifier
        self.kept[load.storage, depth] = None
        positions = "".join(f"[{self.code(position, here, CppType.NATIVE)}]" for position in load.positions[depth:])
        stored = kept_name(load.storage, depth) + positions
        return f"i64({stored})" if cpp_type(load) is CppType.NATIVE else stored

    def _test(self, term: Apply, here: Here) -> str:
        op, arguments = term.op, term.arguments
        if term.pattern:
            return f"{self._automaton(term.pattern)}.matches({self.code(arguments[0], here, CppType.TEXT)})"
        if term.prop:
            return f"{term.prop.identifier}::check({self.code(arguments[0], here, CppType.NATIVE)})"
        if op == "in":
            tests = [self._test(Apply("==", (arguments[0], option), Type.BOOL), here) for option in arguments[1:]]
            return f"({' || '.join(tests) or 'false'})"
        kind = widest(arguments)
        codes = [self.code(argument, here, kind) for argument in arguments]
        if op in RELATIONS:
            return f"({codes[0]} {op} {codes[1]})" if kind.is_builtin else f"(compare({codes[0]}, {codes[1]}) {op} 0)"
        if op == "distinct":
            return f"all_differ<{kind}, {len(codes)}>({{{', '.join(codes)}}})"
        return f"!{codes[0]}" if op == "not" else "(" + {"and": " && ", "or": " || "}[op].join(codes) + ")"

    def _arithmetic(self, term: Apply, here: Here) -> tuple[str, CppType]:
        op, first = term.op, term.arguments[0]
        if op == "len":
            return f"{self.code(first, here, CppType.TEXT)}.size", CppType.NATIVE
        if op == "decimals":
            return f"{self.code(first, here)}.decimals" if first.type is Type.RATIONAL else "i64(0)", CppType.NATIVE
        kind = widest([term, *term.arguments])
        if op == "^":
            exponent = self.code(term.arguments[1], here, CppType.NATIVE if kind is CppType.NATIVE else CppType.BIG)
            return f"power({self.code(first, here, kind)}, {exponent})", kind
        codes = [self.code(argument, here, kind) for argument in term.arguments]
        if op in ("neg", "abs"):
            return f"(-{codes[0]})" if op == "neg" else f"absolute({codes[0]})", kind
        if op in _FUNCTIONS:
            return reduce(lambda left, right: f"{_FUNCTIONS[op]}({left}, {right})", codes), kind
        return f"({codes[0]} {op} {codes[1]})", kind

    def _automaton(self, pattern: Pattern) -> str:
        if pattern not in self._known:
            name = self._known[pattern] = f"pattern{next(self._serial)}"
            classes, rows = character_classes(pattern)
            moves = [number for state, row in enumerate(rows) for number in (int(state in pattern.accepting), *row)]
            longest = MAX_BYTES if pattern.max_length is None else min(pattern.max_length, MAX_BYTES)
            fields = f"{name}_classes, {name}_moves, {len(rows[0]) + 1}, {min(pattern.min_length, NATIVE)}, {longest}"
            self.definitions += [
                f"static const unsigned char {name}_classes[] = {{{','.join(map(str, classes))}}};",
                f"static const int {name}_moves[] = {{{','.join(map(str, moves))}}};",
                f"static const Automaton {name}{{{fields}}};",
            ]
        return self._known[pattern]

    def _addition(self, fold: Fold, collector: str, clauses: Sequence[Clause], here: Here) -> list[str]:
        if isinstance(fold.function, ListProperty) and not fold.clauses:
            word = self.code(fold.operands[0], here, CppType.TEXT)
            return [f"for (i64 k = 0; k < {word}.size; ++k) {collector}.add({word}.chars[k]);"]
        kinds = _collector(fold)[1]
        operands = ", ".join(self.code(operand, here, kind) for operand, kind in zip(fold.operands, kinds, strict=True))
        return self.loops(clauses, here, [f"{collector}.add({operands});"])

    def _result(self, fold: Fold, collector: str, here: Here) -> str:
        if not isinstance(fold.function, GraphProperty):
            return f"{collector}.result()"
        first, last, *marked = (self.code(vertex, here, _collector(fold)[1][0]) for vertex in fold.vertices)
        check, directed = f"{fold.function.identifier}::check", str(fold.directed).lower()
        return f"{collector}.result({check}, {directed}, {first}, {last}, {{{', '.join(marked)}}})"

    def _streaming(self, fold: Fold, here: Here) -> tuple[Axis, Checkpoint] | None:
        """The list at whose start a fold can begin, and where it can then take each instance as it is read."""
        first = fold.clauses[0] if fold.clauses else None
        if not (isinstance(first, Loop) and isinstance(first.count, Load)) or may_fail(fold):
            return None
        outer = here.outer(here.depth(first.count))
        checkpoint = self._timeline.checkpoint(fold.clauses, fold.operands, outer, lambda _: True)
        # It runs outside the guards of its rule, so it may use only the values at hand.
        at_hand = all(
            checkpoint.here.depth(term) == len(term.positions) if isinstance(term, Load) else not isinstance(term, Fold)
            for term in within(*terms_of(checkpoint.clauses), *fold.operands)
        )
        if at_hand and fold.free <= set(outer.locals) and checkpoint.here != outer:
            return checkpoint.here.path[len(outer.path)], checkpoint
        return None

    def _fold(self, fold: Fold, here: Here) -> str:
        name, (collector, _) = f"fold{next(self._serial)}", _collector(fold)
        # A total is cheap to ask for again, but a property is not.
        streaming = None if fold.remembered and fold.type is Type.BOOL else self._streaming(fold, here)
        if streaming:
            axis, checkpoint = streaming
            addition = self._addition(fold, name, checkpoint.clauses, checkpoint.here)
            self.definitions.append(f"static {collector} {name};")
            self.resets[axis].append(f"{name} = {collector}();")
            self.updates[checkpoint.moment] += addition
            return self._result(fold, name, here)
        body = [f"{collector} found;", *self._addition(fold, "found", fold.clauses, here)]
        result = self._result(fold, "found", here)
        if not fold.remembered:
            return self._function(name, fold, here, [*body, f"return {result};"])
        return self._function(name, fold, here, self._once(fold, here, body, result, "entry.value"))

    def _lookup(self, lookup: Lookup, here: Here) -> str:
        fold = lookup.table
        kinds = [widest(pair) for pair in zip(fold.keys, lookup.key, strict=True)]
        filed = [self.code(key, here, kind) for key, kind in zip(fold.keys, kinds, strict=True)]
        wanted = {f"{kind} key{i}": self.code(lookup.key[i], here, kind) for i, kind in enumerate(kinds)}
        shared = self._key(fold, here)
        filling = self._addition(fold, f"groups.at({shared}, {', '.join(filed)})", fold.clauses, here)
        result = f"groups.at({shared}, {', '.join(f'key{i}' for i in range(len(kinds)))}).result()"
        body = [f"static Table<{_collector(fold)[0]}> groups;", *self._once(fold, here, filling, "{}", result)]
        return self._function(f"fold{next(self._serial)}", fold, here, body, wanted)

    def _key(self, fold: Fold, here: Here) -> str:
        return ", ".join(self._natural(local, here)[0] for local in parameters(fold)) or "0"

    def _once(self, fold: Fold, here: Here, body: list[str], value: str, result: str) -> list[str]:
        """Runs `body` the first time that the fold's parameters have these values."""
        return [
            f"static Table<Remembered<{cpp_type(fold)}>> memory;",
            f"auto &entry = memory.at({self._key(fold, here)});",
            *block("if (!entry.known)", [*body, f"entry.value = {value};", "entry.known = true;"]),
            f"return {result};",
        ]

    def _function(self, name: str, fold: Fold, here: Here, body: list[str], more: dict[str, str] | None = None) -> str:
        """Define it, and return a call. `more` has the arguments of further parameters."""
        own = [local for local in parameters(fold) if local not in here.locals]
        passed = {f"{_local_type(local)} {local.identifier}": local.identifier for local in own} | (more or {})
        self.definitions += block(f"static {cpp_type(fold)} {name}({', '.join(passed)})", body)
        return f"{name}({', '.join(passed.values())})"


def kept_name(storage: Storage, depth: int) -> str:
    return f"kept{depth}_{storage.identifier}"


def _local_type(local: Local) -> CppType:
    return CppType.NATIVE if local.counts else cpp_type(local)


def _collector(fold: Fold) -> tuple[str, list[CppType]]:
    """The class that computes a fold, and the types that it takes."""
    kinds = [cpp_type(operand) for operand in fold.operands]
    if isinstance(fold.function, GraphProperty):
        span = Apply("-", fold.vertices[:2], Type.INT)
        kind = widest([span, *fold.operands, *fold.vertices[2:]])
        return f"Edges<{kind}>", [kind, kind]
    if isinstance(fold.function, ListProperty):
        check = f"{fold.function.identifier}::Check"
        if fold.function.takes_any:
            return f"{check}<{', '.join(map(str, kinds))}>", kinds
        return check, [kind if kind in (CppType.CHAR, CppType.BOOL) else CppType.NATIVE for kind in kinds]
    kind = cpp_type(fold)
    return {"sum": f"Sum<{kind}>", "min": f"Extreme<-1, {kind}>", "max": f"Extreme<1, {kind}>"}[fold.function], [kind]
