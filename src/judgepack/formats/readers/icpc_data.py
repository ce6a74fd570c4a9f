"""The tests in the data/ folder of an ICPC package."""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping, Set

from judgepack.diagnostics import Place, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.readers.bapctools import Listed
from judgepack.formats.readers.icpc_groups import DataFolder, GroupKeys, add_groups, check_pass_or_fail
from judgepack.formats.readers.package import Case, Package
from judgepack.formats.readers.samples import show
from judgepack.formats.readers.settings import undecide_unknown
from judgepack.formats.readers.tree import File, Tree

_WITHOUT_BEARING = {
    *("hint", "description", "full_feedback", "input_visualizer_args", "output_visualizer_args"),
    *("answer_validator_args", "answer_validator_flags"),
}
_NOT_JUDGED = r"(?:(?:in)?valid_\w+|bad|testing_tool_test|fuzz)/.*"
"""The folders of data/ that test the package's own programs."""
_MOST_NAMED = 5


def read_data(package: Package, tests: Listed, validators: Mapping[str, str], kinds: Set[str]) -> list[list[str]]:
    """Adds the cases and groups. Returns each list of flags that the tests that count pass to the output validator.

    `validators` gives the name here of each input validator, by its name in the package.
    """
    data, walker = tests.data, _Walker(package, validators, tests.commands)
    for link in filter(None, map(data.file, ("sample", "secret"))):
        link.require()
    root = walker.folder(data, "", None)
    samples, secret = (walker.walk(data.folder(name), name, root) for name in ("sample", "secret"))
    root.inner = [samples, secret]
    package.cases = root.cases = [*samples.cases, *secret.cases]
    data.ignore(rf"sample/.*\.download|{_NOT_JUDGED}\.yaml")
    _report_strays(package, data)
    is_scored = "scoring" in kinds and bool(secret.cases)
    if is_scored:
        add_groups(package, root, "score" in kinds)
    elif "scoring" not in kinds:
        check_pass_or_fail(package, root)
    counted = secret.cases + (samples.cases if not is_scored else [])
    return [list(flags) for flags in dict.fromkeys(walker.output_flags[case] for case in counted)] or [[]]


def _report_strays(package: Package, data: Tree) -> None:
    """Inputs that the format does not look for, and secret answers whose inputs are gone."""
    judged: dict[int, list[File]] = {}
    for given in (case.input for case in package.cases if isinstance(case.input, File)):
        judged.setdefault(given.size, []).append(given)
    strays = []
    for name, file in data.files.items():
        if name.startswith("secret/"):
            part = re.fullmatch(r"(.*)\.(?:ans|in\.(?:gz|xz|bz2|zip|txt)|IN)", name)
            strays += [name] if part and f"{part[1]}.in" not in data.files else []
        elif name.endswith(".in") and not re.fullmatch(f"sample/.*|{_NOT_JUDGED}", name):
            # The scripts that make tests keep copies of typed inputs beside them.
            strays += [] if any(test.digest == file.digest for test in judged.get(file.size, ())) else [name]
    if strays:
        names = listed((f"data/{excerpt(name)}" for name in strays), _MOST_NAMED)
        package.undecide(f"{names} may belong to tests that are not carried over; add those that count to tests/")


class _Walker:
    def __init__(self, package: Package, validators: Mapping[str, str], commands: Mapping[File, str]) -> None:
        self._package, self._validators, self._commands = package, validators, commands
        self.output_flags: dict[Case, tuple[str, ...]] = {}

    def folder(self, tree: Tree, path: str, outer: DataFolder | None) -> DataFolder:
        settings = tree.file("test_group.yaml", "testdata.yaml")
        return DataFolder(path, Place(settings.path if settings else tree.path), self._keys(settings), outer)

    def walk(self, tree: Tree, path: str, outer: DataFolder) -> DataFolder:
        tree.require_whole()
        folder = self.folder(tree, path, outer)
        # The format orders tests by their names without the ending.
        for name, entry in sorted(tree.children.items(), key=lambda item: item[0].removesuffix(".in")):
            if isinstance(entry, Tree) and name.endswith(".files"):
                sentence = "tests put files beside the solution (NAME.files/); make the problem work without them"
                self._package.undecide(sentence, Place(entry.path))
            elif isinstance(entry, Tree):
                self._add_inner(folder, self.walk(entry, f"{path}/{name}", folder))
            elif name.endswith(".in"):
                folder.own.append(self._case(tree, name.removesuffix(".in"), folder))
                folder.cases.append(folder.own[-1])
        return folder

    def _add_inner(self, folder: DataFolder, inner: DataFolder) -> None:
        if inner.cases:
            folder.inner.append(inner)
            folder.cases += inner.cases
        elif inner.states_points:
            sentence = f"the group data/{excerpt(inner.path)} has no test; add its tests and its subtask"
            self._package.undecide(sentence, inner.place)

    def _keys(self, file: File | None) -> GroupKeys:
        keys = GroupKeys.read(file)
        undecide_unknown(self._package, keys, file, _WITHOUT_BEARING)
        return keys

    def _case(self, tree: Tree, stem: str, folder: DataFolder) -> Case:
        given, settings = tree.files[f"{stem}.in"], tree.file(f"{stem}.yaml")
        alone = DataFolder(folder.path, settings.place, self._keys(settings), folder) if settings else folder
        if alone.keys.args:
            self._package.undecide("tests start solutions with `args`; make the problem work without them", alone.place)
        if settings and alone.states_points:
            self._package.undecide("a test has points of its own; check `subtasks` and their points", alone.place)
        commands = (shlex.join([here, *_flags_for(name, alone.keys)]) for name, here in self._validators.items())
        case = Case(
            "-".join([*folder.path.split("/")[1:], stem]),
            self._commands.get(given, given),
            tree.file(f"{stem}.ans", f"{stem}.out"),
            sample=folder.path.startswith("sample"),
            description=tree.file(f"{stem}.desc"),
            validators=tuple(commands),
        )
        if case.sample:
            case.transcript = tree.file(f"{stem}.interaction")
            show(case, tree.file(f"{stem}.in.statement"), tree.file(f"{stem}.ans.statement", f"{stem}.out"))
        # `points=` is how an export from here tells its checker what a test is worth.
        self.output_flags[case] = tuple(flag for flag in alone.keys.output_flags if not flag.startswith("points="))
        return case


def _flags_for(validator: str, keys: GroupKeys) -> list[str]:
    flags = keys.input_flags
    if validator.endswith(".ctd"):
        return []
    if isinstance(flags, list):
        return flags
    if flags.keys() == {"name", "flags"}:
        flags = {" ".join(flags["name"]): flags["flags"]}
    return flags.get(validator, flags.get(validator.partition(".")[0], []))
