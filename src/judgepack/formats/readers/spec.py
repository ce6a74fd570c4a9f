"""The problem.yaml of an imported problem."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction

import yaml

from judgepack.formats.draft import number
from judgepack.formats.readers.package import Package
from judgepack.workspace.model import MIB

_GUESSED_SECONDS = 2
_GUESSED_MEBIBYTES = 256
_FIRST_KEYS = (
    "title",
    "imported",
    "undecided",
    "author",
    "source",
    "license",
    "time_limit",
    "memory_limit",
    "output_limit",
)


class _SpecDumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _text(dumper: _SpecDumper, text: str) -> yaml.Node:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)


def _list(dumper: _SpecDumper, items: list[object]) -> yaml.Node:
    is_flat = all(isinstance(item, str) for item in items)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_flat)


_SpecDumper.add_representer(str, _text)
_SpecDumper.add_representer(list, _list)
_SpecDumper.add_representer(tuple, _SpecDumper.represent_list)  # One item on each line.
_SpecDumper.add_representer(Fraction, lambda dumper, value: dumper.represent_data(number(value)))


def problem_yaml(package: Package, name: str, more: Mapping[str, object], defaults: Mapping[str, object]) -> str:
    """`more` has the keys about its tests, and `defaults` those that the workspace gives every problem."""
    keys = {"title": _title(package, name), "imported": True, **_limits(package, defaults), **package.keys, **more}
    keys["undecided"] = tuple(package.undecided)
    # Without `tests: []`, declaring `input` would add planned tests to the package's own.
    filled = {key: value for key, value in keys.items() if value or key == "tests"}
    ordered = {key: filled[key] for key in (*_FIRST_KEYS, *filled) if key in filled}
    return yaml.dump(ordered, Dumper=_SpecDumper, sort_keys=False, allow_unicode=True, width=MIB)


def _title(package: Package, name: str) -> str | dict[str, str]:
    titles = {language: " ".join(title.split()) for language, title in package.titles.items() if title.strip()}
    return titles if len(set(titles.values())) > 1 else next(iter(titles.values()), name)


def _limits(package: Package, defaults: Mapping[str, object]) -> dict[str, str]:
    limits: dict[str, str] = {}
    if package.keys.get("output_only"):  # They bind no contestant.
        return limits
    if package.seconds:
        milliseconds = math.ceil(package.seconds * 1000)
        limits["time_limit"] = f"{milliseconds}ms" if milliseconds % 1000 else f"{milliseconds // 1000}s"
    elif "time_limit" not in defaults:
        limits["time_limit"] = f"{_GUESSED_SECONDS}s"
        hint = "set `time_limit`; a build suggests one from the solutions"
        package.warn(f"the package states no time limit, so {_GUESSED_SECONDS} s is a guess", package.place, hint)
    if package.mebibytes or "memory_limit" not in defaults:
        limits["memory_limit"] = f"{math.ceil(package.mebibytes or _GUESSED_MEBIBYTES)}MB"
    if not package.mebibytes and "memory_limit" not in defaults:
        package.warn(f"the package states no memory limit, so {_GUESSED_MEBIBYTES} MB is a guess", package.place)
    return limits
