"""A spec as the source of a Python function, `read(data)`, that needs only the modules in `runtime`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from judgepack.language.model import Axis, Field, Kind, LayoutNode, Line, OneOf, Repeat, Variable
from judgepack.validation.lowering import LoweredSpec
from judgepack.validation.python_rules import PythonRules, indented
from judgepack.validation.python_terms import PythonTerms, literal
from judgepack.validation.schedule import Timeline, scheduled, variables_of
from judgepack.validation.terms import Storage


def _is_plain(line: Line) -> bool:
    """Whether splitting at spaces gives exactly its items."""
    return all(
        not item.variable.is_array and item.variable.kind is not Kind.LINE
        if isinstance(item, Field)
        else item.split() == [item]
        for item in line.items
    )


def _plain_rows(repeat: Repeat) -> Line | OneOf | None:
    """The only line of a repeat that can be read in bulk."""
    match repeat.body:
        case (Line() as line,) if line.items and _is_plain(line):
            return line
        case (OneOf() as choice,) if all(map(_is_plain, _tagged(choice))):
            return choice
    return None


def _tagged(choice: OneOf) -> list[Line]:
    return [Line((str(key), *line.items), line.place) for key, line in choice.variants.items()]


class PythonWriter:
    def __init__(self, lowered: LoweredSpec) -> None:
        self._lowered = lowered
        self._terms = PythonTerms()
        self._timeline = Timeline(lowered.spec.layout)
        self._storages = [*lowered.variables.values(), *lowered.lengths.values(), *lowered.firsts.values()]
        self._calls: dict[int, list[str]] = defaultdict(list)

    def source(self, *, rules: bool, clues: bool = False, bounds: bool = False) -> str:
        """Defines `scan(scanner, outside, reached)`. It returns the values, and fills the two sets."""
        checks = self._checks(PythonRules(self._terms, clues=clues, bounds=bounds)) if rules else []
        body = [*self._calls[0], *self._nodes(self._lowered.spec.layout), "scanner.finish()"]
        values = (f"{variable.name!a}: {storage.identifier}" for variable, storage in self._lowered.variables.items())
        function = [*self._terms.functions, *checks, *body, f"return {{{', '.join(values)}}}"]
        return "\n".join([*self._terms.constants, "def scan(scanner, outside, reached):", *indented(function), ""])

    def _checks(self, rules: PythonRules) -> list[str]:
        passed = {node.axis for node in self._lowered.spec.repeats if not _plain_rows(node)}
        lines = []
        for rule, checkpoint in scheduled(self._lowered, self._timeline, passed.__contains__):
            index = next(i for i, other in enumerate(self._lowered.rules) if other is rule)
            lines += rules.function(f"check{index}", index, rule, checkpoint)
            positions = ", ".join(f"i{axis.id}" for axis in checkpoint.here.path)
            self._calls[checkpoint.moment].append(f"check{index}({positions})")
        return lines

    def _holder(self, storage: Storage, depth: int) -> str:
        return storage.identifier + "".join(f"[i{axis.id}]" for axis in storage.axes[:depth])

    def _put(self, storage: Storage, depth: int, value: str) -> str:
        """Store what belongs to the current position in the first `depth` lists."""
        return f"{self._holder(storage, depth - 1)}.append({value})" if depth else f"{storage.identifier} = {value}"

    def _set(self, variable: Variable, value: str) -> str:
        return self._put(self._lowered.variables[variable], len(variable.axes) - variable.is_array, value)

    def _nodes(self, nodes: Sequence[LayoutNode]) -> list[str]:
        lines: list[str] = []
        for node in nodes:
            if isinstance(node, Repeat):
                lines += self._repeat(node)
            elif isinstance(node, OneOf):
                lines += [*self._one_of(node), *self._calls[self._timeline.after[node.tag]]]
            else:
                lines += self._line(node, checked=True)
        return lines

    def _line(self, line: Line, checked: bool) -> list[str]:
        lines = []
        for item in line.items:
            if isinstance(item, str):
                lines.append(f"scanner.literal({item.encode()!r})")
                continue
            variable = item.variable
            lines += self._field(variable)
            if checked:
                lines += self._calls[self._timeline.after[variable.axes[-1] if variable.is_array else variable]]
        return [*lines, "scanner.end_line()"]

    def _field(self, variable: Variable) -> list[str]:
        name, kind = ascii(variable.name), repr(variable.kind.value)
        if not variable.is_array:
            reading = f"rest({name})" if variable.kind is Kind.LINE else f"value({name}, {kind})"
            return [self._set(variable, f"scanner.{reading}")]
        axis = variable.axes[-1]
        lines, first = self._sizing(axis, variable.name)
        reading = f"chars({name}" if variable.kind is Kind.CHAR else f"array({name}, {kind}"
        spaces = ", spaces=True" if variable in self._lowered.spec.spaced_rows else ""
        return [
            *lines,
            self._measure(axis, "count"),
            self._set(variable, f"scanner.{reading}, count, {first}{spaces})"),
        ]

    def _sizing(self, axis: Axis, name: str) -> tuple[list[str], str]:
        """Lines that set `count`, and the list's first number."""
        sizing = self._lowered.sizings[axis]
        length, first = self._terms.code(sizing.length), self._terms.code(sizing.first)
        lines = [f"count = scanner.length({name!a}, lambda: {length})"]
        if axis in self._lowered.firsts:
            lines.append(self._put(self._lowered.firsts[axis], len(axis.path) - 1, first))
        return lines, first

    def _measure(self, axis: Axis, length: str) -> str:
        return self._put(self._lowered.lengths[axis], len(axis.path) - 1, length)

    def _one_of(self, node: OneOf) -> list[str]:
        keys = [str(key).encode() for key in node.variants]
        lines = [f"tag = scanner.literal({', '.join(map(repr, keys))}, name={node.tag.name!a})"]
        for number, (key, line) in enumerate(node.variants.items()):
            branch = [self._set(node.tag, literal(key)), *self._line(line, checked=False)]
            for absent in (other for other in variables_of(node)[1:] if other not in variables_of(line)):
                branch.append(self._set(absent, "None"))
                if absent.is_array:
                    extent = [storage for storage in self._storages if storage.source is absent.axes[-1]]
                    branch += [self._put(storage, len(storage.axes), "0") for storage in extent]
            lines += [f"{'elif' if number else 'if'} tag == {str(key).encode()!r}:", *indented(branch)]
        return lines

    def _repeat(self, node: Repeat) -> list[str]:
        axis, depth = node.axis, len(node.axis.path) - 1
        lines = [self._put(storage, depth, "[]") for storage in self._storages if axis in storage.axes]
        if node.counter:
            count, first = repr(None if node.sentinel is None else node.sentinel.encode()), "1"
        else:
            sizing, first = self._sizing(axis, "")
            lines, count = [*lines, *sizing], "count"
        body = [*self._calls[self._timeline.start[axis]], *self._nodes(node.body)]
        lines += [f"for i{axis.id} in scanner.passes({count}, {first}{self._bulk(node)}):", *indented(body)]
        lines.append(self._measure(axis, "scanner.passed"))
        lines += [self._set(node.counter, "scanner.passed")] if node.counter else []
        return [*lines, *self._calls[self._timeline.after[axis]]]

    def _bulk(self, repeat: Repeat) -> str:
        """The arguments that let `Scanner.passes` read many rows at once."""
        node = _plain_rows(repeat)
        if not node:
            return ""
        shapes = [
            [item.encode() if isinstance(item, str) else _described(item.variable) for item in line.items]
            for line in (_tagged(node) if isinstance(node, OneOf) else [node])
        ]
        tag = _described(node.tag) if isinstance(node, OneOf) else None
        sentinel = None if repeat.sentinel is None else repeat.sentinel.encode()
        self._terms.constants.append(f"rows{repeat.axis.id} = Rows({shapes!a}, {tag!a}, {sentinel!r})")
        columns = (
            f"{variable.name!a}: {self._holder(self._lowered.variables[variable], len(variable.axes) - 1)}"
            for variable in variables_of(node)
        )
        return f", rows{repeat.axis.id}, {{{', '.join(columns)}}}"


def _described(variable: Variable) -> tuple[str, str]:
    return variable.name, variable.kind.value
