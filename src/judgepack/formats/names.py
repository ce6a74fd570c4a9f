"""Names that judges accept."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from judgepack.programming_languages import endings, language_name
from judgepack.workspace.model import Problem

NOT_RUN = "submissions_not_run"
"""In an ICPC package, a folder like submissions/ that the format's tools ignore."""


def short_name(problem: Problem, longest: int = 64) -> str:
    """The id in `a-z0-9`, starting with a letter. Problems of a contest that would share one add their position."""
    ids = list(problem.workspace.letters)
    if problem.id not in ids:
        return _squeezed(problem.id)[:longest]
    plain = [_squeezed(other)[:longest] for other in ids]
    names: list[str] = []
    for position, name in enumerate(plain, 1):
        if plain.count(name) > 1:
            stem, mark = name, str(position)
            while (name := stem[: longest - len(mark)] + mark) in plain + names:
                mark = f"x{mark}"
        names.append(name)
    return names[ids.index(problem.id)]


def _squeezed(text: str) -> str:
    name = re.sub("[^a-z0-9]", "", text.lower())
    return name if name[:1].isalpha() else f"p{name}"


def plain_name(name: str) -> str:
    """A file name of ASCII letters, digits and `_.-` that starts with neither `.` nor `-`."""
    return re.sub(r"^[.-]|[^A-Za-z0-9_.-]+", "_", name.replace("+", "x"))[:200]


def is_python(name: str) -> bool:
    return language_name(name) in ("python", "pypy")


def usual_name(name: str) -> str:
    """With an ending that judges know: they differ on `a.C` and `a.py3`."""
    path, language = PurePosixPath(name), "python" if is_python(name) else language_name(name)
    if language == "python" or (language and not path.suffix.islower()):
        return str(path.with_suffix(endings(language)[0]))
    return name


def distinct_names(names: Iterable[str]) -> list[str]:
    """Plain names that differ even where letter case does not count."""
    taken: dict[str, str] = {}
    for name in map(plain_name, names):
        path, candidate, number = PurePosixPath(name), name, 1
        while candidate.lower() in taken:
            number += 1
            candidate = f"{path.stem}_{number}{path.suffix}"
        taken[candidate.lower()] = candidate
    return list(taken.values())


def free_name(name: str, taken: Iterable[str]) -> str:
    return distinct_names([*dict.fromkeys(taken), name])[-1]


def padded(number: int, count: int, width: int = 2) -> str:
    """One of `count` numbers, written so that they sort alike as text and as numbers."""
    return str(number).zfill(max(width, len(str(count))))
