"""The text of one row of `points`, parted into constraints, names of properties, and `c == point`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from judgepack.diagnostics import Place, SpecError, nearest
from judgepack.language.model import Field, Kind, Line, Spec
from judgepack.language.tokens import SourceLine, Token

POINT = "point"
_NOTHING = ("", "~", "null", "无")
_CLAUSES = ("if", "for")


@dataclass
class RowText:
    constraints: list[Place] = field(default_factory=list)
    properties: list[str] = field(default_factory=list)
    number_name: str | None = None
    """The name in the input that states the point's number."""


def read_row_text(
    lines: Sequence[Place], properties: Collection[str], spec: Spec | None, states_number: bool = True
) -> RowText:
    """Without `states_number`, `c == point` is a constraint like any other."""
    text = RowText(number_name=POINT if spec and words_before(spec, POINT) is not None else None)
    variables = spec.variables if spec else {}
    for line in _rejoined([line for line in lines if _content(line).strip() not in _NOTHING], properties):
        parts = list(_parts(line))
        follows_constraint = False
        for part, following in zip(parts, [*parts[1:], None], strict=True):
            words = _words(part)
            starts_group = following is not None and _words(following)[0] not in properties
            if len(words) == 1 and words[0] in properties:
                if words[0] in variables and starts_group:
                    message = f"`{words[0]}` could be the property, or the name in the input"
                    raise SpecError(message, part, "put the property last, or give it another name")
                text.properties += [] if words[0] in text.properties else words
            elif len(words) == 1 and words[0].isidentifier() and words[0] not in variables:
                raise SpecError(f"there is no property `{words[0]}`", part, nearest(words[0], properties))
            elif spec and states_number and (name := _number_name(words, spec)):
                text.number_name = name
            else:
                text.constraints.append(_joined(text.constraints.pop(), part) if follows_constraint else part)
                follows_constraint = following is None or not _is_finished(part, following, line)
                continue
            follows_constraint = False
    return text


def _is_finished(part: Place, following: Place, line: Place) -> bool:
    """In `t <= 10, n, m <= 100` the first comma ends a constraint. In `10,000` and in a clause it does not."""
    is_digit_group = _words(following)[0].isdigit() and len(_words(following)) == 1
    return _words(part)[-1][0].isdigit() and not is_digit_group and set(_words(line)).isdisjoint(_CLAUSES)


def mentions(line: Place, name: str) -> bool:
    return _content(line).strip() not in _NOTHING and name in _words(line)


def uses_point(line: Place, spec: Spec | None) -> bool:
    """An input may declare a `point` of its own. That one is the point's number only if it can state it."""
    is_number = not spec or POINT not in spec.variables or words_before(spec, POINT) is not None
    return is_number and any(map(_is_point, SourceLine(line).tokens))


def with_point(line: Place, number: int) -> Place:
    """The number is padded, so that columns stay right."""
    text, offset = line.text, line.column - 1
    for token in filter(_is_point, SourceLine(line).tokens):
        text = text[: offset + token.start] + str(number).ljust(len(POINT)) + text[offset + token.end :]
    return replace(line, text=text)


def words_before(spec: Spec, name: str) -> int | None:
    """How many words of an input come before this integer. None unless that is the same in every input."""
    count = 0
    for node in spec.layout:
        if not isinstance(node, Line):
            return None
        for item in node.items:
            if not isinstance(item, Field):
                count += len(item.split())
            elif item.variable.is_array or item.variable.kind is Kind.LINE:
                return None
            elif item.variable.name == name:
                return count if item.variable.kind is Kind.INT else None
            else:
                count += 1
    return None


def _number_name(words: Sequence[str], spec: Spec) -> str | None:
    """The `c` of `c == point`, unless it is a size: in `n == point` it is the size that follows the number."""
    if len(words) != 3 or words[1] != "==" or POINT not in words:
        return None
    name = words[0] if words[2] == POINT else words[2]
    layout = spec.text.partition("\n\n")[0]
    is_only_declared = len(re.findall(rf"\b{re.escape(name)}\b", layout)) == 1
    return name if is_only_declared and words_before(spec, name) is not None else None


def _is_point(token: Token) -> bool:
    return token.kind == "name" and token.text == POINT


def _content(line: Place) -> str:
    return line.text[line.column - 1 :]


def _words(line: Place) -> list[str]:
    source = SourceLine(line)
    return [source.text_of(token) if token.kind == "string" else token.text for token in source.tokens[:-1]]


def _joined(first: Place, last: Place) -> Place:
    return replace(first, text=last.text)


def _rejoined(lines: Sequence[Place], properties: Collection[str]) -> list[Place]:
    """YAML cuts `[1 <= n, m <= 9]` and `[tree(n, u, v)]` at their commas. This puts them together again."""
    joined: list[Place] = []
    for line in lines:
        last = joined[-1] if joined else None
        if last and last.line == line.line and line.text[len(last.text) : line.column - 1].strip() == ",":
            is_open = last.text.count("(") > last.text.count(")")
            has_clause = not {*_words(last), *_words(line)}.isdisjoint(_CLAUSES)
            if is_open or not has_clause or (len(_words(last)) == 1 and _words(last)[0] not in properties):
                joined[-1] = _joined(last, line)
                continue
        joined.append(line)
    return joined


def _parts(line: Place) -> Iterator[Place]:
    """The line cut at its outermost commas, and at `and` where that cannot change what it means."""
    tokens = SourceLine(line).tokens
    symbols = {token.text for token in tokens if token.kind == "symbol"}
    separators = [","] if symbols & {"or", *_CLAUSES} else [",", "and"]
    depth, first, offset = 0, tokens[0], line.column - 1
    for before, token, after in zip(tokens, tokens[1:], [*tokens[2:], tokens[-1]], strict=False):
        if before.kind == "symbol":
            depth += (before.text in "([{") - (before.text in ")]}")
        is_cut = token.kind == "symbol" and token.text in separators and not depth and after.kind != "end"
        if is_cut or token.kind == "end":
            yield Place(line.file, line.line, offset + first.start + 1, line.text[: offset + before.end])
            first = after
