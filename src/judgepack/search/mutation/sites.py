"""The places in a source where a mistake could be made, and the rules that C++ and Python share for finding them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import zip_longest
from typing import ClassVar, Literal

from tree_sitter import Language, Node, Parser

from judgepack.diagnostics import excerpt

MAX_SITES = 500
VARIANTS = 8
"""A site's mutants are numbered `site * VARIANTS + variant`."""

Probe = Literal["compare", "condition", "value", "store", "statement", "choice"]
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
_SHOWN = 60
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


OFF_BY_ONE = (Change.PLUS_ONE, Change.MINUS_ONE)
NARROWINGS = (Change.INT32, Change.DOUBLE, Change.FLOAT32)
"""Most of these can never change a value, so one counts as a mutant only once it has."""


@dataclass(frozen=True)
class Site:
    probe: Probe
    start: int
    end: int
    variants: Mapping[int, bytes]
    """What stands in place of the site's text in each mutant."""
    operator: tuple[int, int] | None = None
    """Where a comparison's operator is."""


def edited(source: bytes, edits: Sequence[Edit]) -> bytes:
    for start, end, text in sorted(edits, reverse=True):
        source = source[:start] + text + source[end:]
    return source


def one_line_diff(source: bytes, edits: Sequence[Edit]) -> str:
    start, end, text = edits[0]
    line = source.count(b"\n", 0, start) + 1
    before, after = (b" ".join(part.split()).decode(errors="replace") for part in (source[start:end], text))
    if len(before) > _SHOWN:  # Only the ends that differ, with a little of what they share.
        shared = next((at for at, pair in enumerate(zip_longest(before, after)) if pair[0] != pair[1]), 0)
        head = max(shared - _SHOWN // 3, 0)
        before, after = ("..." * bool(head) + part[head:] for part in (before, after))
    context = excerpt(source.split(b"\n")[line - 1].strip(), _SHOWN)
    shown = f"{line}: {excerpt(before, _SHOWN)} -> {excerpt(after, _SHOWN)}"
    return shown + (f" (and {len(edits) - 1} like it)" if edits[1:] else "") + f"  in  {context}" * (len(before) < 12)


class Finder:
    """Walks a syntax tree. A subclass has a method `on_TYPE` for each type of node that it finds sites in."""

    grammar: ClassVar[Language]
    truths: ClassVar[tuple[bytes, bytes]]
    changes: ClassVar[Mapping[Change, bytes]]
    """How each change is written, with `%b` for the value."""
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

    def __init__(self, source: bytes, has_cases: bool) -> None:
        self.source = source
        self.has_cases = has_cases
        self.root = Parser(self.grammar).parse(source).root_node
        self.names = {self.text(node) for node in self.walk(self.root, everything=True) if node.type == "identifier"}

    def sites(self) -> list[Site]:
        """Outer ones first. Past `MAX_SITES`, values are thinned out, since a long table is the usual cause."""
        found = [site for node in self.walk(self.root) for site in getattr(self, f"on_{node.type}", lambda _: ())(node)]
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
        if node and self.text(node) not in (*self.truths, b"0", b"1"):
            yield Site("condition", node.start_byte, node.end_byte, {truth: self.truths[truth] for truth in forced})

    def value(self, node: Node, changes: Sequence[Change], probe: Probe = "value") -> Site:
        variants = {int(change): self.changes[change].replace(b"%b", self.text(node)) for change in changes}
        return Site(probe, node.start_byte, node.end_byte, variants)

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
        elif b"inf" in name or name == b"oo":
            yield self.value(node, [Change.SMALLER])
