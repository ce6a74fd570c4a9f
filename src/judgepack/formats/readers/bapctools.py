"""BAPCtools' generators/generators.yaml: the tests that it lists, laid over those that data/ already holds."""

from __future__ import annotations

import hashlib
import posixpath
import re
import shlex
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

import yaml

from judgepack.diagnostics import Place, Rejected, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.readers.generators import Generators
from judgepack.formats.readers.layout import MAX_TESTS
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.programs import PackagedProgram, read_program
from judgepack.formats.readers.settings import NO_VALUE, yaml_of
from judgepack.formats.readers.tree import File, Tree

LISTING = "generators/generators.yaml"

_ENDINGS = ("in", "ans", "out", "interaction", "in.statement", "ans.statement", "desc", "yaml")
_TEST_KEYS = {"generate", "copy", "count", "input", *_ENDINGS}
_GROUP_FILES = ("test_group.yaml", "testdata.yaml")
_KNOWN_KEYS = {
    *(*_TEST_KEYS, *_GROUP_FILES, "data", "include", "solution", "random_salt", "generators"),
    # These have no bearing on the tests' bytes. A generator that needs its `retries` fails the build.
    *("type", "version", "visualizer", "parallel", "gitignore_generated", "retries", "match", "hint"),
    *("in.download", "ans.download"),
}
_MAX_COUNT = 100
_AGAIN = "run `bt generate` and import again"


@dataclass
class Listed:
    data: Tree
    commands: dict[File, str] = field(default_factory=dict)
    """For each empty file that stands in `data` for a generated input."""
    solution: str = ""
    """The submission that writes the answers, by its path under submissions/."""


@dataclass(frozen=True)
class _TestRule:
    """How one test is made."""

    path: str
    """Under data/, without an ending."""
    keys: dict[str, Any]
    count: int
    """Which of the copies that `count` asks for."""


def with_listed_tests(package: Package, tree: Tree) -> Listed:
    file = tree.file(LISTING)
    if file is None:
        return Listed(tree.folder("data"))
    root = _map(yaml_of(file), "this file", file.place)
    # Numbers are padded to the width of the last, which only a first pass can tell.
    listing = _Rulebook(root, file.place, len(str(_Rulebook(root, file.place, 0).numbered)))
    if listing.unknown:
        keys = listed([f"`{excerpt(key)}`" for key in listing.unknown])
        package.undecide(f"generators.yaml sets {keys}, which judgepack does not carry over; check the tests")
    return _Maker(package, tree, listing).make()


def _map(value: Any, what: str, place: Place) -> dict[str, Any]:
    if value in NO_VALUE:
        return {}
    if not isinstance(value, dict):
        raise Rejected(f"keys are expected in {what}", place)
    return value


