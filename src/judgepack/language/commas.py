"""Decides, for each comma of a constraint, whether it joins names (`1 <= n, m <= 9`) or parts two constraints."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

from judgepack.diagnostics import SpecError
from judgepack.language.syntax import Parser, Syntax
from judgepack.language.tokens import SourceLine

MAX_EXPANSION = 1000


def read_conditions(parser: Parser) -> tuple[list[Syntax], list[Syntax]]:
    """A whole line, as conditions with no comma or `and` at their top, and the clauses that they share."""
    source = parser.source
    _refuse_bullet(parser)
    conditions = _conjuncts(parser.expression())
    parted = None
    while parser.at(","):
        before, comma, after = parser.peek(-1), parser.take(), parser.peek()
        if before.kind == after.kind == "number" and comma.end == after.start and len(after.text) == 3:
            raise source.error(comma, "a comma cannot group digits", f"write `{before.text}_{after.text}`")
        right, *rest = _conjuncts(parser.expression())
        if _joins(source, conditions[-1], right):
            conditions[-1] = _joined(conditions[-1], right)
        else:
            conditions.append(right)
            parted = comma
        conditions += rest
    clauses = parser.clauses()
    if parser.at("("):
        parser.finish("a subscript takes every position by itself, so `(1 <= i <= n)` can be left out")
    if parser.at("of"):
        parser.finish("write `sum(a)` for one list, or `total(n)` for the whole file")
    parser.finish("each constraint has a line of its own; in YAML, start the block with `constraints: |`")
    if parted and clauses:
        hint = "join the constraints with `and` if it applies to all, or give each a line of its own"
        raise source.error(clauses[0], f"`{source.text_of(clauses[0])}` could apply to one constraint or to all", hint)
    return [each for condition in conditions for each in _expanded(source, condition)], clauses


def _refuse_bullet(parser: Parser) -> None:
    """Read as a sign, the bullet of a pasted `- 1 <= n` would quietly admit 0 and -1."""
    dash, after = parser.peek(), parser.peek(1)
    if parser.at("-") and after.start > dash.end and after.kind != "end":
        rest = parser.source.text_of(after, parser.source.tokens[-1])
        raise parser.source.error(dash, "this `-` could be a bullet or a sign", f"write `{rest}`, or `-{rest}`")


def _conjuncts(node: Syntax) -> list[Syntax]:
    if node.bare.form == "binary" and node.bare.text == "and":
        return [each for part in node.bare.parts for each in _conjuncts(part)]
    return [node]


def _is_name(node: Syntax) -> bool:
    """A name, or a measure of one such as `len(s)`."""
    if node.form == "bars" or (node.form == "call" and node.text in ("len", "abs", "decimals", "total", "sum")):
        return True
    return node.form in ("name", "index", "group")


def _names(*nodes: Syntax) -> set[str]:
    return {part.text for node in nodes for part in node.walk() if part.form in ("name", "index")}


def _edge(node: Syntax, side: int) -> Syntax:
    return _edge(node.parts[side], side) if node.is_logical else node


def _joins(source: SourceLine, left: Syntax, right: Syntax) -> bool:
    before, after = _edge(left, -1), _edge(right, 0)
    if _is_name(left) or _is_name(right):
        ends = left.parts[-1] if left.form == "compare" else left, right.parts[0] if right.is_test else right
        if not all(map(_is_name, ends)):
            raise source.error(right, "commas join only names", "give each constraint a line of its own")
        return True
    if before.form != "compare" or after.form != "compare":
        return False
    last, first = before.parts[-1], after.parts[0]
    one_way = {op[0] for op in before.ops + after.ops} in ({"<"}, {">"})
    if not (one_way and _names(last) and _names(first)):
        return False
    both_names = _is_name(last) and _is_name(first)
    if len(before.parts) == 2 and (last.form == "group" or not _is_name(before.parts[0])):
        if both_names and before is left and after is right:
            return True
    elif not both_names or _names(*before.parts) & _names(first):
        return False
    raise _two_readings(source, before, after)


def _two_readings(source: SourceLine, left: Syntax, right: Syntax) -> SpecError:
    head = source.text_of(left, left.parts[-2]) + f" {left.ops[-1]} "
    tail = f" {right.ops[0]} " + source.text_of(right.parts[1], right)
    chains = " and ".join(head + source.text_of(name) + tail for name in (left.parts[-1], right.parts[0]))
    hint = f"write `{chains}`, or `{source.text_of(left)} and {source.text_of(right)}`"
    return source.error(right, "the comma before this can be read two ways", hint)


def _joined(left: Syntax, right: Syntax) -> Syntax:
    *head, last = left.parts if left.form == "compare" else (left,)
    first, *tail = right.parts if right.is_test else (right,)
    group = Syntax("group", last.start, first.end, parts=(*(last.parts if last.form == "group" else (last,)), first))
    if not head and not tail:
        return group
    test = right if tail else left
    return replace(test, start=left.start, end=right.end, parts=(*head, group, *tail), ops=left.ops + right.ops)


def _expanded(source: SourceLine, node: Syntax) -> list[Syntax]:
    if node.form == "group":
        raise source.error(node, "these names are not compared with anything")
    if not node.is_test:
        return [node]
    if node.form != "compare" and node.ops:
        raise source.error(node, f"`{node.form}` cannot be part of a chain")
    found = []
    for parts in product(*(part.parts if part.form == "group" else (part,) for part in node.parts)):
        found.append(replace(node, parts=parts))
        if len(found) > MAX_EXPANSION:
            raise source.error(node, f"this line stands for more than {MAX_EXPANSION} constraints")
    return found
