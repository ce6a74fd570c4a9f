"""The places in a source where a mistake could be made, and the rules that all languages share for finding them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import ClassVar, Literal, NamedTuple

from tree_sitter import Language, Node, Parser

from judgepack.search.mutation.unused import unused_spans

MAX_SITES = 500
VARIANTS = 8
"""A site's mutants are numbered `site * VARIANTS + variant`."""

Probe = Literal["compare", "condition", "value", "store", "statement", "choice", "loop"]
Edit = tuple[int, int, bytes]

RELATIONS = (b"<", b"<=", b">", b">=", b"==", b"!=")
"""A comparison's variant is the position here of its new operator."""
_MISTAKEN_RELATIONS = {
    b"<": (b"<=", b">"),
    b"<=": (b"<", b"=="),
    b">": (b">=", b"<"),
    b">=": (b">", b"=="),
    b"==": (b"<=", b">="),
    b"!=": (b"<", b">"),
}
PASSES = (1, 2, 5, 20, 100, -1, -3, -12)
"""A loop's variants: it makes only so many of its first passes, or of its last. The runtimes use the same numbers.

These are the mistakes in an algorithm: one pass for a fixed point, a greedy choice, only the best few candidates.
"""
_RESETS = re.compile(rb"\b(clear|assign|memset|fill|fill_n|reset|init)\b|[^-+*/=!<>]=\s*(-?\d+|false|true|\{\})\s*;$")
_INFINITE = re.compile(rb"e\+?(9|[1-9]\d)|3f3f|^\d{10}")
_TWINS = ("nm", "ij", "xy", "lr", "uv", "ab", "hw", "rc", "nk", "nq")


class Change(IntEnum):
    """The variants of a value. The runtimes use the same numbers."""

    PLUS_ONE = 0
    MINUS_ONE = 1
    INT32 = 2
    DOUBLE = 3
    FLOAT32 = 4
    SMALLER = 5
    ZERO = 6
    BILLION = 7


OFF_BY_ONE = (Change.PLUS_ONE, Change.MINUS_ONE)
NARROWINGS = (Change.INT32, Change.DOUBLE, Change.FLOAT32)
"""Most of these can never change a value, so one counts as a mutant only once it has."""
INFINITIES = (Change.SMALLER, Change.BILLION)
_SHOWN_CHANGES = {
    Change.PLUS_ONE: b"%b + 1",
    Change.MINUS_ONE: b"%b - 1",
    Change.INT32: b"%b (cut to 32 bits)",
    Change.DOUBLE: b"%b (rounded to a double)",
    Change.FLOAT32: b"%b (rounded to a float)",
    Change.SMALLER: b"%b / 1024",
    Change.ZERO: b"0",
    Change.BILLION: b"1e9",
}


class Wrapping(NamedTuple):
    """What goes around a site's text to probe it, and what takes the place of its `inner` part."""

    before: bytes
    after: bytes
    inner: bytes = b""


@dataclass(frozen=True)
class Site:
    probe: Probe
    start: int
    end: int
    variants: Mapping[int, bytes]
    """What stands in place of the site's text in each mutant."""
    inner: tuple[int, int] | None = None
    """Where a comparison's operator is, or where a loop's body starts."""
    shown: Mapping[int, bytes] = field(default_factory=dict)
    """How a variant is put to the setter, where that is not its own text."""

    def change(self, variant: int) -> Edit:
        """As the setter sees it."""
        end = self.inner[0] if self.probe == "loop" and self.inner and not self.variants[variant] else self.end
        return self.start, end, self.shown.get(variant, self.variants[variant])

    def braced_wrapping(self, number: int, source: bytes, declaration: bytes) -> Wrapping:
        """For a loop of C++ or Java. To know which passes are its last, its head is first run with no body."""
        assert self.inner
        name, head = b"jp_loop_%d" % number, source[self.start : self.inner[0]]
        before = b"{ " + declaration % (name, number)
        if any(PASSES[variant] < 0 for variant in self.variants):
            before += b" if (%b.counts()) %b %b.count();" % (name, head, name)
        return Wrapping(before, b" }", b"if (%b.stops()) break; else if (%b.skips()) {} else " % (name, name))


