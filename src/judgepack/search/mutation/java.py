"""Mutants of Java. All share one program, and are switched at run time."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import ClassVar

import tree_sitter_java
from tree_sitter import Language, Node

from judgepack.search.mutation.sites import (
    INFINITIES,
    NARROWINGS,
    OFF_BY_ONE,
    RELATIONS,
    Change,
    Finder,
    Site,
    Wrapping,
)

_SKIPPED = {"annotation", "assert_statement", "catch_clause", "import_declaration", "switch_label", "throw_statement"}
_PLUMBING = re.compile(rb"exit|flush|close")
_READER = re.compile(rb"Scanner|Reader|Writer|Input|Output|FastIO|Kattio")
_NARROW = re.compile(rb"(byte|short|char)[][ ]*")
_RAW_STREAM = re.compile(
    rb"(?<=[(,]) *new +[\w.]*File(In|Out)putStream\( *[\w.]*FileDescriptor\.(in|out) *\)(?= *[,)])"
)
"""As an argument, where any other stream will do as well."""
_MOST_NESTED = 6
_NUMBERS = ("decimal_integer_literal", "hex_integer_literal", "decimal_floating_point_literal")


class JavaFinder(Finder):
    grammar = Language(tree_sitter_java.language())
    truths = (b"false", b"true")
    reads = re.compile(rb"\.(next[A-Z]\w*|hasNext\w*|read\w*|flush|close)\(|\b(sc|in)\.next\(")
    swaps: ClassVar = {
        **Finder.swaps,
        b"min": (b"max",),
        b"max": (b"min",),
        b"ceil": (b"floor",),
        b"floor": (b"ceil",),
        **{b"floor" + end: (b"lower" + end,) for end in (b"Key", b"Entry")},
        **{b"ceiling" + end: (b"higher" + end,) for end in (b"", b"Key", b"Entry")},
        **{b"lower" + end: (b"floor" + end,) for end in (b"", b"Key", b"Entry")},
        **{b"higher" + end: (b"ceiling" + end,) for end in (b"", b"Key", b"Entry")},
    }

    def sites(self) -> list[Site]:
        """Without values that lie deep inside others: javac's time doubles with each overloaded call in a call."""
        kept: list[Site] = []
        around: list[Site] = []
        for site in super().sites():
            around = [outer for outer in around if outer.end > site.start]
            if site.probe in ("value", "choice"):
                if len(around) >= _MOST_NESTED:
                    continue
                around.append(site)
            kept.append(site)
        return kept

    def is_left_alone(self, node: Node) -> bool:
        if node.type == "class_declaration" and _READER.search(self.field(node, "name")):
            return b"void main" not in self.text(node)
        if node.type == "method_invocation":
            return bool(_PLUMBING.fullmatch(self.field(node, "name")))
        if node.type == "object_creation_expression":
            return self.field(node, "type") == b"Thread" and b"{" not in self.text(node)
        if (
            node.type.endswith("_declaration")
            and _NARROW.fullmatch(self.field(node, "type"))
            and node.type != "method_declaration"
        ):
            return True  # Only a constant may be narrowed without a cast.
        if node.type == "field_declaration":  # A probe would make a constant unfit for a `case`.
            return b"final" in self.text(node.children[0]) and b"{" not in self.text(node)
        return node.type in _SKIPPED

    def condition(self, node: Node | None, forced: Sequence[int] = (0, 1)) -> Iterator[Site]:
        """Inside a probe, `o instanceof Item item` would no longer declare its name."""
        if node and not any(
            self.field(part, "name") for part in self.walk(node) if part.type == "instanceof_expression"
        ):
            yield from super().condition(node, forced)

    def is_visible(self, name: bytes, at: Node) -> bool:
        return any(start < at.start_byte < end for declared, start, end, _ in self._locals if declared == name)

    @cached_property
    def _locals(self) -> list[tuple[bytes, int, int, bool]]:
        """Each local variable's name, where it can be used, and whether it is given a value at once."""
        found = []
        for node in self.walk(self.root, everything=True):
            if node.type == "local_variable_declaration" and node.parent:
                for part in node.children_by_field_name("declarator"):
                    has_value = part.child_by_field_name("value") is not None
                    found.append((self.field(part, "name"), part.end_byte, node.parent.end_byte, has_value))
        return found

    def _may_be_first_value(self, node: Node) -> bool:
        """Java refuses a program in which a variable might never be set."""
        if node.type != "assignment_expression" or self.field(node, "operator") != b"=":
            return False
        name = self.field(node, "left").removeprefix(b"this.")
        if re.search(rb"\bfinal\b[^;=(){}]*\b%b *[;,]" % re.escape(name), self.source):
            return True
        return any(each == name and not has_value for each, _, _, has_value in self._locals)

    def on_binary_expression(self, node: Node) -> Iterator[Site]:
        left, operator, right = (node.child_by_field_name(name) for name in ("left", "operator", "right"))
        if not (left and operator and right) or node.has_error or b'"' in self.text(node):
            return
        symbol = self.text(operator)
        if symbol in RELATIONS:
            yield self.compare(node, operator)
            if node.parent and node.parent.type == "for_statement" and right.type not in _NUMBERS:
                yield self.value(right, [Change.MINUS_ONE])
        elif symbol in (b"&&", b"||"):
            for side in (left, right):
                yield from self.condition(side, [symbol == b"&&"])
        else:
            has_literal = left.type in _NUMBERS or right.type in _NUMBERS
            yield self.value(node, NARROWINGS if has_literal else (*OFF_BY_ONE, *NARROWINGS))
            yield from self.swapped(node, operator, [self.text(left)] if symbol == b"%" else [])

    def on_assignment_expression(self, node: Node) -> Iterator[Site]:
        if self.field(node, "operator") == b"=" and node.parent and node.parent.type == "return_statement":
            yield from self.choice(node, [self.field(node, "right")])

    def on_method_invocation(self, node: Node) -> Iterator[Site]:
        name, arguments = node.child_by_field_name("name"), node.child_by_field_name("arguments")
        parts = arguments.named_children if arguments else []
        keeps_one = self.field(node, "object") == b"Math" and self.text(name) in (b"min", b"max", b"abs")
        if node.parent and node.parent.type != "expression_statement":
            yield from self.swapped(node, name, [self.text(part) for part in parts] if keeps_one else [])

    def on_if_statement(self, node: Node) -> Iterator[Site]:
        return self.condition(self._condition_of(node))

    def _condition_of(self, node: Node) -> Node | None:
        bracketed = node.child_by_field_name("condition")
        return bracketed.named_children[-1] if bracketed and bracketed.named_children else None

    def on_while_statement(self, node: Node) -> Iterator[Site]:
        condition = self._condition_of(node)
        if self.text(condition) != b"true" and not self.reads.search(self.text(condition)):
            yield from self.condition(condition, [0])
            yield from self.braced_loop(node, can_count=False)

    def on_for_statement(self, node: Node) -> Iterator[Site]:
        start = node.child_by_field_name("init")
        if node.child_by_field_name("condition"):
            declares = start is not None and start.type == "local_variable_declaration"
            yield from self.braced_loop(node, declares and node.child_by_field_name("update") is not None)

    def on_enhanced_for_statement(self, node: Node) -> Iterator[Site]:
        return self.braced_loop(node, can_count=True)

    def on_ternary_expression(self, node: Node) -> Iterator[Site]:
        return self.condition(node.child_by_field_name("condition"))

    def on_decimal_integer_literal(self, node: Node) -> Iterator[Site]:
        yield self.number(node)

    on_hex_integer_literal = on_decimal_floating_point_literal = on_decimal_integer_literal

    def on_string_literal(self, node: Node) -> Iterator[Site]:
        return self.misspelt(node)

    def on_field_access(self, node: Node) -> Iterator[Site]:
        if self.field(node, "field") in (b"MAX_VALUE", b"MIN_VALUE"):
            yield self.value(node, INFINITIES)

    def on_identifier(self, node: Node) -> Iterator[Site]:
        parent = node.parent
        if parent and node == parent.child_by_field_name("index"):
            yield from self.twin(node)
        elif parent and node in (parent.child_by_field_name("right"), parent.child_by_field_name("value")):
            yield from self.named_constant(node)
            if self.field(parent, "operator") in RELATIONS:
                yield from self.twin(node)
        elif parent and parent.type in ("argument_list", "return_statement"):
            yield from self.named_constant(node)

    def on_expression_statement(self, node: Node) -> Iterator[Site]:
        is_needed = any(map(self._may_be_first_value, node.named_children)) or self.reads.search(self.text(node))
        if not is_needed and not node.has_error and node.parent and node.parent.type != "switch_rule":
            yield self.braced_statement(node)

    def on_break_statement(self, node: Node) -> Iterator[Site]:
        if node.parent and node.parent.type != "switch_block_statement_group":
            yield self.braced_statement(node)

    on_continue_statement = on_break_statement