class _Rulebook:
    """The rules, under the names that BAPCtools gives their tests."""

    def __init__(self, root: dict[str, Any], place: Place, width: int) -> None:
        self.place, self._width = place, width
        self.generators = _map(root.get("generators", ""), "`generators`", place)
        self.rules: list[_TestRule] = []
        self.group_files: dict[str, Any] = {}
        self.unknown: dict[str, None] = {}
        self.numbered = 0
        self._by_key: dict[str, list[_TestRule]] = {}
        inherited, data = self._visit("", root, {}), _map(root.get("data", ""), "`data`", place)
        for name in ("sample", "secret"):
            self._walk(name, name, _map(data.get(name, ""), f"`{name}`", place), inherited)

    def _visit(self, path: str, keys: dict[str, Any], inherited: dict[str, Any]) -> dict[str, Any]:
        """Returns what its tests inherit."""
        self.unknown |= dict.fromkeys(key for key in keys if key not in _KNOWN_KEYS)
        self.group_files |= {posixpath.join(path, name): keys[name] for name in _GROUP_FILES if name in keys}
        return inherited | {key: keys[key] for key in ("solution", "random_salt") if key in keys}

    def _walk(self, key: str, path: str, keys: dict[str, Any], inherited: dict[str, Any]) -> None:
        first, inherited = len(self.rules), self._visit(path, keys, inherited)
        self._include(path, keys.get("include") or [])
        data = keys.get("data", "")
        is_numbered = isinstance(data, list)
        maps = [_map(each, f"`{excerpt(path)}`", self.place) for each in (data if is_numbered else [data])]
        entries = [("" if name in NO_VALUE else name, entry) for each in maps for name, entry in sorted(each.items())]
        width, groups = len(str(sum(_is_group(entry) for _, entry in entries))), 0
        for name, entry in entries:
            if _is_group(entry):
                groups += 1
                numbered = _with_number(groups, width, name) if is_numbered else name
                self._walk(name, f"{path}/{numbered}", entry, inherited)
            else:
                self._add_copies(path, name, self._test_keys(entry, inherited), is_numbered)
        self._by_key[key] = self.rules[first:]

    def _include(self, path: str, keys: Any) -> None:
        for key in map(str, keys if isinstance(keys, list) else [keys]):
            if key not in self._by_key:
                raise Rejected(f"`include` names `{excerpt(key)}`, which is no earlier test or group", self.place)
            for rule in self._by_key[key]:
                self._add(replace(rule, path=f"{path}/{posixpath.basename(rule.path)}"))

    def _test_keys(self, entry: Any, inherited: dict[str, Any]) -> dict[str, Any]:
        keys = {"input": entry} if isinstance(entry, str) else dict(_map(entry, "a test", self.place))
        if (given := str(keys.pop("input", ""))) not in NO_VALUE:
            keys |= {"copy": given.removesuffix(".in")} if given.endswith(".in") else {"generate": given}
        return self._visit("", keys, inherited) | keys

    def _add_copies(self, path: str, name: str, keys: dict[str, Any], is_numbered: bool) -> None:
        counts = self._counts(keys.get("count", "1"))
        consecutive = max(counts) - min(counts) == len(counts) - 1
        width = max(len(str(count)) for count in counts) if consecutive else 0
        for count in counts:
            self.numbered += is_numbered
            stem = _with_number(self.numbered, self._width, name) if is_numbered else name
            self._add(_TestRule(f"{path}/{stem}" + (f"-{count:0{width}}" if "count" in keys else ""), keys, count))
        self._by_key[name] = self.rules[-len(counts) :]

    def _add(self, rule: _TestRule) -> None:
        self.rules.append(rule)
        if len(self.rules) > MAX_TESTS:
            raise Rejected(f"this lists more than the limit of {MAX_TESTS:,} tests", self.place)

    def _counts(self, written: Any) -> list[int]:
        """`3`, `[2, 5]` or `2..=5`."""
        try:
            if isinstance(written, list):
                counts = list(map(int, written))
            else:
                low, _, high = str(written).rpartition("..=")
                counts = list(range(int(low or 1), int(high) + 1)[: _MAX_COUNT + 1])
        except (ValueError, TypeError):
            counts = []
        if not 1 <= len(counts) <= _MAX_COUNT:
            raise Rejected(f"`count: {excerpt(str(written))}` does not name from 1 to {_MAX_COUNT} tests", self.place)
        return counts


