"""A check's file without the constructor that it may also hold, which a judge could not import and does not need."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Mapping

from judgepack.validation.checks import parsed

_CONSTRUCTORS, _CHECKS = {"construct", "construct_case"}, {"check", "check_case"}
_ABSENT = {"judgepack", "numpy"}
"""From a judge."""


def without_constructor(source: bytes, name: str) -> bytes:
    """Also without the definitions and imports that only the constructor uses. The other lines keep their numbers."""
    statements = parsed(source, name).body
    absent = {name for each in statements if _imports_absent(each) for name in _defines(each, set())}
    defined = {each: _defines(each, absent) for each in statements}
    used = _with_definitions([each for each in statements if defined[each] & _CONSTRUCTORS], defined)
    kept = _with_definitions([each for each in statements if each not in used or defined[each] & _CHECKS], defined)
    dropped = used - kept
    lines = source.splitlines(keepends=True)
    shared = {line for each in kept for line in _lines_of(each)}
    for statement in dropped:
        if shared.isdisjoint(_lines_of(statement)):
            for line in _lines_of(statement):
                lines[line - 1] = b"\n"
    return b"".join(lines)


def _with_definitions(statements: Iterable[ast.stmt], defined: Mapping[ast.stmt, set[str]]) -> set[ast.stmt]:
    """These, and all that they use, directly or not."""
    found = set(statements)
    while True:
        names = _names_in(found)
        if not (more := {each for each in defined if each not in found and defined[each] & names}):
            return found
        found |= more


def _imports_absent(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.ImportFrom):
        return (statement.module or "").partition(".")[0] in _ABSENT
    return isinstance(statement, ast.Import) and any(each.name.partition(".")[0] in _ABSENT for each in statement.names)


def _defines(statement: ast.stmt, absent: set[str]) -> set[str]:
    """An assignment may do more than define, so it counts only if it uses a name that a judge could not import."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Assign) and _names_in([statement]) & absent:
        return {each.id for each in statement.targets if isinstance(each, ast.Name)}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(each.asname or each.name).partition(".")[0] for each in statement.names}
    return set()


def _names_in(statements: Iterable[ast.stmt]) -> set[str]:
    return {node.id for each in statements for node in ast.walk(each) if isinstance(node, ast.Name)}


def _lines_of(statement: ast.stmt) -> range:
    decorators = statement.decorator_list if isinstance(statement, ast.FunctionDef | ast.ClassDef) else []
    return range(min([statement.lineno, *(each.lineno for each in decorators)]), (statement.end_lineno or 0) + 1)
