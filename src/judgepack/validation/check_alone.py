"""A check's file without the constructor that it may also hold, which a judge could not import and does not need."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from judgepack.validation.checks import parsed

_CONSTRUCTORS = {"construct", "construct_case"}


def without_constructor(source: bytes, name: str) -> bytes:
    """Also without the functions and imports that only the constructor uses. The other lines keep their numbers."""
    statements = parsed(source, name).body
    dropped = [each for each in statements if _defines(each) & _CONSTRUCTORS]
    if not dropped or _names_in(each for each in statements if each not in dropped) & _CONSTRUCTORS:
        return source
    while True:
        kept = [each for each in statements if each not in dropped]
        needless = _names_in(dropped) - _names_in(kept) - {"check", "check_case"}
        if not (more := [each for each in kept if _defines(each) and _defines(each) <= needless]):
            break
        dropped += more
    lines = source.splitlines(keepends=True)
    shared = {line for each in kept for line in _lines_of(each)}
    for statement in dropped:
        if shared.isdisjoint(_lines_of(statement)):
            for line in _lines_of(statement):
                lines[line - 1] = b"\n"
    return b"".join(lines)


def _defines(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(each.asname or each.name).partition(".")[0] for each in statement.names}
    return set()


def _names_in(statements: Iterable[ast.stmt]) -> set[str]:
    return {node.id for each in statements for node in ast.walk(each) if isinstance(node, ast.Name)}


def _lines_of(statement: ast.stmt) -> range:
    decorators = statement.decorator_list if isinstance(statement, ast.FunctionDef) else []
    return range(min([statement.lineno, *(each.lineno for each in decorators)]), (statement.end_lineno or 0) + 1)
