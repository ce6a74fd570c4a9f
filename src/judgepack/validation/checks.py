"""What can be known about a Python check without running it."""

from __future__ import annotations

import ast
import threading
from pathlib import Path

from judgepack.diagnostics import Place, SpecError
from judgepack.language.model import Repeat, Spec
from judgepack.workspace.model import in_language

_PARSING = threading.Lock()
"""On CPython 3.11, `ast.parse` can fail when two threads are in it."""


def parsed(source: bytes, name: str) -> ast.Module:
    try:
        with _PARSING:
            return ast.parse(source, name)
    except (SyntaxError, ValueError) as error:
        place = Place(name, getattr(error, "lineno", 0) or 0)
        raise SpecError(f"this check is not valid Python: {getattr(error, 'msg', error)}", place) from None


def sentence(path: Path, language: str) -> str:
    """The check's `SENTENCE` for a statement in that language; empty if it has none."""
    for statement in reversed(parsed(path.read_bytes(), path.name).body):
        match statement:
            case ast.Assign([ast.Name("SENTENCE")], value) | ast.AnnAssign(
                ast.Name("SENTENCE"), _, ast.expr() as value
            ):
                return in_language(_texts(value, Place(path.name, statement.lineno)), language)
    return ""


def _texts(value: ast.expr, place: Place) -> dict[str, str]:
    try:
        written = ast.literal_eval(value)
    except (ValueError, TypeError):
        written = None
    texts = written if isinstance(written, dict) else {"": written}
    if not all(isinstance(part, str) for pair in texts.items() for part in pair):
        raise SpecError("SENTENCE must be plain text", place, 'write "..." or {"en": "...", "zh": "..."}')
    # In a string that is not raw, the TeX of \times, \frac or \binom starts with a control character.
    if any(char in text for text in texts.values() for char in "\a\b\t\v\f\r"):
        raise SpecError("a backslash in SENTENCE was read as an escape", place, 'write it as a raw string: r"..."')
    return texts


def names_in(spec: Spec, repeat: Repeat | None) -> list[str]:
    """Those that have a value, or a list, for each pass of a top-level repeat."""
    return [variable.name for variable in spec.members[repeat.axis]] if repeat else []


def case_names(spec: Spec) -> list[str]:
    """The names that `check_case` sees narrowed: those in the cases, or else in the only outer repeat."""
    repeats = [node for node in spec.layout if isinstance(node, Repeat)]
    return names_in(spec, spec.cases or (repeats[0] if len(repeats) == 1 else None))
