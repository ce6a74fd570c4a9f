"""A Polygon package, whether it holds every test or only the commands that generate them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, TreeBuilder

from judgepack.diagnostics import Rejected, excerpt
from judgepack.formats.readers.attachments import add_attachments
from judgepack.formats.readers.checkers import STANDARD, leave_undecided, use_program
from judgepack.formats.readers.exported import is_exported, with_testlib_apart
from judgepack.formats.readers.fps import is_fps
from judgepack.formats.readers.graders import taken, use_grader
from judgepack.formats.readers.listed import refusal
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.points import in_shares
from judgepack.formats.readers.polygon_statements import add_statements
from judgepack.formats.readers.polygon_tests import Sets
from judgepack.formats.readers.programs import PackagedProgram, add_solution, name_reference, read_program
from judgepack.formats.readers.settings import number_in, parse_xml, undecide_keys
from judgepack.formats.readers.tree import MAX_LOADED, Tree, Unreadable
from judgepack.workspace.model import MIB, Folder

_FOLDERS = {
    **dict.fromkeys(("main", "accepted"), Folder.ACCEPTED),
    **dict.fromkeys(("wrong-answer", "presentation-error"), Folder.WRONG_ANSWER),
    **dict.fromkeys(("rejected", "time-limit-exceeded-or-memory-limit-exceeded"), Folder.REJECTED),
    "time-limit-exceeded": Folder.TIME_LIMIT_EXCEEDED,
    "time-limit-exceeded-or-accepted": Folder.BRUTE_FORCE,
    "memory-limit-exceeded": Folder.RUN_TIME_ERROR,
}
_MADE_BY_POLYGON = (
    r"(?:doall|wipe)\.(?:sh|bat)|scripts/.*|tags|check\.\w+|.*\.(?:exe|jar|desc)|statements/\.(?:html|pdf)/.*"
    r"|files/(?:olymp\.sty|problem\.tex|statements\.ftl|tutorial\.tex|testlib\.\w+|towin\.\w+)"
    r"|statement(?:s|-sections)/[^/]+/(?:[\w-]+\.(?:tex|json)|example\.[\w.]+)"
)
_PERCENT = "treat-points-from-checker-as-percent"
_KNOWN = {
    ".": "revision short-name url names statements tutorials judging files assets properties stresses tags documents "
    "materials",
    "judging": f"cpu-name cpu-speed input-file output-file run-count {_PERCENT} testset",
    "judging/testset": "name time-limit memory-limit test-count input-path-pattern answer-path-pattern "
    "output-path-pattern tests groups",
    "judging/testset/tests/test": "method sample description cmd from-file group points",
    "judging/testset/groups/group": "name points points-policy feedback-policy dependencies",
    "assets": "checker interactor validator validators solutions",
    "assets/interactor": "source binary copy runs",
}
"""The attributes and children that each element may have."""
_SINGLE = ("judging", "assets/checker", "assets/interactor")


def is_polygon(tree: Tree) -> bool:
    descriptor = tree.file("problem.xml")
    return descriptor is not None and not is_fps(descriptor)


def read_polygon(tree: Tree) -> Package:
    return _PolygonReader(tree).read()


class _PolygonReader:
    def __init__(self, tree: Tree) -> None:
        self.tree, descriptor = tree, tree.files["problem.xml"]
        self.place = descriptor.place
        descriptor.require_within(MAX_LOADED)
        self.root: Element = parse_xml(descriptor, TreeBuilder())
        self.package = Package("polygon", self.root.get("short-name") or tree.name, self.place)

    def read(self) -> Package:
        judging, testsets = self.root.find("judging"), self.root.findall("judging/testset")
        if judging is None or not testsets:
            raise Rejected("this describes no tests: it has no `judging` with a `testset`", self.place)
        passes = self.passes(judging)
        main, *others = sorted(testsets, key=lambda each: each.get("name") != "tests")
        others = [each for each in others if each.find("tests/test") is not None]
        interactive = self.root.find("assets/interactor") is not None
        self.report_unknown()
        self.package.seconds = self.limit([main, *others], "time-limit", 1000)
        self.package.mebibytes = self.limit([main, *others], "memory-limit", MIB)
        add_statements(self.package, self.tree, self.root)
        reference = self.add_solutions()
        validators = map(self.program, self.root.findall("assets//validator"))
        sets = Sets(self.package, self.tree, dict(self.generators()), list(filter(None, validators)))
        sets.add_main(main, interactive)
        for testset in others:
            sets.add_other(testset)
        name_reference(self.package, reference)
        self.add_deciding_program(interactive, passes, percent=judging.get(_PERCENT, "").lower() == "true")
        for stream in ("input", "output"):
            name = judging.get(f"{stream}-file", "")
            if name not in ("", "stdin", "stdout") and interactive:
                self.package.undecide(
                    f"solutions use the file `{excerpt(name)}` there, and talk on {stream} here; check them"
                )
            elif name not in ("stdin", "stdout"):
                self.package.keys[f"{stream}_file"] = name
        self.add_grader()
        self.add_attached_files()
        self.tree.ignore(_MADE_BY_POLYGON)
        return self.package

    def passes(self, judging: Element) -> int:
        count = int(number_in(judging.get("run-count", "1"), "`run-count`", self.place))
        if count > 1 and self.root.find("assets/interactor") is None:
            raise refusal(self.package, "that is run several times with no interactor")
        if count > 1 and len(self.root.findall("assets/interactor/runs/run")) != count:
            self.package.undecide("the interactor takes part in every run here, and there perhaps not; check it")
        return count

    def add_attached_files(self) -> None:
        attached = {}
        for path in (entry.get("path", "") for entry in self.root.findall("files/attachments/file")):
            if file := self.tree.file(path):
                attached[file.name] = file
            else:
                self.package.warn(f"the package lacks {excerpt(path)}", self.place)
        add_attachments(self.package, Tree(self.tree.path, attached))

    def add_grader(self) -> None:
        resources = self.root.findall("files/resources/file")
        paths = [each.get("path", "") for each in resources if each.find("assets/asset[@name='solution']") is not None]
        if missing := [path for path in paths if path not in self.tree.files]:
            self.package.undecide(f"solutions are built together with {excerpt(missing[0])}, which is missing; add it")
        elif paths:
            use_grader(self.package, taken(self.tree.files[path] for path in paths))

    def report_unknown(self) -> None:
        names = [
            name
            for path, known in _KNOWN.items()
            for element in self.root.findall(path)
            for name in (*element.attrib, *(child.tag for child in element))
            if name not in known.split()
        ]
        names += [each.get("name", "") for each in self.root.findall("properties/property")]
        undecide_keys(self.package, "problem.xml sets", (name for name in names if name != "tests-wellformed"))
        for element in self.root.iter():
            for key in element.attrib.keys() & {_PERCENT, "sample"}:
                if (value := element.attrib[key]).lower() not in ("true", "false"):
                    self.package.undecide(f"`{key}` is `{excerpt(value)}`, which is taken for false; check that")
        for path in _SINGLE:
            if len(self.root.findall(path)) > 1:
                self.package.undecide(f"problem.xml has `{path}` twice, and here the first counts; check that")

    def limit(self, testsets: list[Element], key: str, per_unit: int) -> Fraction | None:
        """That of the main set, which comes first."""
        texts = (element.text for testset in testsets for element in testset.findall(key))
        limits = [number_in(text, f"`{key}`", self.place) for text in texts if text]
        if len(set(limits)) > 1:
            self.package.undecide(f"problem.xml has several of `{key}`, and here the first of `tests` counts; check it")
        return limits[0] / per_unit if limits else None

    def program(self, owner: Element | None) -> PackagedProgram | None:
        source = None if owner is None else owner.find("source")
        if source is None:
            return None
        if not (file := self.tree.file(path := source.get("path", ""))):
            self.package.warn(f"the package lacks {excerpt(path)}", self.place)
            return None
        python_2 = re.fullmatch(r"python\.(?:2|pypy2).*", source.get("type", "")) is not None
        beside = self.tree.folder(str(PurePosixPath(path).parent))
        try:
            return read_program(file, beside, self.tree.folder("files"), python_2=python_2)
        except Unreadable as error:
            self.package.warn(f"{excerpt(path)} is left out: {error.diagnostic.message}", error.diagnostic.place)
            return None

    def generators(self) -> Iterator[tuple[str, PackagedProgram]]:
        """By the names that commands call them."""
        called = {word for test in self.root.iter("test") for word in test.get("cmd", "").split()[:1]}
        for executable in self.root.findall("files/executables/executable"):
            path = PurePosixPath(next((source.get("path", "") for source in executable.iter("source")), ""))
            if (names := called & {path.stem, path.name}) and (program := self.program(executable)):
                yield from ((name, program) for name in names)

    def add_deciding_program(self, interactive: bool, passes: int, percent: bool) -> None:
        package, entry = self.package, self.root.find("assets/checker")
        standard = re.fullmatch(r"std::(\w+)\.cpp", "" if entry is None else entry.get("name", ""))
        checker = self.program(entry)
        if (
            checker
            and not is_exported(checker)
            and with_testlib_apart(checker).mentions(rb"\bchecker\.(?:group|testset)\(")
        ):
            package.undecide("the checker asks for a test's group, which it is not told here; change it", checker.place)
        if interactive and not self.add_interactor(checker, passes, percent):
            return
        if standard and standard[1] in STANDARD:
            package.keys["checker"] = STANDARD[standard[1]]
        elif checker:
            use_program(package, "checker", in_shares(package, checker, percent), "testlib")
        else:
            leave_undecided(package, "checker", "the package lacks its source", self.place)

    def add_interactor(self, checker: PackagedProgram | None, passes: int, percent: bool) -> bool:
        """Returns whether the checker follows it."""
        package, interactor = self.package, self.program(self.root.find("assets/interactor"))
        if interactor is None:
            leave_undecided(package, "interactor", "the package lacks its source", self.place)
            return False
        use_program(package, "interactor", in_shares(package, interactor, percent), "testlib")
        if passes > 1:
            package.keys["passes"] = passes
        return passes > 1 or (not is_exported(interactor) and self.checker_has_a_say(interactor, checker))

    def checker_has_a_say(self, interactor: PackagedProgram, checker: PackagedProgram | None) -> bool:
        """Polygon always runs it, on what the interactor writes down."""
        if with_testlib_apart(interactor).mentions(rb"\b(?:tout|ofstream|fopen|freopen)\b"):
            return True
        # A standard checker accepts nothing against nothing.
        is_own = not any(entry.get("name", "").startswith("std::") for entry in self.root.findall("assets/checker"))
        can_reject = rb"\b(?:_wa|_pe|_fail|_pc|quitp|ouf|ensuref?)\b"
        return is_own and checker is not None and with_testlib_apart(checker).mentions(can_reject)

    def add_solutions(self) -> str:
        """Returns the name of the main one."""
        main = ""
        for entry in self.root.findall("assets/solutions/solution"):
            tag = entry.get("tag", "")
            if tag in _FOLDERS and (program := self.program(entry)):
                name = add_solution(self.package, _FOLDERS[tag], program)
                main = name if tag == "main" else main
        return main