def for_server(source: bytes) -> bytes:
    """The same program, which neither ends its server nor opens the server's own streams in the usual way."""
    redirected = _RAW_STREAM.sub(rb"((java.io.\1putStream) System.\2)", source)
    return redirected.replace(b"System.exit(", b"Jp.exit(")


def uses_raw_streams(source: bytes) -> bool:
    """In a way that `for_server` does not redirect."""
    return bool(re.search(rb"FileDescriptor\s*\.\s*(in|out|\*)", for_server(source)))


def wrapping(number: int, site: Site, source: bytes) -> Wrapping:
    match site.probe:
        case "compare":
            assert site.inner
            return Wrapping(b"Jp.compare(%d, %d, " % (number, RELATIONS.index(source[slice(*site.inner)])), b")", b",")
        case "statement":
            return Wrapping(b"{ if (Jp.statement(%d)) " % number, b" }")
        case "choice":
            others = (b"Jp.chosen(%d, %d) ? (%b) : " % (number, *variant) for variant in site.variants.items())
            return Wrapping(b"(" + b"".join(others) + b"(", b"))")
        case "loop":
            return site.braced_wrapping(number, source, b"Jp.Loop %b = new Jp.Loop(%d);")
        case probe:
            return Wrapping(b"Jp.%b(%d, " % (probe.encode(), number), b")")