class _Maker:
    """Adds the files that the rules type or copy, and a command for each input that they generate."""

    def __init__(self, package: Package, tree: Tree, listing: _Rulebook) -> None:
        self._package, self._tree, self._listing, self._place = package, tree, listing, listing.place
        self._generators = Generators(package)
        self._listed = Listed(tree.folder("data"))
        self._programs: dict[str, PackagedProgram | None] = {}

    def make(self) -> Listed:
        files, absent = self._listed.data.files, self._absent()
        for path, keys in self._listing.group_files.items():
            if not any(posixpath.join(posixpath.dirname(path), name) in files for name in _GROUP_FILES):
                files[path] = self._typed(path, keys)
        for rule in absent:
            for ending, file in self._files(rule).items():
                files.setdefault(f"{rule.path}.{ending}", file)
        if lost := [f"`{excerpt(rule.path)}`" for rule in absent if not self._is_there(rule)]:
            lacking = f"generators.yaml lists {listed(lost)}, whose file or generator is missing or cannot be run here"
            self._package.undecide(f"{lacking}; {_AGAIN}", self._place)
        self._choose_solution([rule for rule in self._listing.rules if f"{rule.path}.in" in files])
        return self._listed

    def _is_there(self, rule: _TestRule) -> bool:
        endings = ("in", "interaction", "in.statement") if rule.path.startswith("sample/") else ("in",)
        return any(f"{rule.path}.{ending}" in self._listed.data.files for ending in endings)

    def _absent(self) -> list[_TestRule]:
        """Versions of BAPCtools number tests differently, so a stored test may be a listed one under another number."""
        stored = {name.removesuffix(".in") for name in self._listed.data.files if name.endswith(".in")}
        spare = Counter(map(_without_numbers, stored - {rule.path for rule in self._listing.rules}))
        absent = []
        for rule in self._listing.rules:
            if rule.path not in stored:
                spare[_without_numbers(rule.path)] -= 1
                absent += [rule] if spare[_without_numbers(rule.path)] < 0 else []
        return absent

    def _files(self, rule: _TestRule) -> dict[str, File]:
        """By ending. Typed files replace copied ones, and those replace generated ones."""
        files: dict[str, File] = {}
        for ending in _ENDINGS:
            copied = self._tree.file(posixpath.normpath(f"generators/{rule.keys.get('copy')}.{ending}"))
            typed = rule.keys.get(ending)
            if isinstance(typed, dict) and ending != "yaml":
                files |= {ending: files[link]} if (link := str(typed.get("link"))) in files else {}
            elif typed is not None:
                files[ending] = self._typed(f"{rule.path}.{ending}", typed)
            elif copied and "copy" in rule.keys:
                files[ending] = copied
        if "in" not in files and "generate" in rule.keys and (command := self._command(rule)):
            files["in"] = self._typed(f"{rule.path}.in", "")
            self._listed.commands[files["in"]] = command
            answer = files.pop("ans", None) or self._listed.data.files.pop(f"{rule.path}.ans", None)
            if answer and answer.size:
                self._answers_differ("generates tests that have answers of their own")
        return files

    def _typed(self, name: str, content: Any) -> File:
        text = content if isinstance(content, str) else yaml.safe_dump(content)
        ended = text if text.endswith("\n") or not text else f"{text}\n"
        return File.holding(f"{self._place.file}/{name}", ended.encode(errors="replace"))

    def _command(self, rule: _TestRule) -> str | None:
        written = str(rule.keys["generate"])
        written = written.replace("{count}", str(rule.count)) if "count" in rule.keys else written
        salt = str(rule.keys.get("random_salt", "")) + (f":{rule.count - 1}" if rule.count != 1 else "")
        digest = hashlib.sha512((salt + written.strip()).encode(errors="replace")).digest()
        seeded = re.sub(r"\{seed(?::\d+)?\}", str(int.from_bytes(digest) % 2**31), written)
        try:
            name, *arguments = shlex.split(seeded.replace("{name}", "testcase"))
        except ValueError:
            raise Rejected(f"`{excerpt(written)}` is not a command", self._place) from None
        if name not in self._programs:
            self._programs[name] = self._program(name)
        if (program := self._programs[name]) is None:
            return None
        writes = "{name}" in written or "testcase" in written or program.mentions(rb"\btestcase\.in\b")
        if (
            program.mentions(rb"""\btestcase\.ans\b""")
            or (writes and program.mentions(rb"\.ans\b"))
            or ".ans" in written
        ):
            self._answers_differ(f"runs {excerpt(name)}, which may write answers too")
        return self._generators.command(program, arguments, "testcase.in" if writes else "")

    def _program(self, name: str) -> PackagedProgram | None:
        """A file, a folder, or a name under `generators:` for a list of files."""
        programs = []
        for part in self._listing.generators.get(name) or [name]:
            path = posixpath.normpath(f"generators/{part}")
            entry = self._tree.file(path) or self._tree.folder(path)
            if isinstance(entry, Tree) and not entry.files:
                return None
            programs.append(read_program(entry, self._tree.folder(posixpath.dirname(path))))
        if len(programs) == 1:
            return programs[0]
        files = {path: text for program in programs for path, text in program.files.items()}
        return PackagedProgram(name, files, Place(f"{self._place.file}/{name}"), is_folder=True)

    def _choose_solution(self, rules: list[_TestRule]) -> None:
        unanswered = [rule for rule in rules if f"{rule.path}.ans" not in self._listed.data.files]
        named = {str(rule.keys.get("solution", "")) for rule in unanswered} - set(NO_VALUE)
        if len(named) > 1 or any(not name.startswith("/submissions/accepted/") for name in named):
            self._answers_differ(f"has answers written by {listed(map(excerpt, sorted(named)))}")
        self._listed.solution = min(named, default="").removeprefix("/submissions/")

    def _answers_differ(self, reason: str) -> None:
        sentence = f"generators.yaml {reason}, but here one accepted solution answers every generated test"
        self._package.undecide(f"{sentence}; if its answers will not do, {_AGAIN}", self._place)


def _is_group(entry: Any) -> bool:
    return isinstance(entry, dict) and not entry.keys() & _TEST_KEYS


def _with_number(number: int, width: int, name: str) -> str:
    return f"{number:0{width}}-{name}".removesuffix("-")


def _without_numbers(path: str) -> str:
    return re.sub(r"/\d+(?:-|$|(?=/))", "/", path)
