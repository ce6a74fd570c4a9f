"""Reads `input`, the picture of the file, into lines, repeats and variants."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from judgepack.diagnostics import SpecError, nearest
from judgepack.language.functions import ExpressionResolver
from judgepack.language.model import (
    MAX_NESTING,
    Aggregate,
    Axis,
    Const,
    Each,
    Expr,
    Field,
    Kind,
    LayoutNode,
    Line,
    OneOf,
    Ref,
    Repeat,
    Type,
    Variable,
)
from judgepack.language.syntax import Parser, Syntax
from judgepack.language.tokens import SourceLine, Token, unescaped
from judgepack.language.walk import constant, count_between, current, walk

_KINDS = {kind.value: kind for kind in Kind}
_KIND_HINTS = {
    **dict.fromkeys(["str", "string", "text", "token"], "word"),
    **dict.fromkeys(["float", "double", "real"], "decimal"),
    **dict.fromkeys(["long", "integer", "bigint"], "int"),
}


@dataclass(frozen=True)
class _Declared:
    """A name on a line, before it is looked up."""

    name: Token
    size: Syntax | None
    kind: Kind


@dataclass
class _Block:
    source: SourceLine
    inside: list[_Block] = field(default_factory=list)


@dataclass(frozen=True)
class _Variants:
    """The `one of` being read."""

    tag: Variable
    having: dict[str, tuple[int | str, ...]]
    """For each name, the variants that have it."""


class LayoutReader:
    def __init__(self, sources: Sequence[SourceLine]) -> None:
        self.variables: dict[str, Variable] = {}
        self.axes: list[Axis] = []
        self._path: tuple[Axis, ...] = ()
        self._open_counters: set[Variable] = set()
        self.layout = self._body(_indented(sources))

    def _body(self, blocks: Sequence[_Block]) -> tuple[LayoutNode, ...]:
        nodes: list[LayoutNode] = []
        for block in blocks:
            last = nodes[-1] if nodes else None
            if isinstance(last, Repeat) and last.counter and last.sentinel is None:
                raise SpecError("nothing can follow a repeat that runs `until eof`", block.source.place)
            nodes.append(self._node(block))
        return tuple(nodes)

    def _node(self, block: _Block) -> LayoutNode:
        source, parser = block.source, Parser(block.source)
        is_repeat = parser.at("repeat")
        if not is_repeat and not (parser.at("one") and parser.peek(1).text == "of"):
            if block.inside or source.tokens[-2].text == ":":
                hint = "a block starts with `repeat n:` or `one of op:`"
                if source.tokens[-2].text == ":":
                    raise SpecError(f"`{source.written}` starts no block", source.place, hint)
                raise SpecError("this line is indented, but is in no block", block.inside[0].source.place, hint)
            return self._line(source, _items(parser), None)
        return self._repeat(block, parser) if is_repeat else self._one_of(block, parser)

    def _repeat(self, block: _Block, parser: Parser) -> Repeat:
        source, keyword = block.source, parser.take()
        counter = sentinel = None
        if parser.at("until"):
            raise source.error(parser.peek(), "the count needs a name", "as in `repeat cases until eof:`")
        if parser.peek(1).text == "in":
            hint = "write `repeat n:` or `repeat 0..n-1:`; constraints can then use any letter as a subscript"
            raise source.error(parser.peek(), "a repeat takes no letter", hint)
        if parser.peek(1).text == "until":
            name = parser.name()
            parser.take()
            sentinel = self._sentinel(parser)
            counter = self._declare(source, name, Variable(name.text, Kind.INT, self._path, source.place_of(name)))
            self._open_counters.add(counter)
            axis = self._axis(source, keyword, Const(1), current(counter))
        else:
            axis = self._axis(source, keyword, *self._numbering(source, parser.expression(), ()))
        _end_header(block, parser, "write `repeat n:` or `repeat cases until eof:`")
        self._path = axis.path
        body = self._body(block.inside)
        self._path = axis.path[:-1]
        if counter:
            self._open_counters.remove(counter)
            if not _takes_a_line(body):
                raise source.error(keyword, "a pass of this repeat might read nothing, so its count is unclear")
        return Repeat(axis, body, counter, sentinel)

    def _sentinel(self, parser: Parser) -> str | None:
        if parser.at("eof", "EOF"):
            token = parser.take()
            if self._path:
                hint = 'end the inner one with a closing line: `until "0"`'
                raise parser.source.error(token, "a repeat inside another cannot run to the end of the file", hint)
            return None
        parts = []
        while (literal := _literal(parser)) is not None:
            parts.append(literal)
        if not parts:
            raise parser.unexpected('`eof`, or a closing line such as `"0 0"`')
        return " ".join(parts)

    def _one_of(self, block: _Block, parser: Parser) -> OneOf:
        source = block.source
        parser.take(), parser.take()
        name = parser.name("name the leading value, as in `one of op:`")
        _end_header(block, parser, "write `one of op:`")
        rows = [_variant(inner) for inner in block.inside]
        numeric = all(_is_integer(key) for key, _ in rows)
        keys = [int(key) if numeric else key for key, _ in rows]
        for index, key in enumerate(keys):
            if key in keys[:index]:
                raise SpecError(f"two variants start with `{key}`", block.inside[index].source.place)
        kind = Kind.INT if numeric else Kind.WORD
        tag = self._declare(source, name, Variable(name.text, kind, self._path, source.place_of(name)))
        variants = _Variants(tag, {})
        for key, (_, items) in zip(keys, rows, strict=True):
            for text in (item.name.text for item in items if isinstance(item, _Declared)):
                variants.having[text] = (*variants.having.get(text, ()), key)
        lines = [
            self._line(inner.source, items, variants) for inner, (_, items) in zip(block.inside, rows, strict=True)
        ]
        return OneOf(tag, dict(zip(keys, lines, strict=True)), source.place)

    def _line(self, source: SourceLine, items: Sequence[_Declared | str], variants: _Variants | None) -> Line:
        done: list[Field | str] = []
        for item in items:
            if done and isinstance(done[-1], Field) and done[-1].variable.kind is Kind.LINE:
                message = f"`{done[-1].variable.name}` takes the rest of the line, so nothing can follow it"
                raise SpecError(message, done[-1].variable.place, "make it a `word`, or put it last")
            earlier = [each.variable for each in done if isinstance(each, Field)]
            done.append(item if isinstance(item, str) else Field(self._variable(source, item, variants, earlier)))
        return Line(tuple(item for item in done if item != ""), source.place)

    def _variable(
        self, source: SourceLine, item: _Declared, variants: _Variants | None, earlier: Sequence[Variable]
    ) -> Variable:
        name = item.name.text
        numbering = self._numbering(source, item.size, earlier) if item.size else None
        known = self.variables.get(name)
        if variants and known and known.tag is variants.tag and known not in earlier:
            own = (known.axes[-1].first, known.axes[-1].length) if known.is_array else None
            if (known.kind, own) != (item.kind, numbering):
                raise source.error(
                    item.name, f"`{name}` is declared differently on line {known.place.line}", "use another name"
                )
            return known
        axes = self._axis(source, item.name, *numbering).path if numbering else self._path
        tag, values = (variants.tag, variants.having[name]) if variants else (None, ())
        variable = Variable(name, item.kind, axes, source.place_of(item.name), bool(numbering), tag, values)
        return self._declare(source, item.name, variable)

    def _declare(self, source: SourceLine, name: Token, variable: Variable) -> Variable:
        if known := self.variables.get(name.text):
            hint = f"give this one another name, such as `{name.text}2`; only the variants of a `one of` share names"
            raise source.error(name, f"`{name.text}` is already declared on line {known.place.line}", hint)
        self.variables[name.text] = variable
        return variable

    def _axis(self, source: SourceLine, token: Token, first: Expr, length: Expr) -> Axis:
        if len(self._path) == MAX_NESTING:
            raise source.error(token, f"lists are nested more than {MAX_NESTING} deep")
        self.axes.append(
            Axis(len(self.axes), self._path[-1] if self._path else None, first, length, source.place_of(token))
        )
        return self.axes[-1]

    def _numbering(self, source: SourceLine, size: Syntax, on_this_line: Sequence[Variable]) -> tuple[Expr, Expr]:
        """The first number and the length of a list that is about to start."""
        for part in size.walk():
            if part.form in ("name", "index") and part.text not in self.variables:
                hint = "rows need no letter: write `repeat n:` with a plain `a` below it"
                hint = hint if part.text in ("i", "j") else nearest(part.text, self.variables)
                raise source.error(part, f"`{part.text}` has not been read yet", hint)
        resolver = ExpressionResolver(source, self.variables)
        ends = [resolver.typed(end, Type.INT) for end in (size.parts if size.form == "range" else (size,))]
        for use in resolver.scope.uses:
            name = use.node.text
            if use.implicit and use.implicit[-1] not in self._path:
                hint = f"a length needs one value, such as `sum({name})`"
                raise source.error(use.node, f"`{name}` has many values here, in a list that has ended", hint)
            if use.ref.variable in self._open_counters:
                raise source.error(use.node, f"`{name}` is not known until its repeat ends")
        binders = [binder for part in walk(*ends) if isinstance(part, Aggregate) for binder in part.domain.binders]
        if any(not isinstance(binder, Each) or binder.axis in self._path for binder in binders):
            raise source.error(size, "a length can only add up lists that have ended")
        for guard in resolver.scope.guards:
            if not (isinstance(guard, Ref) and guard.variable in on_this_line and not any(guard.subscripts)):
                raise source.error(size, "this length might not exist", "use names that are always read before it")
        first, length = (ends[0], count_between(*ends)) if len(ends) == 2 else (Const(1), ends[0])
        if isinstance(value := constant(length), int) and value < 0:
            raise source.error(size, "a length cannot be negative")
        return first, length


def _indented(sources: Sequence[SourceLine]) -> list[_Block]:
    top: list[_Block] = []
    stack = [(sources[0].indent, top)]
    for source in sources:
        if source.indent > stack[-1][0]:
            stack.append((source.indent, stack[-1][1][-1].inside))
        while len(stack) > 1 and source.indent < stack[-1][0]:
            stack.pop()
        if source.indent != stack[-1][0]:
            raise SpecError("this line's indentation matches no line above it", source.place)
        stack[-1][1].append(_Block(source))
    return top


def _end_header(block: _Block, parser: Parser, hint: str) -> None:
    parser.expect(":", hint)
    parser.finish("the block goes on the next lines, indented; in YAML, start with `input: |`")
    if not block.inside:
        raise SpecError("this block is empty", block.source.place, "indent the lines that belong to it")


def _takes_a_line(body: Sequence[LayoutNode]) -> bool:
    return any(
        not isinstance(node, Repeat) or node.counter or (constant(node.axis.length) and _takes_a_line(node.body))
        for node in body
    )


def _is_integer(text: str) -> bool:
    return len(text) < 19 and text.removeprefix("-").isdigit() and str(int(text)) == text


def _variant(block: _Block) -> tuple[str, list[_Declared | str]]:
    source = block.source
    if block.inside:
        raise SpecError("a variant is one line", block.inside[0].source.place)
    first, *items = _items(Parser(source))
    if isinstance(first, _Declared):
        hint = f'write `"{first.name.text}"` if it is text'
        raise source.error(first.name, "a variant starts with a number or quoted text", hint)
    key, _, rest = first.partition(" ")
    if not key:
        raise SpecError("a variant cannot start with empty text", source.place)
    return key, [rest, *items]


def _literal(parser: Parser) -> str | None:
    if parser.peek().kind == "string":
        return unescaped(parser.take().text)
    sign = "-" if parser.peek(1).kind == "number" and parser.skip("-") else ""
    if parser.peek().kind != "number":
        return None
    number = parser.take()
    if parser.peek().start == number.end and parser.peek().kind == "name":
        raise parser.source.error(number, "a name cannot start with a digit")
    return sign + number.text


def _items(parser: Parser) -> list[_Declared | str]:
    items: list[_Declared | str] = []
    while parser.peek().kind != "end":
        if parser.at("repeat"):
            raise parser.source.error(parser.peek(), "`repeat` must start a line", "in YAML, start with `input: |`")
        literal = _literal(parser)
        items.append(_declared(parser) if literal is None else literal)
    return items


def _declared(parser: Parser) -> _Declared:
    source, token = parser.source, parser.peek()
    hint = "values are separated by spaces, and other text is quoted"
    name = parser.name(f"`{token.text}` is a word of the language" if token.text.isalpha() else hint)
    size = None
    if parser.skip("["):
        size = parser.expression()
        parser.expect("]")
        if parser.at("["):
            hint = f"write `repeat {source.text_of(size)}:`, and one row indented below it"
            raise source.error(parser.peek(), "an array is one line, so it has one length", hint)
    kind = Kind.INT
    if parser.skip(":"):
        word = parser.name(nearest("", _KINDS))
        if word.text not in _KINDS:
            hint = nearest(_KIND_HINTS.get(word.text, word.text), _KINDS)
            raise source.error(word, f"`{word.text}` is not a type", hint)
        kind = _KINDS[word.text]
        if parser.at("["):
            raise source.error(parser.peek(), "the length goes before the type", f"as in `{name.text}[n]:{word.text}`")
    if size and kind is Kind.LINE:
        raise source.error(name, "one line cannot hold several lines", f"put `{name.text}:line` inside a `repeat`")
    return _Declared(name, size, kind)
