"""Mutants of C and C++. Most share one binary, switched at run time; those that change a type are compiled alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import ClassVar

import tree_sitter_cpp
from tree_sitter import Language, Node

from judgepack.search.mutation.sites import (
    INFINITIES,
    NARROWINGS,
    OFF_BY_ONE,
    RELATIONS,
    Change,
    Edit,
    Finder,
    Site,
    Wrapping,
)

_NEEDS_CONSTANTS = {
    "array_declarator",
    "attribute_specifier",
    "bitfield_clause",
    "enum_specifier",
    "parameter_list",
    "preproc_call",
    "preproc_def",
    "preproc_function_def",
    "preproc_include",
    "sizeof_expression",
    "static_assert_declaration",
    "template_argument_list",
    "template_parameter_list",
}
_PLUMBING = re.compile(
    rb"(assert|exit|freopen|setprecision|precision|reserve|scanf|sync_with_stdio|tie|ignore|srand|setw)\s*$"
)
_WIDE = re.compile(rb"(unsigned |signed )?long( long)?( int)?|u?int64_t|__int128(_t)?|u?ll|U?LL|[iu]64|lli?|int64")
_CONTAINER = re.compile(rb"\b(vector|set|map|queue|stack|deque|multiset|priority_queue|unordered_\w+)\s*<")
_LOOPS = ("for_statement", "while_statement", "do_statement")
_MACRO = re.compile(rb"#\s*define\s+(\w\w+)\(([^()]*)\)[\s\\]*(.*)")
_LOOP_HEAD = re.compile(rb"for\s*\((.*)\)\s*")
_OWN_COUNTER = re.compile(rb"\s*[\w:]+(\(.*?\))?[\s&]+\(?\w([^;]*:[^;]*|.*;.*\S.*;.*\S.*)")
"""A head that declares its counter, and steps it or goes over a range."""


class CppFinder(Finder):
    grammar = Language(tree_sitter_cpp.language())
    truths = (b"false", b"true")
    reads = re.compile(rb"\bcin\b|scanf|getline|assert|sync_with_stdio|\btie\((0|NULL|nullptr)|reserve|freopen|flush")
    swaps: ClassVar = {
        **Finder.swaps,
        **{
            prefix + name: tuple(other and prefix + other for other in others)
            for prefix in (b"", b"std::")
            for name, others in {
                b"min": (b"max",),
                b"max": (b"min",),
                b"lower_bound": (b"upper_bound",),
                b"upper_bound": (b"lower_bound",),
                b"ceil": (b"round",),
                b"floor": (b"round",),
                b"round": (b"floor",),
                b"sqrtl": (b"sqrt",),
                **dict.fromkeys((b"abs", b"llabs", b"fabs"), (b"",)),
            }.items()
        },
    }

    @cached_property
    def _loop_macros(self) -> dict[bytes, bool]:
        """Those such as `rep(i, n)`, each with whether its head can be run twice to count the passes."""
        macros: dict[bytes, bool] = {}
        for name, parameters, body in _MACRO.findall(self.source):
            named = [macros[word] for word in re.findall(rb"\w+", body) if word in macros]
            if head := _LOOP_HEAD.fullmatch(body):
                macros[name] = bool(_OWN_COUNTER.fullmatch(head[1]))
            elif named and parameters.strip() == b"...":  # It picks one by the number of its arguments.
                macros[name] = all(named)
        return macros

    def parsable(self) -> bytes:
        """A loop macro is shown as an `if`, which also has one pair of brackets and then a statement."""

        def shown(found: re.Match[bytes]) -> bytes:
            return b"if".ljust(len(found[0])) if found[0] in self._loop_macros else found[0]

        return re.sub(rb"\w+(?=\s*\()", shown, self.source)

    def _macro_at(self, node: Node) -> bytes | None:
        name = self.text(node).partition(b"(")[0].strip()
        return name if name in self._loop_macros else None

    def is_left_alone(self, node: Node) -> bool:
        parent = node.parent
        if node.type in _NEEDS_CONSTANTS or (parent and self._is_label(node, parent)):
            return True
        if node.type == "call_expression":
            return bool(_PLUMBING.search(self.field(node, "function")))
        if node.type == "return_statement":
            return self._function_name(node) == b"main"
        if node.type in ("declaration", "field_declaration", "function_definition"):
            qualifiers = {self.text(child) for child in node.children if child.type == "type_qualifier"}
            is_global_scalar = not self._function_name(node) and b"{" not in self.text(node)
            return b"constexpr" in qualifiers or (b"const" in qualifiers and is_global_scalar)
        return False

    def _is_label(self, node: Node, parent: Node) -> bool:
        if parent.type in ("preproc_if", "preproc_elif"):
            return node == parent.child_by_field_name("condition")
        return parent.type == "case_statement" and node == parent.child_by_field_name("value")

    def _function_name(self, node: Node | None) -> bytes:
        while node := node and node.parent:
            if node.type == "lambda_expression":
                return b"lambda"
            if node.type == "function_definition":
                return self.field(node, "declarator").partition(b"(")[0].strip() or b"macro"
        return b""

    def is_visible(self, name: bytes, at: Node) -> bool:
        return any(start < at.start_byte < end for declared, start, end in self._integer_scopes if declared == name)

    @cached_property
    def _integer_scopes(self) -> list[tuple[bytes, int, int]]:
        scopes = []
        for node in self.walk(self.root, everything=True):
            kind = self.field(node, "type") if node.type in ("declaration", "parameter_declaration") else b""
            if node.parent and (kind == b"int" or _WIDE.fullmatch(kind)):
                scope: Node | None = node.parent
                if node.type == "parameter_declaration":
                    scope = node.parent.parent and node.parent.parent.parent
                for part in node.children_by_field_name("declarator"):
                    name = self.field(part, "declarator") if part.type == "init_declarator" else self.text(part)
                    scopes.append((name, part.end_byte, scope.end_byte if scope else 0))
        return scopes

    def on_binary_expression(self, node: Node) -> Iterator[Site]:
        left, operator, right = (node.child_by_field_name(name) for name in ("left", "operator", "right"))
        if not (left and operator and right) or node.has_error:
            return
        symbol = self.text(operator)
        if symbol in RELATIONS:
            yield self.compare(node, operator)
            if node.parent and node.parent.type == "for_statement" and right.type != "number_literal":
                yield self.value(right, [Change.MINUS_ONE])
        elif symbol in (b"&&", b"||", b"and", b"or"):
            for side in (left, right):
                yield from self.condition(side, [symbol in (b"&&", b"and")])
        elif symbol in (b"+", b"-", b"*", b"/", b"%", b"^", b"|", b"&") or self.text(left)[:1].isdigit():
            has_literal = "number_literal" in (left.type, right.type)
            if symbol == b"<<" and re.fullmatch(rb"[3-6]\d", self.text(right)):
                yield self.value(node, INFINITIES)
            else:
                yield self.value(node, NARROWINGS if has_literal else (*OFF_BY_ONE, *NARROWINGS))
            yield from self.swapped(node, operator, [self.text(left)] if symbol == b"%" else [])

    def on_assignment_expression(self, node: Node) -> Iterator[Site]:
        operator = node.child_by_field_name("operator")
        if self.text(operator) in (b"+=", b"-=", b"*="):
            yield self.value(node, [Change.INT32, Change.FLOAT32], "store")
        # `return memo[x] = ...` and `return parent[x] = ...` stay right without the assignment, but lose their speed.
        is_returned = node.parent is not None and node.parent.type in ("return_statement", "conditional_expression")
        yield from self.swapped(node, operator, [self.field(node, "right")] if is_returned else [])

    def on_call_expression(self, node: Node) -> Iterator[Site]:
        function, arguments = node.child_by_field_name("function"), node.child_by_field_name("arguments")
        parts = arguments.named_children if arguments else []
        is_extreme = self.text(function).removeprefix(b"std::") in (b"min", b"max") and len(parts) == 2
        return self.swapped(node, function, [self.text(part) for part in parts] if is_extreme else [])

    def on_condition_clause(self, node: Node) -> Iterator[Site]:
        value, parent = node.child_by_field_name("value"), node.parent
        if value and parent and value.type not in ("declaration", "comma_expression") and not self._macro_at(parent):
            if parent.type == "if_statement" and b"constexpr" not in self.source[parent.start_byte : node.start_byte]:
                yield from self.condition(value)
            elif parent.type in _LOOPS and not self.reads.search(self.text(value)):
                yield from self.condition(value, [0])

    def on_while_statement(self, node: Node) -> Iterator[Site]:
        return self.braced_loop(node, can_count=False)

    def on_for_statement(self, node: Node) -> Iterator[Site]:
        start, has_step = node.child_by_field_name("initializer"), bool(self.field(node, "update"))
        declares = start is not None and start.type == "declaration"
        return self.braced_loop(node, declares and has_step and bool(self.field(node, "condition")))

    def on_if_statement(self, node: Node) -> Iterator[Site]:
        if macro := self._macro_at(node):
            yield from self.braced_loop(node, self._loop_macros[macro], "consequence")

    def on_for_range_loop(self, node: Node) -> Iterator[Site]:
        return self.braced_loop(node, can_count=True)

    def on_conditional_expression(self, node: Node) -> Iterator[Site]:
        # In GCC's `a ?: b` the condition is also the value, which a probe would turn into a truth value.
        if node.child_by_field_name("consequence"):
            yield from self.condition(node.child_by_field_name("condition"))

    def on_number_literal(self, node: Node) -> Iterator[Site]:
        text = self.text(node).lower()
        if text == b"0" and node.parent and self.field(node.parent, "operator") in (b"==", b"!="):
            return  # It may be a null pointer, and the comparison has mutants of its own.
        yield self.number(node)

    def on_char_literal(self, node: Node) -> Iterator[Site]:
        if self.text(node)[1:2] not in b" \\":
            yield self.value(node, [Change.PLUS_ONE])

    def on_string_literal(self, node: Node) -> Iterator[Site]:
        if node.parent and node.parent.type != "concatenated_string":
            yield from self.misspelt(node)

    def on_identifier(self, node: Node) -> Iterator[Site]:
        parent = node.parent
        if parent and parent.type == "subscript_argument_list":
            yield from self.twin(node)
        elif parent and node in (parent.child_by_field_name("right"), parent.child_by_field_name("value")):
            yield from self.named_constant(node)
            if self.field(parent, "operator") in RELATIONS:
                yield from self.twin(node)
        elif parent and parent.type in ("argument_list", "return_statement"):
            yield from self.named_constant(node)

    def on_expression_statement(self, node: Node) -> Iterator[Site]:
        text, parent = self.text(node), node.parent
        is_whole = parent is not None and parent.type != "init_statement" and not node.has_error
        if is_whole and text != b";" and not self.reads.search(text) and self._function_name(node):
            yield self.braced_statement(node)

    on_break_statement = on_continue_statement = on_expression_statement

    def retypings(self) -> Iterator[list[Edit]]:
        """The mutants that need a compilation each, the likeliest mistakes first."""
        groups = [self._smaller_arrays(), self._narrower_types(), self._never_reset(), self._hash_tables()]
        for _ in range(5):
            for group in groups:
                yield from islice(group, 1)

    def _smaller_arrays(self) -> Iterator[list[Edit]]:
        sizes: dict[bytes, list[Edit]] = {}
        for node in self.walk(self.root, everything=True):
            size = node.child_by_field_name("size") if node.type == "array_declarator" else None
            if size and not re.fullmatch(rb"\d{1,2}", text := self.text(size)):
                sizes.setdefault(text, []).append((size.start_byte, size.end_byte, b"(" + text + b") / 2"))
        yield from sizes.values()

    def _narrower_types(self) -> Iterator[list[Edit]]:
        if doubles := [(*found.span(), b"float") for found in re.finditer(rb"\b(long +)?double\b", self.source)]:
            yield doubles
        for node in self.walk(self.root, everything=True):
            kind = node.child_by_field_name("type") if node.type == "declaration" else None
            if kind and _WIDE.fullmatch(self.text(kind)) and b"const" not in self.text(node):
                yield [(node.start_byte, node.end_byte, self.with_part(node, kind, b"int"))]

    def _hash_tables(self) -> Iterator[list[Edit]]:
        trees = re.finditer(rb"\b(map|set)(?=\s*<\s*(int|long|unsigned|u?ll|[iu]64|u?int64_t)\b)", self.source)
        if edits := [(*found.span(), b"unordered_" + found[1]) for found in trees]:
            headers = re.finditer(rb"(?<=#include <)(map|set)(?=>)", self.source)
            yield edits + [(*found.span(), b"unordered_" + found[1]) for found in headers]

    def _never_reset(self) -> Iterator[list[Edit]]:
        for node in self.walk(self.root) if self.has_cases else ():
            if node.type == "declaration" and node.parent and node.parent.type == "compound_statement":
                text = self.text(node)
                if self.resets(text) or (_CONTAINER.search(text) and b"(" not in text and b"=" not in text):
                    yield [(node.start_byte, node.end_byte, b"static " + text)]


def wrapping(number: int, site: Site, source: bytes) -> Wrapping:
    match site.probe:
        case "compare":
            assert site.inner
            return Wrapping(b"jp_compare<%d>(%d, " % (RELATIONS.index(source[slice(*site.inner)]), number), b")", b",")
        case "statement":
            return Wrapping(b"{ if (jp_statement(%d)) " % number, b" }")
        case "choice":
            others = (b"jp_chosen(%d, %d) ? (%b) : " % (number, *variant) for variant in site.variants.items())
            return Wrapping(b"(" + b"".join(others) + b"(", b"))")
        case "loop":
            return site.braced_wrapping(number, source, b"jp_loop %b(%d);")
        case probe:
            return Wrapping(b"jp_%b(%d, " % (probe.encode(), number), b")")