def edited(source: bytes, edits: Sequence[Edit]) -> bytes:
    for start, end, text in sorted(edits, reverse=True):
        source = source[:start] + text + source[end:]
    return source


class Finder:
    """Walks a syntax tree. A subclass has a method `on_TYPE` for each type of node that it finds sites in."""

    grammar: ClassVar[Language]
    truths: ClassVar[tuple[bytes, bytes]]
    reads: ClassVar[re.Pattern[bytes]]
    """Marks code that reads the input or sets up the streams, in which a slip is no lifelike mistake."""
    changes: ClassVar[Mapping[Change, bytes]] = {}
    """How each change is written, with `%b` for the value, in a language whose probes do not make it themselves."""
    swaps: ClassVar[Mapping[bytes, tuple[bytes, ...]]] = {
        b"+": (b"-",),
        b"-": (b"+",),
        b"*": (b"+",),
        b"^": (b"|",),
        b"|": (b"^",),
        b"+=": (b"=",),
        b"^=": (b"|=",),
        b"|=": (b"=",),
    }
    """Operators and functions that are mistaken for one another; b"" leaves a function out."""

    def __init__(self, source: bytes, has_cases: bool, callers: bytes = b"") -> None:
        """`callers` is the program's other code, such as a grader."""
        self.source = source
        self._callers = callers
        self.has_cases = has_cases
        self.root = Parser(self.grammar).parse(self.parsable()).root_node
        self.names = {self.text(node) for node in self.walk(self.root, everything=True) if node.type == "identifier"}

    def parsable(self) -> bytes:
        """What the parser is shown. Every token has the place that it has in the source."""
        return self.source

    def sites(self) -> list[Site]:
        """Outer ones first. Past `MAX_SITES`, unused code is left out, and then values, as those of a long table."""
        found = [site for node in self.walk(self.root) for site in getattr(self, f"on_{node.type}", lambda _: ())(node)]
        if len(found) > MAX_SITES:
            unused = unused_spans(self.root, self.source, self._callers)
            found = [site for site in found if not any(start <= site.start < end for start, end in unused)]
        values = [index for index, site in enumerate(found) if site.probe == "value"]
        room = max(MAX_SITES - len(found) + len(values), MAX_SITES // 4)
        dropped = set(values) - set(values[:: -(-len(values) // room) or 1])
        found = [site for index, site in enumerate(found) if index not in dropped][: 2 * MAX_SITES]
        return sorted(found, key=lambda site: (site.start, -site.end))

    def walk(self, top: Node, everything: bool = False) -> Iterator[Node]:
        stack = [top]
        while stack:
            node = stack.pop()
            if everything or not self.is_left_alone(node):
                yield node
                stack += reversed(node.named_children)

    def is_left_alone(self, node: Node) -> bool:
        raise NotImplementedError

    def text(self, node: Node | None) -> bytes:
        return self.source[node.start_byte : node.end_byte] if node else b""

    def field(self, node: Node, name: str) -> bytes:
        return self.text(node.child_by_field_name(name))

    def with_part(self, node: Node, part: Node, text: bytes) -> bytes:
        return self.source[node.start_byte : part.start_byte] + text + self.source[part.end_byte : node.end_byte]

    def compare(self, node: Node, operator: Node) -> Site:
        others = _MISTAKEN_RELATIONS[self.text(operator)]
        variants = {RELATIONS.index(other): self.with_part(node, operator, other) for other in others}
        return Site("compare", node.start_byte, node.end_byte, variants, (operator.start_byte, operator.end_byte))

    def relation_choices(self, node: Node, operators: Sequence[Node]) -> Iterator[Site]:
        known = (each for each in operators if self.text(each) in RELATIONS)
        return self.choice(
            node, [self.with_part(node, each, _MISTAKEN_RELATIONS[self.text(each)][0]) for each in known]
        )

    def condition(self, node: Node | None, forced: Sequence[int] = (0, 1)) -> Iterator[Site]:
        """`forced` are the outcomes that mutants fix it to."""
        if node and self.text(node) not in (*map(bytes.strip, self.truths), b"0", b"1"):
            yield Site("condition", node.start_byte, node.end_byte, {truth: self.truths[truth] for truth in forced})

    def value(self, node: Node, changes: Sequence[Change], probe: Probe = "value") -> Site:
        text = self.text(node)
        operand = b"(%b)" % text if re.search(rb"[&|^]|<<|>>", text) else text
        variants = {int(change): self.changes.get(change, b"").replace(b"%b", text) for change in changes}
        shown = {int(change): _SHOWN_CHANGES[change].replace(b"%b", operand) for change in changes}
        return Site(probe, node.start_byte, node.end_byte, variants, shown=shown)

    def number(self, node: Node) -> Site:
        text = self.text(node).lower().replace(b"_", b"").replace(b"'", b"")
        if b"e-" in text:
            return self.value(node, [Change.ZERO])
        is_prime_like = text.rstrip(b"lu").endswith((b"07", b"09"))
        return self.value(node, INFINITIES if _INFINITE.search(text) and not is_prime_like else OFF_BY_ONE)

    def passes(self, head: bytes, can_count: bool) -> dict[int, bytes]:
        """A loop's variants, as they are shown. Its last passes are known only if it `can_count` them beforehand."""
        shown = {}
        for variant, kept in enumerate(PASSES):
            which = b"pass" if abs(kept) == 1 else b"%d passes" % abs(kept)
            if kept > 0 or can_count:
                shown[variant] = b"%b (only the %b %b)" % (head, b"first" if kept > 0 else b"last", which)
        return shown

    def braced_loop(self, node: Node, can_count: bool, body_field: str = "body") -> Iterator[Site]:
        body = node.child_by_field_name(body_field)
        is_labelled = node.parent is not None and node.parent.type == "labeled_statement"
        if body and not node.has_error and not is_labelled and not self.reads.search(self.text(node)):
            shown = self.passes(self.source[node.start_byte : body.start_byte], can_count)
            inner = (body.start_byte, body.start_byte)
            yield Site("loop", node.start_byte, body.end_byte, dict.fromkeys(shown, b""), inner, shown)

    def braced_statement(self, node: Node) -> Site:
        text = self.text(node)
        shown = {0: b"(removed)"}
        if self.has_cases and self.resets(text):
            shown[1] = text + b" (only the first time)"
        return Site("statement", node.start_byte, node.end_byte, dict.fromkeys(shown, b""), shown=shown)

    def resets(self, text: bytes) -> bool:
        return bool(_RESETS.search(text))

    def choice(self, node: Node, alternatives: Sequence[bytes]) -> Iterator[Site]:
        if alternatives:
            yield Site("choice", node.start_byte, node.end_byte, dict(enumerate(alternatives[:VARIANTS])))

    def swapped(self, node: Node, part: Node | None, more: Sequence[bytes] = ()) -> Iterator[Site]:
        """The node with its operator or function mistaken for another."""
        others = [self.with_part(node, part, other) for other in self.swaps.get(self.text(part), ())] if part else []
        return self.choice(node, [*others, *more])

    def misspelt(self, node: Node) -> Iterator[Site]:
        """A plain string with one of its words changed, so that a table or a pattern is tested entry by entry."""
        text = self.text(node)
        if re.fullmatch(rb"""(["'])[^"'\\%{\n]*\1""", text):
            starts = [found.start() for found in re.finditer(rb"[^\W_][\w.?]*|(?<=^.)\S(?=.$)", text)]
            spread = starts[:: -(-len(starts) // VARIANTS) or 1]
            yield from self.choice(node, [text[:at] + b"_" + text[at + 1 :] for at in spread])

    def twin(self, node: Node) -> Iterator[Site]:
        """`n` for `m`, and the like."""
        name = self.text(node)
        pairs = (each.encode() for pair in _TWINS for each in (pair, pair.upper()))
        others = [pair.replace(name, b"") for pair in pairs if len(name) == 1 and name in pair]
        return self.choice(node, [other for other in others if self.is_visible(other, node)][:1])

    def is_visible(self, name: bytes, at: Node) -> bool:
        return name in self.names

    def named_constant(self, node: Node) -> Iterator[Site]:
        name = self.text(node).lower()
        if b"eps" in name:
            yield self.value(node, [Change.ZERO])
        elif b"inf" in name or name in (b"oo", b"int_max", b"int_min", b"llong_max", b"llong_min"):
            yield self.value(node, INFINITIES)
