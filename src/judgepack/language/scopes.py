"""Works out what a constraint or an aggregate ranges over: lists, letters, and the guards that skip absent values."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from judgepack.diagnostics import SpecError
from judgepack.language.model import (
    Aggregate,
    Among,
    Axis,
    Domain,
    Each,
    Expr,
    Extent,
    In,
    Kind,
    Letter,
    Ref,
    Span,
    Type,
    Variable,
)
from judgepack.language.syntax import Syntax
from judgepack.language.tokens import SourceLine
from judgepack.language.walk import all_of, bound_by, current, free_in, same_numbering, split_offset
from judgepack.properties.parts import GraphProperty, ListProperty, Operand
from judgepack.properties.table import PROPERTIES

AGGREGATES = ("sum", "count", "total", "min", "max")


def opens_scope(node: Syntax, variables: Mapping[str, Variable]) -> bool:
    """Whether a call ranges over a list, unlike `max(n, m)`."""
    if node.form != "call":
        return False
    prop = PROPERTIES.get(node.text)
    if isinstance(prop, ListProperty):
        return len(node.arguments) == len(prop.operands) and not is_of_word(node, prop, variables)
    return isinstance(prop, GraphProperty) or (node.text in AGGREGATES and len(node.arguments) == 1)


def is_of_word(call: Syntax, prop: ListProperty, variables: Mapping[str, Variable]) -> bool:
    """Whether a property is asked of the characters of a word or a line."""
    if len(call.arguments) != 1 or len(prop.operands) != 1 or Operand.CHARACTER not in prop.operands[0]:
        return False
    argument = call.arguments[0].bare
    variable = variables.get(argument.text) if argument.form in ("name", "index") else None
    return variable is not None and variable.kind in (Kind.WORD, Kind.LINE)


def unknown_names(node: Syntax, variables: Mapping[str, Variable]) -> Iterator[Syntax]:
    """Undeclared names, but not those inside an aggregate."""
    if node.form == "name" and node.text not in variables:
        yield node
    if not opens_scope(node, variables):
        for part in node.parts:
            yield from unknown_names(part, variables)


@dataclass(frozen=True)
class Use:
    """A name as it was met."""

    node: Syntax
    ref: Ref
    implicit: tuple[Axis, ...]
    """The lists for which no subscript was written and which no aggregate has taken yet."""
    nested: bool = False


@dataclass
class Scope:
    """A constraint or an aggregate while its expressions are being resolved."""

    source: SourceLine
    outer: Scope | None = None
    letters: dict[str, Letter] = field(default_factory=dict)
    undeclared: dict[str, Syntax] = field(default_factory=dict)
    """Its letters that no `for` introduces, each with its first use."""
    positions: dict[str, Axis] = field(default_factory=dict)
    """Letters that only stand for the current position in a list, as in `1 <= a[i] <= n`."""
    loops: list[Span | Among] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    guards: list[Ref | Aggregate] = field(default_factory=list)
    variants: list[In] = field(default_factory=list)
    """That a row has the arrays which an aggregate runs over: `sum(a) > 0` says nothing of rows without `a`."""

    def owner(self, letter: str) -> Scope | None:
        if letter in self.letters:
            return self
        return self.outer.owner(letter) if self.outer else None

    def is_position(self, node: Syntax) -> bool:
        owner = self.owner(node.text) if node.form == "name" else None
        return owner is not None and node.text in owner.positions

    def adopt_letters(self, nodes: Sequence[Syntax], variables: Mapping[str, Variable]) -> None:
        """Take the undeclared names as letters. Only a subscript can be one, so that a typo is noticed."""
        everything = [part for node in nodes for part in node.walk()]
        subscripts = {
            inner.text for part in everything if part.form == "index" for at in part.parts for inner in at.walk()
        }
        looped = {node.text for node in nodes if node.form == "for"}
        for name in (name for node in nodes for name in unknown_names(node, variables)):
            if name.text in looped or self.owner(name.text):
                continue
            if name.text not in subscripts or len(name.text) > 1 or name.text.swapcase() in variables.keys() - {*"IJK"}:
                raise self.source.undeclared(name, name.text, variables)
            self.letters[name.text] = Letter(name.text, Type.INT)
            self.undeclared[name.text] = name
        self._find_positions(everything, variables)

    def _find_positions(self, everything: Sequence[Syntax], variables: Mapping[str, Variable]) -> None:
        """Letters are dropped if each just names the position in one list: consumers are fastest on such a domain."""
        found: dict[str, Axis] = {}
        written: list[tuple[Axis, Syntax | None]] = []
        for node in everything:
            if node.form in ("name", "index") and node.text in variables:
                axes = variables[node.text].axes
                written += zip(axes, [*[None] * (len(axes) - len(node.parts)), *node.parts], strict=False)
        own = [(axis, at) for axis, at in written if at and at.form == "name" and at.text in self.undeclared]
        for axis, at in own:
            if found.setdefault(at.text, axis) is not axis:
                return
        if len(own) != sum(node.form == "name" and node.text in self.undeclared for node in everything):
            return
        if len(set(found.values())) != len(found) or not _on_one_path(axis for axis, _ in written):
            return
        around = {outer for axis in found.values() for outer in axis.path} - set(found.values())
        for axis, subscript in written:
            if axis in found.values() and not (subscript and found.get(subscript.text) is axis):
                return
            if axis in around and subscript and not self.is_position(subscript):
                return
        self.positions = found

    def innermost_list(self, call: Syntax) -> Axis | None:
        """The list that an aggregate without letters ranges over."""
        axis = self._deepest()
        for use in self.uses:
            lettered = any(part.form == "name" and self.owner(part.text) for part in use.node.walk())
            if axis in use.implicit and use.node.parts and (lettered or not use.nested):
                name, at = use.node.text, self.source.text_of(use.node.parts[0])
                hint = f"write `{name}[{at}][j]` for a row, or `{name}[j][{at}]` for a column"
                raise self.source.error(use.node, f"`{call.text}` could run along either list of `{name}`", hint)
        return axis

    def whole_path(self) -> tuple[Axis, ...]:
        """Every list that the names lie in."""
        axis = self._deepest()
        return axis.path if axis else ()

    def _deepest(self) -> Axis | None:
        listed = [use for use in self.uses if use.implicit]
        deepest = max(listed, key=lambda use: len(use.implicit), default=None)
        if deepest is None:
            return None
        for use in listed:
            if use.implicit[-1] not in deepest.implicit:
                raise self._separate_lists(*sorted((deepest, use), key=lambda each: each.node.start))
        return deepest.implicit[-1]

    def _separate_lists(self, one: Use, other: Use) -> SpecError:
        spare = [letter for letter in "ijkpqrst" if letter not in {token.text for token in self.source.tokens}]
        first, second = (*spare, "i", "j")[:2]
        same, every = (self._respelt({one.node: first, other.node: letter}) for letter in (first, second))
        message = f"`{one.node.text}` and `{other.node.text}` are in separate lists"
        return self.source.error(
            other.node, message, f"write `{same}` to pair them by position, or `{every}` for all pairs"
        )

    def _respelt(self, letters: Mapping[Syntax, str]) -> str:
        """The line with a subscript after some names."""
        text, start = self.source.written, self.source.tokens[0].start
        for node in sorted(letters, key=lambda each: -each.start):
            cut = node.start + len(node.text) - start
            text = f"{text[:cut]}[{letters[node]}]{text[cut:]}"
        return text

    def close(self, lists: Iterable[Axis], condition: Expr | None) -> Domain:
        """The domain over `lists` and the letters. What it does not bind passes to the scope around it."""
        axes = sorted({*lists, *self.positions.values()}, key=lambda axis: axis.id)
        spans = self._ordered_loops()
        self._refuse_mixed_use(spans)
        bound = bound_by(Domain((*map(Each, axes), *spans)))
        guards = []
        for guard in dict.fromkeys(self.guards):
            if self.outer and not free_in(guard) & bound:
                self.outer.guards.append(guard)
            elif not (isinstance(guard, Ref) and self._is_certain(guard)):
                guards.append(guard)
        for variant in dict.fromkeys(self.variants):
            if self.outer and not free_in(variant) & bound:
                self.outer.variants.append(variant)
            else:
                condition = all_of(variant, condition)
        if self.outer:
            for use in self.uses:
                array, tag = use.ref.variable, use.ref.variable.tag
                if tag and array.is_array and not bound & {*tag.axes} and len(use.implicit) >= len(tag.axes):
                    self.outer.variants.append(In(current(tag), array.tag_values))
                left = tuple(axis for axis in use.implicit if axis not in bound)
                self.outer.uses.append(replace(use, implicit=left, nested=True))
        return Domain((*map(Each, axes), *spans), tuple(guards), condition)

    def _ordered_loops(self) -> list[Span | Among]:
        """Each letter after those that its range needs."""
        waiting: dict[str, list[Span | Among]] = {loop.letter.name: [loop] for loop in self.loops}
        waiting |= {name: self._spans_for(name) for name in self.undeclared if name not in self.positions}
        ordered: list[Span | Among] = []
        while waiting:
            ready = (loop for options in waiting.values() for loop in options if self._can_start(loop, waiting))
            if (loop := next(ready, None)) is None:
                name = next(iter(waiting))
                node = self.undeclared.get(name, self.source.tokens[0])
                raise self.source.error(node, f"the range of `{name}` is not clear", f"add `for {name} in 1..n`")
            ordered.append(loop)
            del waiting[loop.letter.name]
        self.loops = ordered
        return ordered

    def _can_start(self, loop: Span | Among, waiting: Mapping[str, object]) -> bool:
        if isinstance(loop, Among):
            return True
        parts = [part for part in (loop.over.subscripts if loop.over else (loop.first, loop.last)) if part]
        if loop.over and any(guard == part for guard in self.guards for part in parts):
            return False
        needed = [each.name for part in parts for each in free_in(part) if isinstance(each, Letter)]
        return all(self.owner(name) and name not in waiting for name in needed)

    def _spans_for(self, name: str) -> list[Span | Among]:
        letter, spans = self.letters[name], []
        for use in self.uses:
            for depth, at in enumerate(use.ref.subscripts):
                base, offset = split_offset(at) if at else (None, 0)
                if base == letter:
                    over = Extent(use.ref.variable.axes[depth], use.ref.subscripts[:depth])
                    spans.append(Span(letter, over=over, shift=-offset))
        return [*sorted(spans, key=lambda span: span.shift != 0)]

    def _refuse_mixed_use(self, loops: Sequence[Span | Among]) -> None:
        own = {loop.letter for loop in loops}
        for use in self.uses:
            for axis, at in zip(use.ref.variable.axes, use.ref.subscripts, strict=True):
                letters = sorted(each.name for each in own if at and each in free_in(at))
                bare = next((other.node for other in self.uses if axis in other.implicit), None)
                if letters and bare and (self.outer is None or letters[0] in self.undeclared):
                    other = "j" if letters[0] != "j" else "k"
                    hint = f"write `{self._respelt({bare: letters[0]})}` for the same position, or use another letter"
                    message = f"`{bare.text}` needs a subscript too, as `{letters[0]}` runs over its list"
                    raise self.source.error(bare, message, f"{hint} with `for {other} in ...` for every position")

    def _is_certain(self, ref: Ref) -> bool:
        """Whether each subscript is a letter that was made to fit."""
        if ref.variable.tag:
            return False
        for depth, (axis, at) in enumerate(zip(ref.variable.axes, ref.subscripts, strict=True)):
            if at is not None and not any(fits(loop, axis, ref.subscripts[:depth], at) for loop in self._all_loops()):
                return False
        return True

    def _all_loops(self) -> list[Span | Among]:
        return self.loops + (self.outer._all_loops() if self.outer else [])


def fits(loop: Span | Among, axis: Axis, around: Sequence[Expr | None], subscript: Expr) -> bool:
    """Whether `subscript` takes exactly the positions of one list as `loop` runs."""
    return (
        isinstance(loop, Span)
        and loop.over is not None
        and split_offset(subscript) == (loop.letter, -loop.shift)
        and loop.over.subscripts == tuple(around)
        and same_numbering(loop.over.axis, axis)
    )


def _on_one_path(axes: Iterable[Axis]) -> bool:
    ordered = sorted(set(axes), key=lambda axis: len(axis.path))
    return all(axis in ordered[-1].path for axis in ordered)
