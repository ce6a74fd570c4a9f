"""A spec as one standalone C++14 source. It reads standard input and exits with 42 if that is legal, else 43."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from judgepack.language.model import MAX_POWER_BITS, Axis, Kind, LayoutNode, Line, OneOf, Repeat, Spec, Variable
from judgepack.validation.cpp_terms import CppTerms, kept_name
from judgepack.validation.cpp_types import CppType, block, cpp_type, quoted, text_literal
from judgepack.validation.lowering import LoweredSpec, Rule
from judgepack.validation.runtime.scanner import MAX_BYTES, MAX_DIGITS, MAX_IDLE_PASSES
from judgepack.validation.schedule import Checkpoint, Here, Timeline, literals_of, scheduled, variables_of
from judgepack.validation.terms import Load, Storage, may_fail, terms_of

_PARTS = {
    "tables.hpp": r"Table<|\bKeys\b|Edges<",
    "graphs.hpp": r"Edges<",
    "limbs.hpp": r"\b(Big|Ratio)\b",
    "exact.hpp": r"\b(Big|Ratio)\b",
}
"""The optional pieces of the runtime, each with the names that call for it."""
_INCLUDE = re.compile(r"^#include <(.+)>\n", re.MULTILINE)
"""A property may ask for headers, which have to move out of its namespace."""


def emit_validator(spec: Spec) -> str:
    return _CppWriter(LoweredSpec(spec), survey=False).source()


def emit_surveyor(lowered: LoweredSpec) -> str:
    """On a legal input it also prints two lines of numbers: the subtasks that it is outside, and the bounds reached."""
    return _CppWriter(lowered, survey=True).source()


def runtime_source(name: str) -> str:
    return Path(__file__).with_name("runtime").joinpath(name).read_text(encoding="utf-8")


def _type_of(storage: Storage) -> CppType:
    return cpp_type(Load(storage, ()))


class _CppWriter:
    def __init__(self, lowered: LoweredSpec, survey: bool) -> None:
        self._lowered = lowered
        self._survey = survey
        self._timeline = Timeline(lowered.spec.layout)
        self._terms = CppTerms(self._timeline)
        self._calls: dict[int, list[str]] = defaultdict(list)
        # Every expression comes first, because they decide what the reading has to keep.
        for index, (rule, checkpoint) in enumerate(scheduled(lowered, self._timeline, lambda _: True)):
            self._check(f"check{index}", rule, checkpoint)
        self._starts = {axis: self._start(axis) for axis in reversed(lowered.spec.axes) if axis not in lowered.counters}

    def source(self) -> str:
        spec = self._lowered.spec
        reading = [*self._at(0), *self._nodes(spec.layout), 'if (!at_end()) refuse("expected the end of the file");']
        own = "\n".join([*self._declarations(), *self._terms.definitions, *block("static void read_input()", reading)])
        checks = "".join(
            f"namespace {prop.identifier} {{\n{prop.cpp.strip()}\n}}\n\n" for prop in self._lowered.properties
        )
        code = checks + re.sub(r'"[^"]*"', "", own)
        parts = ["core.hpp", *(name for name, pattern in _PARTS.items() if re.search(pattern, code))]
        headers = ["stdio.h", "stdlib.h", "string.h", *_INCLUDE.findall(checks)]
        if len(parts) > 1 or "std::vector" in code:
            headers.append("vector")
        limits = {
            "MAX_BYTES": MAX_BYTES,
            "MAX_DIGITS": MAX_DIGITS,
            "MAX_IDLE_PASSES": MAX_IDLE_PASSES,
            "MAX_POWER_BITS": MAX_POWER_BITS,
            "LONGEST_LITERAL": max((len(text.encode()) for text in literals_of(spec.layout)), default=0),
        }
        return "\n".join(
            [
                "// An input validator written by judgepack. It exits with 42 for a legal input, and otherwise 43.",
                *(f"#include <{header}>" for header in headers),
                "\nnamespace judgepack {\n",
                *(f"enum : long long {{ {name} = {value} }};" for name, value in limits.items()),
                "",
                *map(runtime_source, parts),
                _INCLUDE.sub("", checks) + "// This problem.\n",
                own,
                "\n}  // namespace judgepack\n",
                *block("int main()", ["judgepack::read_input();", *self._report(), "return 42;"]),
                "",
            ]
        )

    def _flags(self) -> dict[str, int]:
        return {"outside": self._lowered.subtask_count, "reached": len(self._lowered.bounds)} if self._survey else {}

    def _report(self) -> list[str]:
        return [
            line
            for name, size in self._flags().items()
            for line in (f'for (int i = 0; i < {size}; ++i) if (judgepack::{name}[i]) printf("%d ", i);', 'puts("");')
        ]

    def _declarations(self) -> list[str]:
        lowered = self._lowered
        firsts = [storage for storage in lowered.firsts.values() if storage in self._terms.loaded]
        lines = [f"static bool {name}[{size + 1}];" for name, size in self._flags().items()]
        lines += [f"static i64 i{axis.id};" for axis in lowered.spec.axes]
        for storage in (*lowered.variables.values(), *lowered.lengths.values(), *firsts):
            lines.append(f"static {_type_of(storage)} {storage.identifier};")
        for storage, depth in self._terms.kept:
            is_short = _type_of(storage) is CppType.NATIVE and storage.magnitude < 2**31
            kind, lists = "int" if is_short else _type_of(storage), len(storage.axes) - depth
            lines.append(f"static {'std::vector<' * lists}{kind}{'>' * lists} {kept_name(storage, depth)};")
        return lines

    def _check(self, name: str, rule: Rule, checkpoint: Checkpoint) -> None:
        failure = [f'refuse("the input breaks ", {quoted(rule.constraint.written)});']
        if rule.subtask is not None:
            failure = [f"outside[{rule.subtask}] = true;", "return;"]
        lines = block(f"if (!{self._terms.code(rule.body, checkpoint.here)})", failure)
        if self._survey:
            for bound, test in rule.bounds.items():
                lines.append(f"if ({self._terms.code(test, checkpoint.here)}) reached[{bound}] = true;")
        lines = self._terms.loops(checkpoint.clauses, checkpoint.here, lines)
        if may_fail(rule.body, *terms_of(checkpoint.clauses)):
            lines = [*block("try", lines), *block("catch (Undefined)", failure)]
        skip = [] if rule.subtask is None else [f"if (outside[{rule.subtask}]) return;"]
        self._terms.definitions += block(f"static inline void {name}()", [*skip, *lines])
        self._calls[checkpoint.moment].append(f"{name}();")

    def _start(self, axis: Axis) -> list[str]:
        """Works out a list's length and, if anything uses it, its first number."""
        lowered, sizing = self._lowered, self._lowered.sizings[axis]
        here = Here(axis.path[:-1], tuple(lowered.positions[outer] for outer in axis.path[:-1]))
        lines = [f"n{axis.id} = checked_length({self._terms.code(sizing.length, here, CppType.NATIVE)});"]
        if (first := lowered.firsts.get(axis)) in self._terms.loaded:
            lines.append(f"{first.identifier} = {self._terms.code(sizing.first, here, _type_of(first))};")
        if may_fail(sizing.length):
            return [*block("try", lines), *block("catch (Undefined)", ['refuse("a length cannot be computed");'])]
        return lines

    def _at(self, moment: int) -> list[str]:
        return [*self._terms.updates[moment], *self._calls[moment]]

    def _keep(self, *sources: Variable | Axis) -> list[str]:
        """Add the values just read to the lists that keep them."""
        lines = []
        for storage, depth in self._terms.kept:
            if storage.source in sources:
                innermost = kept_name(storage, depth) + ".back()" * (len(storage.axes) - depth - 1)
                lines.append(f"{innermost}.push_back(kept({storage.identifier}));")
        return lines

    def _list(self, axis: Axis, test: str, body: list[str]) -> list[str]:
        before, rows = [*self._terms.resets[axis]], []
        for storage, depth in self._terms.kept:
            lists = storage.axes[depth:]
            if lists[0] is axis:
                before.append(f"{kept_name(storage, depth)}.clear();")
            if axis in lists[:-1]:
                rows.append(f"{kept_name(storage, depth)}{'.back()' * lists.index(axis)}.emplace_back();")
        return [*before, *block(f"for (i{axis.id} = 0; {test}; ++i{axis.id})", [*rows, *body])]

    def _nodes(self, nodes: Sequence[LayoutNode]) -> list[str]:
        lines: list[str] = []
        for node in nodes:
            if isinstance(node, Repeat):
                lines += self._repeat(node)
            else:
                lines += self._one_of(node) if isinstance(node, OneOf) else self._line(node, is_variant=False)
        return lines

    def _repeat(self, node: Repeat) -> list[str]:
        axis = node.axis
        body = [*self._at(self._timeline.start[axis]), *self._nodes(node.body)]
        if all(isinstance(inner, Repeat) for inner in node.body):
            body = ["const i64 start = offset();", *body, "count_if_idle(start);"]
        if node.counter:
            test = "!at_end()" if node.sentinel is None else f"!take_line({text_literal(node.sentinel)})"
            counter = self._lowered.variables[node.counter].identifier
            lines = [*self._list(axis, test, body), f"{counter} = n{axis.id} = i{axis.id};", *self._keep(node.counter)]
        else:
            lines = [*self._starts[axis], *self._list(axis, f"i{axis.id} < n{axis.id}", body)]
        return [*lines, *self._keep(axis), *self._at(self._timeline.after[axis])]

    def _one_of(self, node: OneOf) -> list[str]:
        variables, tag = variables_of(node), self._lowered.variables[node.tag]
        arrays = [variable.axes[-1] for variable in variables if variable.is_array]
        lines = [*(f"n{axis.id} = 0;" for axis in arrays), f"separate({quoted(node.tag.name)});"]
        for number, (key, line) in enumerate(node.variants.items()):
            value = key if isinstance(key, int) else text_literal(key)
            head = f"{'else if' if number else 'if'} (take({text_literal(str(key))}))"
            lines += block(head, [f"{tag.identifier} = {value};", *self._line(line, is_variant=True)])
        lines += block("else", [f'refuse("expected one of the choices for ", {quoted(node.tag.name)});'])
        singles = [variable for variable in variables if not variable.is_array]
        return [*lines, *self._keep(*singles, *arrays), *self._at(self._timeline.after[node.tag]), "end_line();"]

    def _line(self, line: Line, is_variant: bool) -> list[str]:
        """What follows the values of a variant is left to its `one of`."""
        lines = []
        for item in line.items:
            if isinstance(item, str):
                lines.append(f"read_literal({text_literal(item)});")
                continue
            variable = item.variable
            reading = self._reading(variable)
            reading += self._keep(variable) if variable.is_array or not is_variant else []
            reading += [] if is_variant else self._at(self._timeline.after[variable])
            if not variable.is_array:
                lines += reading
                continue
            axis = variable.axes[-1]
            lines += self._starts[axis]
            if variable.kind is Kind.CHAR:  # A row of characters has one space before it all.
                lines.append(f"if (n{axis.id}) separate({quoted(variable.name)});")
            lines += self._list(axis, f"i{axis.id} < n{axis.id}", reading)
            lines += [] if is_variant else [*self._keep(axis), *self._at(self._timeline.after[axis])]
        return lines if is_variant else [*lines, "end_line();"]

    def _reading(self, variable: Variable) -> list[str]:
        storage, name = self._lowered.variables[variable], quoted(variable.name)
        span, target = self._lowered.spec.ranges[variable.name], storage.identifier
        match _type_of(storage):
            case CppType.NATIVE:
                assert span.low is not None and span.high is not None
                low, high = math.ceil(span.low), math.floor(span.high)
                return [f'{target} = read_native({name}, {low}, {high}, " must be in {low}..{high}");']
            case CppType.CHAR:
                reading = f"{target} = read_char({name}, {str(variable in self._lowered.spec.spaced_rows).lower()});"
                return [reading] if variable.is_array else [f"separate({name});", reading]
            case CppType.TEXT:
                longest = min(storage.magnitude, MAX_BYTES)
                call = "read_rest({}, buffer, {})" if variable.kind is Kind.LINE else "read_run({}, buffer, '!', {})"
                return block("", ["static Buffer buffer;", f"{target} = {call.format(name, longest)};"])
        return [f"{target} = {'read_big' if variable.kind is Kind.INT else 'read_decimal'}({name});"]
