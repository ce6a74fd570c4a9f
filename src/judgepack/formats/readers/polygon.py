"""A Polygon package, whether it holds every test or only the commands that generate them."""

from __future__ import annotations

import json
import re
import shlex
from fractions import Fraction
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, TreeBuilder

from judgepack.diagnostics import Rejected, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.languages import LANGUAGE_NAMES
from judgepack.formats.readers.checkers import STANDARD, leave_undecided, use_interactor_then_checker, use_program
from judgepack.formats.readers.fps import is_fps
from judgepack.formats.readers.package import Case, Group, Package, Prose, Unusable
from judgepack.formats.readers.programs import Program, add_solution, add_tool, add_validator, read_program
from judgepack.formats.readers.prose import LANGUAGE
from judgepack.formats.readers.settings import number_in, parse_xml, text_of
from judgepack.formats.readers.tree import MAX_LOADED, File, Tree
from judgepack.workspace.model import MIB, Folder

_CODES = {name: code for code, name in LANGUAGE_NAMES.items()}
_FOLDERS = {
    **dict.fromkeys(("main", "accepted"), Folder.ACCEPTED),
    **dict.fromkeys(("wrong-answer", "presentation-error"), Folder.WRONG_ANSWER),
    **dict.fromkeys(("rejected", "time-limit-exceeded-or-memory-limit-exceeded"), Folder.REJECTED),
    "time-limit-exceeded": Folder.TIME_LIMIT_EXCEEDED,
    "time-limit-exceeded-or-accepted": Folder.BRUTE_FORCE,
    "memory-limit-exceeded": Folder.RUN_TIME_ERROR,
}
_SECTIONS = {
    "legend": "story",
    "input": "input",
    "output": "output",
    "interaction": "interaction",
    "scoring": "subtasks",
    "notes": "notes",
}
_MADE_BY_POLYGON = (
    r"(?:doall|wipe)\.(?:sh|bat)|scripts/.*|tags|check\.\w+|.*\.(?:exe|jar|desc)|statements/\.(?:html|pdf)/.*"
    r"|files/(?:olymp\.sty|problem\.tex|statements\.ftl|tutorial\.tex|testlib\.\w+|towin\.\w+)"
    r"|statement(?:s|-sections)/[^/]+/(?:[\w-]+\.(?:tex|json)|example\.[\w.]+)"
)


def is_polygon(tree: Tree) -> bool:
    descriptor = tree.file("problem.xml")
    return descriptor is not None and not is_fps(descriptor)


def read_polygon(tree: Tree) -> Package:
    return _Reader(tree).read()


