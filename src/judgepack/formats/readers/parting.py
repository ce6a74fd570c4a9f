"""Tells by their paths which bare tests belong to one problem. In doubt they are parted, or the setter is asked."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from judgepack.diagnostics import excerpt
from judgepack.formats.draft import listed

_OF_ANY_PROBLEM = r"data|tests?|cases?|test(?:case|data|set)s?|secret|files?|tc|t|测试数据|数据|测试点"
_KIND_OF_TEST = (
    r"samples?|examples?|样例|大样例|dummy|down|public|private|hidden|pretests?|main|extra|hacks?|small|medium|large"
    r"|big|tiny|huge|random|manual|generated"
)
_KIND_OR_PROBLEM = r"sub|st|ex|easy|hard|min|max|rand|edge|corner|special|hand|custom|stress|gen"
_GROUP = r"subtasks?|groups?|batch|子任务"
_NEVER_A_NAME = re.compile(rf"{_OF_ANY_PROBLEM}|{_KIND_OF_TEST}|{_GROUP}")
_NO_NAME = re.compile(rf"{_NEVER_A_NAME.pattern}|{_KIND_OR_PROBLEM}")
_SAMPLE = re.compile(r"[\W\d_]*(?:samples?|examples?|样例)[\W\d_]*", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
_MOST_NAMED = 4


@dataclass(frozen=True)
class ProblemPaths:
    """The tests of one problem."""

    name: str
    """Nothing, where the paths give it none."""
    home: str
    """The folder that holds all of its inputs and answers, and may hold its statement."""
    paths: Sequence[str]
    doubt: str = ""


def is_sample(path: str) -> bool:
    """Only where a whole name says so, the test's or a folder's: `counter_example` is a secret test."""
    return any(map(_SAMPLE.fullmatch, path.split("/")))


def parts_of(plain: Mapping[str, str]) -> list[ProblemPaths]:
    """`plain` has the path of every input, and that path without words such as `in`."""
    sizes = Counter(folder for name in plain.values() for folder in _folders(name))
    crowded = {posixpath.dirname(folder) for folder, size in sizes.items() if size > 1}
    by_folders: dict[tuple[str, ...], list[str]] = {}
    for path, name in plain.items():
        naming = [folder for folder in _folders(name) if _names_a_problem(folder, posixpath.dirname(folder) in crowded)]
        by_folders.setdefault(tuple(map(posixpath.basename, naming)), []).append(path)
    loose = by_folders.get((), [])
    if len(by_folders) - bool(loose and all(is_sample(plain[path]) for path in loose)) <= 1:
        return _by_series("", "", list(plain), plain)
    parts = [
        part for names, own in by_folders.items() for part in _by_series("-".join(names), _home(own, names), own, plain)
    ]
    doubt = "some tests lie in named folders and some outside; each lot is taken for a problem; check that it is one"
    return [replace(part, doubt=part.doubt or doubt) for part in parts] if loose else parts


def may_name_a_problem(folder: str) -> bool:
    words = _WORD.findall(folder.lower())
    return not all(map(_NEVER_A_NAME.fullmatch, words)) or _names_a_problem(folder, holds_several=True)


def _folders(path: str) -> list[str]:
    steps = [step for step in path.split("/")[:-1] if step]
    return ["/".join(steps[:depth]) for depth in range(1, len(steps) + 1)]


def _names_a_problem(folder: str, holds_several: bool) -> bool:
    """`1/` and `test1/` are tests where each such folder holds one, and else problems."""
    name = posixpath.basename(folder).lower()
    words = _WORD.findall(name)
    if not all(map(_NO_NAME.fullmatch, words)):
        return True
    only_numbered = re.search(r"\d", name) and all(re.fullmatch(_OF_ANY_PROBLEM, word) for word in words)
    return bool(only_numbered) and holds_several


def _home(paths: Sequence[str], names: Sequence[str]) -> str:
    """The last folder that names the problem."""
    steps = paths[0].split("/")[:-1]
    while steps and (not names or steps[-1] != names[-1]):
        steps.pop()
    return "/".join(steps)


def _by_series(name: str, home: str, paths: Sequence[str], plain: Mapping[str, str]) -> list[ProblemPaths]:
    """`add1` and `add2` beside `echo1` and `echo2` are two problems. Beside `1` or `random1`, they may be one."""
    series: dict[str, list[str]] = {}
    for path in paths:
        words = _WORD.findall(posixpath.basename(plain[path]).lower())
        series.setdefault("-".join(word for word in words if not _NO_NAME.fullmatch(word)), []).append(path)
    numbered = {key for key, own in series.items() if any(re.search(r"\d[^/]*$", plain[path]) for path in own)}
    named = [key for key in series if key and key in numbered]
    shown = listed([f"`{excerpt(key)}`" for key in named[:_MOST_NAMED]] or [""])
    if len(named) == len(series) > 1 and len(paths) > len(series):
        doubt = f"the tests named {shown} are taken for different problems; check that they are"
        return [ProblemPaths("-".join(filter(None, (name, key))), home, own, doubt) for key, own in series.items()]
    doubt = ""
    if any(re.search(rf"(?<![a-z])(?:{_GROUP}|sub|st)[-_ ]?\d", plain[path].lower()) for path in paths):
        doubt = "the tests' names speak of subtasks, whose points are not stated; write `subtasks`"
    elif _have_two_numbers([plain[path] for path in paths]):
        doubt = "the first number in the tests' names may stand for a subtask, or for a problem; check `subtasks`"
    elif sum(len(series[key]) > 1 for key in named) > 1:
        doubt = f"the tests named {shown} may belong to different problems; check that they do not"
    elif _may_each_name_a_problem([plain[path] for path in paths]):
        doubt = "the tests have names that may be those of different problems; check that they are not"
    return [ProblemPaths(name, home, paths, doubt)]


def _have_two_numbers(names: Sequence[str]) -> bool:
    """As `1-1`, `1-2` and `2-1` have, or `P7_1` and `P8_1`. In `1-10` and `2-500` the first only counts the tests."""
    numbers = [found.groups() for name in names if (found := re.search(r"(?<!\d)(\d+)[-_.]+(\d+)\W*$", name))]
    firsts, seconds = {first for first, _ in numbers}, {second for _, second in numbers}
    return len(firsts) > 1 and (len(firsts) < len(numbers) or len(seconds) == 1)


def _may_each_name_a_problem(names: Sequence[str]) -> bool:
    """As `add` and `mul` may, `max/1` and `edge/1`, or `P1001` and `P1002`. A plain `1` speaks against it."""
    labels = {
        tuple(
            word
            for word in re.findall(rf"{_WORD.pattern}|(?<!\d)[1-9]\d{{3,}}", name.lower())
            if not _NEVER_A_NAME.fullmatch(word)
        )
        for name in names
        if not is_sample(name)
    }
    shared = set.intersection(*map(set, labels)) if labels else set()
    return len(labels) > 1 and all(set(label) - shared for label in labels)
