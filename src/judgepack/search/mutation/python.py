"""Mutants of Python. Each is the source with one edit; a probed copy gives the trace."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import ClassVar

import tree_sitter_python
from tree_sitter import Language, Node

from judgepack.search.mutation.sites import (
    INFINITIES,
    NARROWINGS,
    OFF_BY_ONE,
    PASSES,
    RELATIONS,
    Change,
    Finder,
    Site,
    Wrapping,
)

_SKIPPED = {"assert_statement", "case_pattern", "import_from_statement", "import_statement", "type"}
_PLUMBING = re.compile(rb"(setrecursionlimit|stack_size|exit|open|set_int_max_str_digits|flush)$")
_INFINITY = re.compile(rb"""float\(["']-?inf\w*["']\)|math\.inf|10 *\*\* *(9|\d\d)|(1 *<<|2 *\*\*) *[3-9]\d""")
_RESETS = re.compile(rb"\.clear\(\)$|[^-+*/=!<>]=\s*(-?\d+|False|True|\[\]|\{\}|\w+\(\w*\)|\[.*\]\s*\*.*)$")


class PythonFinder(Finder):
    grammar = Language(tree_sitter_python.language())
    truths = (b" False ", b" True ")
    reads = re.compile(rb"\b(input|stdin|readline)\b")
    changes: ClassVar = {
        Change.PLUS_ONE: b"((%b) + 1)",
        Change.MINUS_ONE: b"((%b) - 1)",
        Change.INT32: b"_int32(%b)",
        Change.DOUBLE: b"_double(%b)",
        Change.FLOAT32: b"_float32(%b)",
        Change.SMALLER: b"_smaller(%b)",
        Change.ZERO: b"(0)",
        Change.BILLION: b"_billion(%b)",
    }
    swaps: ClassVar = {
        **Finder.swaps,
        b"min": (b"max",),
        b"max": (b"min",),
        b"any": (b"all",),
        b"all": (b"any",),
        b"abs": (b"",),
        b"round": (b"int",),
        **dict.fromkeys((b"set", b"sorted", b"reversed"), (b"list",)),
        **{prefix + b"ceil": (b"round",) for prefix in (b"", b"math.")},
        **{prefix + b"bisect_left": (prefix + b"bisect_right",) for prefix in (b"", b"bisect.")},
        **{prefix + b"bisect_right": (prefix + b"bisect_left",) for prefix in (b"", b"bisect.")},
    }

    def is_left_alone(self, node: Node) -> bool:
        if node.type == "decorator":
            return b"cache" not in self.text(node)
        if node.type == "call":
            return bool(_PLUMBING.search(self.field(node, "function")))
        is_in_text = node.parent is not None and node.parent.type in ("string", "concatenated_string")
        return is_in_text or node.type in _SKIPPED or self.text(node).startswith(b"__name__")

    def on_comparison_operator(self, node: Node) -> Iterator[Site]:
        operators = node.children_by_field_name("operators")
        if len(operators) == 1 and self.text(operators[0]) in RELATIONS:
            yield self.compare(node, operators[0])
        else:
            yield from self.relation_choices(node, operators)

    def on_boolean_operator(self, node: Node) -> Iterator[Site]:
        for side in ("left", "right"):
            yield from self.condition(node.child_by_field_name(side), [self.field(node, "operator") == b"and"])

    def on_binary_operator(self, node: Node) -> Iterator[Site]:
        left, operator, right = (node.child_by_field_name(name) for name in ("left", "operator", "right"))
        if _INFINITY.fullmatch(self.text(node)):
            yield self.value(node, INFINITIES)
        elif left and right and left.type not in ("list", "string") and right.type not in ("list", "string"):
            has_literal = "integer" in (left.type, right.type)
            yield self.value(node, NARROWINGS if has_literal else (*OFF_BY_ONE, *NARROWINGS))
            more = {b"%": [self.text(left)], b"//": [b"int((%b) / (%b))" % (self.text(left), self.text(right))]}
            yield from self.swapped(node, operator, more.get(self.text(operator), []))

    def on_call(self, node: Node) -> Iterator[Site]:
        function, arguments = node.child_by_field_name("function"), node.child_by_field_name("arguments")
        name, parts = self.text(function), arguments.named_children if arguments else []
        if _INFINITY.fullmatch(self.text(node)):
            yield self.value(node, INFINITIES)
        if name.endswith(b"isqrt"):
            yield from self.choice(node, [b"int(%b ** 0.5)" % self.text(arguments)])
        if name in (b"sum", b"len", b"int", b"pow"):
            yield self.value(node, OFF_BY_ONE if name == b"len" else NARROWINGS)
        is_extreme = name in (b"min", b"max") and len(parts) == 2 and parts[1].type != "keyword_argument"
        yield from self.swapped(node, function, [b"(%b)" % self.text(part) for part in parts] if is_extreme else [])
        for part in parts if name == b"range" else ():
            if part.type == "identifier":
                yield self.value(part, [Change.MINUS_ONE])
                yield from self.twin(part)

    def on_if_statement(self, node: Node) -> Iterator[Site]:
        condition = node.child_by_field_name("condition")
        if b"__name__" not in self.text(condition):
            yield from self.condition(condition, [0] if node.type == "while_statement" else [0, 1])

    on_elif_clause = on_if_statement

    def on_while_statement(self, node: Node) -> Iterator[Site]:
        yield from self.on_if_statement(node)
        condition = node.child_by_field_name("condition")
        if condition and b":=" not in self.text(condition) and not self.reads.search(self.text(node)):
            shown = self.passes(self.source[node.start_byte : condition.end_byte], can_count=False)
            head = b"for _pass in _only(%d, iter(lambda: bool(%b), False))"
            variants = {variant: head % (PASSES[variant], self.text(condition)) for variant in shown}
            inner = (condition.start_byte, condition.start_byte)
            yield Site("loop", node.start_byte, condition.end_byte, variants, inner, shown)

    def on_for_statement(self, node: Node) -> Iterator[Site]:
        items = node.child_by_field_name("right")
        scope = node.parent if node.type == "for_in_clause" else node
        if items and not self.reads.search(self.text(scope)):
            shown = self.passes(self.text(items), can_count=True)
            variants = {variant: b" _only(%d, (%b))" % (PASSES[variant], self.text(items)) for variant in shown}
            yield Site("loop", items.start_byte, items.end_byte, variants, shown=shown)

    on_for_in_clause = on_for_statement

    def on_decorator(self, node: Node) -> Iterator[Site]:
        memo = node.named_children[0]
        yield Site("choice", memo.start_byte, memo.end_byte, {0: b"(lambda same: same)"}, shown={0: b"(removed)"})

    def on_attribute(self, node: Node) -> Iterator[Site]:
        if _INFINITY.fullmatch(self.text(node)):
            yield self.value(node, INFINITIES)

    def on_conditional_expression(self, node: Node) -> Iterator[Site]:
        return self.condition(node.named_children[1])

    def on_if_clause(self, node: Node) -> Iterator[Site]:
        return self.condition(node.named_children[0])

    def on_integer(self, node: Node) -> Iterator[Site]:
        yield self.number(node)

    on_float = on_integer

    def on_string(self, node: Node) -> Iterator[Site]:
        if node.parent and node.parent.type != "expression_statement":
            yield from self.misspelt(node)

    def on_identifier(self, node: Node) -> Iterator[Site]:
        parent = node.parent
        if parent and (parent.type == "comparison_operator" or node == parent.child_by_field_name("subscript")):
            yield from self.twin(node)
        if parent and parent.type in ("comparison_operator", "binary_operator", "list", "argument_list"):
            yield from self.named_constant(node)

    def on_expression_statement(self, node: Node) -> Iterator[Site]:
        text = self.text(node)
        inner = node.named_children[0] if node.named_children else node
        if inner.type == "string" or self.reads.search(text) or self.is_left_alone(inner):
            return
        variants = {0: b"pass"}
        shown = {0: b"(removed)", 1: text + b" (only the first time)", 3: text + b" (cut to 32 bits)"}
        starts_line = not self.source[node.start_byte - node.start_point.column : node.start_byte].strip()
        if self.has_cases and starts_line and _RESETS.search(text):
            variants[1] = b"if _first_time(): " + text
        if inner.type == "augmented_assignment" and (operator := inner.child_by_field_name("operator")):
            if others := self.swaps.get(self.text(operator)):
                variants[2] = self.with_part(node, operator, others[0])
            if self.text(operator) in (b"+=", b"-=", b"*="):
                variants[3] = b"%b; %b = _int32(%b)" % (text, *[self.field(inner, "left")] * 2)
        yield Site("statement", node.start_byte, node.end_byte, variants, shown=shown)

    on_break_statement = on_continue_statement = on_expression_statement


def lapse(site: Site, variant: int, source: bytes) -> bytes:
    """What stands in place of the site's text in a mutant that errs only once. Empty where that cannot be written."""
    right = source[site.start : site.end]
    if site.probe == "statement":
        return b"if not _errs(): " + right if variant == 0 else b""
    if site.probe == "loop" and site.inner:
        return b""
    return b" ((%b) if _errs() else (%b))" % (site.variants[variant], right)


def wrapping(number: int, site: Site, source: bytes) -> Wrapping:
    match site.probe:
        case "compare":
            assert site.inner
            relation = RELATIONS.index(source[slice(*site.inner)])
            return Wrapping(b" _jp_compare(%d, %d, " % (number, relation), b")", b",")
        case "statement":
            return Wrapping(b"_jp_statement(%d); " % number, b"")
        case "loop" if site.inner:
            return Wrapping(b"", b")", b" _jp_again(%d, " % number)
        case "loop":
            return Wrapping(b" _jp_each(%d, (" % number, b"))")
        case probe:
            return Wrapping(b" _jp_%b(%d, " % (probe.encode(), number), b")")