class _Reader:
    def __init__(self, tree: Tree) -> None:
        self.tree, descriptor = tree, tree.files["problem.xml"]
        self.place = descriptor.place
        if descriptor.size > MAX_LOADED:
            raise Rejected(f"this file is larger than the limit of {MAX_LOADED // MIB} MiB", self.place)
        self.root: Element = parse_xml(descriptor, TreeBuilder())
        self.package = Package("polygon", self.root.get("short-name") or tree.name, self.place)
        self.generators: dict[str, str] = {}

    def read(self) -> Package:
        judging, testsets = self.root.find("judging"), self.root.findall("judging/testset")
        if judging is None or not testsets:
            raise Rejected("this describes no tests: it has no `judging` with a `testset`", self.place)
        if judging.get("run-count", "1") != "1":
            raise Unusable("this problem runs a solution several times, which judgepack cannot judge", self.place)
        testset = next((each for each in testsets if each.get("name") == "tests"), testsets[0])
        if others := [f"`{excerpt(each.get('name', ''))}`" for each in testsets if each is not testset]:
            self.package.note(f"only the main set of tests is carried over, not {listed(others)}", self.place)
        self.package.seconds = self.number(testset.findtext("time-limit", ""), "`time-limit`") / 1000
        self.package.mebibytes = self.number(testset.findtext("memory-limit", ""), "`memory-limit`") / MIB
        self.add_statements()
        self.add_tests(testset)
        self.add_deciding_program()
        for stream in ("input", "output"):
            name = judging.get(f"{stream}-file", "")
            if name not in ("stdin", "stdout") and "interactor" not in self.package.keys:
                self.package.keys[f"{stream}_file"] = name
        self.add_solutions()
        self.tree.ignore(_MADE_BY_POLYGON)
        return self.package

    def number(self, text: str, what: str) -> Fraction:
        return number_in(text, what, self.place)

    def program(self, owner: Element | None) -> Program | None:
        source = None if owner is None else owner.find("source")
        if source is None:
            return None
        if not (file := self.tree.file(path := source.get("path", ""))):
            self.package.warn(f"the package lacks {excerpt(path)}", self.place)
            return None
        python_2 = re.fullmatch(r"python\.(?:2|pypy2).*", source.get("type", "")) is not None
        beside = self.tree.folder(str(PurePosixPath(path).parent))
        return read_program(file, beside, self.tree.folder("files"), python_2=python_2)

    def add_tests(self, testset: Element) -> None:
        package, entries = self.package, testset.findall("tests/test")
        programs = filter(None, map(self.program, self.root.findall("assets/validators/validator")))
        validators = [(add_validator(package, each), each.mentions(rb"validator\.group\(")) for each in programs]
        members: dict[str, list[tuple[Case, Fraction]]] = {}
        missing = []
        for number, entry in enumerate(entries, 1):
            if (case := self.case(testset, entry, number)) is None:
                missing.append(str(number))
                continue
            group = entry.get("group", "")
            case.name = f"{group}-{case.name}" if group and not case.sample else case.name
            case.validators = tuple(
                shlex.join([name, *(["--testset", "tests", "--group", group] if group and by_group else [])])
                for name, by_group in validators
                if name
            )
            package.cases.append(case)
            members.setdefault(group, []).append((case, self.number(entry.get("points", "0"), "`points`")))
        if missing:
            hint = "only a full package holds every test"
            package.warn(
                f"left out, having no file and no command that prints it: test {listed(missing)}", self.place, hint
            )
        groups = [self.group(testset, name, each) for name, each in members.items()]
        package.groups = groups if any(group.points for group in groups) else []

    def case(self, testset: Element, entry: Element, number: int) -> Case | None:
        given, answer = (
            self.tree.file(re.sub(r"%(0\d)?d", lambda spec: spec[0] % number, testset.findtext(key) or usual))
            for key, usual in (("input-path-pattern", "tests/%02d"), ("answer-path-pattern", "tests/%02d.a"))
        )
        sample = entry.get("sample") == "true"
        if sample and self.root.find("assets/interactor") is None:
            given, answer = self.with_example(given, answer)
        source = given or (None if entry.get("from-file") else self.command(entry.get("cmd", "")))
        return Case(f"{number:02}", source, given and answer, sample and given is not None) if source else None

    def with_example(self, given: File | None, answer: File | None) -> tuple[File | None, File | None]:
        """A package without answers still has those of its samples, among the statement's files."""
        name = f"example.{sum(case.sample for case in self.package.cases) + 1:02}"
        folder = next((each for each in self.tree.folder("statements").folders if name in each.files), None)
        if folder is None:
            return given, answer
        shown = folder.files[name]
        if given and given.read().split() != shown.read().split():
            self.package.note("the statement shows the test itself, not this text", shown.place)
            return given, answer
        return given or shown, answer or folder.file(f"{name}.a")

    def command(self, written: str) -> str | None:
        name, *arguments = written.split() or [""]
        for executable in self.root.findall("files/executables/executable"):
            path = PurePosixPath(next((source.get("path", "") for source in executable.iter("source")), ""))
            wanted = name not in self.generators and name in (path.stem, path.name)
            if wanted and (program := self.program(executable)) and program.runnable:
                self.generators[name] = add_tool(self.package, "generators", program)
        return shlex.join([self.generators[name], *arguments]) if name in self.generators else None

    def group(self, testset: Element, name: str, members: list[tuple[Case, Fraction]]) -> Group:
        entry = next((each for each in testset.findall("groups/group") if each.get("name") == name), Element("group"))
        cases, weights = [case for case, _ in members], [points for _, points in members]
        depends = [each.get("group", "") for each in entry.iter("dependency")]
        points = sum(weights, Fraction(0)) or self.number(entry.get("points", "0"), "`points`")
        if entry.get("points-policy") == "complete-group":
            return Group(name or "rest", points, cases, depends=depends)
        return Group(name or "rest", points, cases, True, depends, weights if any(weights) else ())

    def add_deciding_program(self) -> None:
        package, entry = self.package, self.root.find("assets/checker")
        standard = re.fullmatch(r"std::(\w+)\.cpp", "" if entry is None else entry.get("name", ""))
        checker = self.program(entry)
        if self.root.find("assets/interactor") is not None:
            self.add_interactor(checker)
        elif standard and standard[1] in STANDARD:
            package.keys["checker"] = STANDARD[standard[1]]
        elif checker:
            use_program(package, "checker", checker, "testlib")
        else:
            leave_undecided(package, "checker", "the package lacks its source", self.place)

    def add_interactor(self, checker: Program | None) -> None:
        package, interactor = self.package, self.program(self.root.find("assets/interactor"))
        if interactor is None:
            leave_undecided(package, "interactor", "the package lacks its source", self.place)
        elif not (checker and interactor.mentions(rb"\btout\b")):
            use_program(package, "interactor", interactor, "testlib")
        elif all(case.answer for case in package.cases) and all(
            each.name.endswith(".cpp") for each in (interactor, checker)
        ):
            use_interactor_then_checker(package, interactor, checker)
        else:
            add_tool(package, "checkers", interactor)
            add_tool(package, "checkers", checker)
            reason = "a checker reads what it writes, which takes a full package with both programs in C++"
            leave_undecided(package, "interactor", reason, interactor.place)

    def add_solutions(self) -> None:
        for entry in self.root.findall("assets/solutions/solution"):
            tag = entry.get("tag", "")
            if tag in _FOLDERS and (program := self.program(entry)):
                name = add_solution(self.package, _FOLDERS[tag], program)
                if tag == "main" and program.runnable and not all(case.answer for case in self.package.cases):
                    self.package.keys["reference"] = name

    def add_statements(self) -> None:
        titles = {each.get("language", ""): each.get("value", "") for each in self.root.findall("names/name")}
        for name in dict.fromkeys([*titles, *(each.get("language", "") for each in self.root.iter("statement"))]):
            if not re.fullmatch(LANGUAGE, language := _CODES.get(name, name)):
                self.package.warn(f"the statement in `{excerpt(name)}` is not carried over: no code is known for it")
                continue
            self.package.titles |= {language: titles[name]} if titles.get(name) else {}
            folders = [self.tree.folder(f"{home}/{name}") for home in ("statements", "statement-sections")]
            texts = _sections(*folders)
            statement = Prose(self.place, (), folders, self.tree.file(f"statements/.pdf/{name}/problem.pdf"))
            for key, section in _SECTIONS.items():
                if texts.get(key):
                    statement.parts = [*statement.parts, ("heading", section), ("polygon", texts[key])]
            if statement.parts or statement.pdf:
                self.package.statements[language] = statement
            elif source := folders[0].file("problem.tex"):
                self.package.statements[language] = Prose(source.place, [("polygon", _olymp(text_of(source)))], folders)
            if texts.get("tutorial"):
                self.package.editorials[language] = Prose(self.place, [("polygon", texts["tutorial"])], folders)
            self.package.keys["author"] = self.package.keys.get("author") or texts.get("authorName", "")


def _sections(statement: Tree, sections: Tree) -> dict[str, str]:
    texts = {file.name.removesuffix(".tex"): text_of(file) for file in sections.own_files if file.suffix == ".tex"}
    if file := statement.file("problem-properties.json"):
        try:
            texts |= {key: text for key, text in dict(json.loads(text_of(file))).items() if isinstance(text, str)}
        except (ValueError, TypeError, RecursionError):
            raise Rejected("this is not a JSON object", file.place) from None
    return {key: text.encode(errors="replace").decode().replace("\r\n", "\n").strip() for key, text in texts.items()}


def _olymp(text: str) -> str:
    """A whole statement for olymp.sty, without its frame and its examples."""
    text = re.sub(r"\\begin\{problem\}.*|\\end\{problem\}", "", text)
    text = re.sub(r"\\Examples?\b|\\begin\{example\w*\}.*?\\end\{example\w*\}", "", text, flags=re.DOTALL)
    return re.sub(r"\\(Input|Output)File\b|\\(Interaction|Scoring|Notes?)\b", r"\\section*{\1\2}", text)
