"""Mutants of Python. Each is the source with one edit; a probed copy gives the trace."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import ClassVar

import tree_sitter_python
from tree_sitter import Language, Node

from judgepack.search.mutation.sites import NARROWINGS, OFF_BY_ONE, RELATIONS, Change, Finder, Site

_SKIPPED = {"assert_statement", "case_pattern", "decorator", "import_from_statement", "import_statement", "type"}
_PLUMBING = re.compile(rb"(setrecursionlimit|stack_size|exit|open|set_int_max_str_digits|flush)$")
_READS = re.compile(rb"\b(input|stdin|readline)\b")
_RESETS = re.compile(rb"\.clear\(\)$|[^-+*/=!<>]=\s*(-?\d+|False|True|\[\]|\{\}|\w+\(\w*\)|\[.*\]\s*\*.*)$")


class PythonFinder(Finder):
    grammar = Language(tree_sitter_python.language())
    truths = (b"(False)", b"(True)")
    changes: ClassVar = {
        Change.PLUS_ONE: b"((%b) + 1)",
        Change.MINUS_ONE: b"((%b) - 1)",
        Change.INT32: b"_int32(%b)",
        Change.DOUBLE: b"_double(%b)",
        Change.FLOAT32: b"_float32(%b)",
        Change.SMALLER: b"((%b) // 1024)",
        Change.ZERO: b"(0)",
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
        **{prefix + b"isqrt": (b"(lambda x: int(x ** 0.5))",) for prefix in (b"", b"math.")},
        **{prefix + b"bisect_left": (b"__import__('bisect').bisect_right",) for prefix in (b"", b"bisect.")},
        **{prefix + b"bisect_right": (b"__import__('bisect').bisect_left",) for prefix in (b"", b"bisect.")},
    }

    def is_left_alone(self, node: Node) -> bool:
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
        if left and right and left.type not in ("list", "string") and right.type not in ("list", "string"):
            has_literal = "integer" in (left.type, right.type)
            yield self.value(node, NARROWINGS if has_literal else (*OFF_BY_ONE, *NARROWINGS))
            more = {b"%": [self.text(left)], b"//": [b"int((%b) / (%b))" % (self.text(left), self.text(right))]}
            yield from self.swapped(node, operator, more.get(self.text(operator), []))

    def on_call(self, node: Node) -> Iterator[Site]:
        function, arguments = node.child_by_field_name("function"), node.child_by_field_name("arguments")
        name, parts = self.text(function), arguments.named_children if arguments else []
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

    on_elif_clause = on_while_statement = on_if_statement

    def on_conditional_expression(self, node: Node) -> Iterator[Site]:
        return self.condition(node.named_children[1])

    def on_if_clause(self, node: Node) -> Iterator[Site]:
        return self.condition(node.named_children[0])

    def on_integer(self, node: Node) -> Iterator[Site]:
        yield self.value(node, [Change.ZERO] if b"e-" in self.text(node) else OFF_BY_ONE)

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
        if inner.type == "string" or _READS.search(text) or self.is_left_alone(inner):
            return
        variants = {0: b"pass"}
        starts_line = not self.source[node.start_byte - node.start_point.column : node.start_byte].strip()
        if self.has_cases and starts_line and _RESETS.search(text):
            variants[1] = b"if _first_time(): " + text
        if inner.type == "augmented_assignment" and (operator := inner.child_by_field_name("operator")):
            if others := self.swaps.get(self.text(operator)):
                variants[2] = self.with_part(node, operator, others[0])
            if self.text(operator) in (b"+=", b"-=", b"*="):
                variants[3] = b"%b; %b = _int32(%b)" % (text, *[self.field(inner, "left")] * 2)
        yield Site("statement", node.start_byte, node.end_byte, variants)

    on_break_statement = on_continue_statement = on_expression_statement


def wrapping(number: int, site: Site, source: bytes) -> tuple[bytes, bytes]:
    """What goes before and after a site's text to probe it."""
    match site.probe:
        case "compare":
            assert site.operator
            return b" _jp_compare(%d, %d, " % (number, RELATIONS.index(source[slice(*site.operator)])), b")"
        case "statement":
            return b"_jp_statement(%d); " % number, b""
        case probe:
            return b" _jp_%b(%d, " % (probe.encode(), number), b")"
