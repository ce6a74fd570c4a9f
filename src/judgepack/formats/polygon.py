"""A full Polygon package, as p2d, VNOJ and CMS read it."""

from __future__ import annotations

import json
from fractions import Fraction
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from judgepack.diagnostics import Rejected
from judgepack.finished import Section, Statement
from judgepack.formats import prose
from judgepack.formats.attachments import add_attachments
from judgepack.formats.checkers import ported
from judgepack.formats.draft import Draft, number
from judgepack.formats.languages import LANGUAGE_NAMES
from judgepack.formats.names import distinct_names, usual_name
from judgepack.formats.samples import halves
from judgepack.formats.scoring import TestGroup, groups_of, nested, require_whole_dependencies, unscored
from judgepack.formats.solutions import accepted, single_files, solutions_of, sources_of
from judgepack.programming_languages import language_name
from judgepack.statements.tex import tex_images, tex_text
from judgepack.workspace.model import Folder

_TYPES = {
    "cpp": "cpp.g++17",
    "c": "c.gcc",
    "python": "python.3",
    "pypy": "python.3",
    "java": "java11",
    "kotlin": "kotlin",
    "rust": "rust",
    "go": "go",
}
_TAGS = {
    Folder.ACCEPTED: "accepted",
    Folder.WRONG_ANSWER: "wrong-answer",
    Folder.TIME_LIMIT_EXCEEDED: "time-limit-exceeded",
    Folder.BRUTE_FORCE: "time-limit-exceeded-or-accepted",
}
SECTIONS: dict[str, list[Section]] = {
    "legend": ["story"],
    "input": ["input", "constraints"],
    "output": ["output"],
    "interaction": ["interaction"],
    "scoring": ["subtasks"],
    "notes": ["notes"],
}


def describe(draft: Draft) -> None:
    root = Element("problem", {"revision": "1", "short-name": draft.name})
    _add_statements(draft, root)
    _add_tests(draft, SubElement(SubElement(root, "judging", _judging(draft)), "testset", name="tests"))
    files = SubElement(root, "files")
    resources = SubElement(files, "resources")
    if paths := add_attachments(draft, "files/attachments"):
        SubElement(files, "attachments").extend(Element("file", path=path) for path in paths)
        draft.steps.append("Pass --with-attachments to p2d. For VNOJ and CMS, attach files/attachments/ by hand.")
    assets = SubElement(root, "assets")
    _add_checker(draft, resources, assets)
    _add_solutions(draft, SubElement(assets, "solutions"))
    indent(root)
    draft.add("problem.xml", tostring(root, encoding="utf-8", xml_declaration=True) + b"\n")
    draft.omit_validators()
    draft.steps.insert(0, "Give the archive to a reader of Polygon packages: p2d, VNOJ or CMS. Polygon has no import.")
    if draft.scored:
        draft.remark("note", "of the readers of this format, only VNOJ keeps subtasks and points")
    if draft.role == "interactor":
        draft.remark("note", "CMS ignores the interactor in a Polygon package", "export the format cms for it")


def _judging(draft: Draft) -> dict[str, str]:
    problem = draft.problem
    attributes = {"input-file": problem.input_file or "", "output-file": problem.output_file or ""}
    if draft.partial:
        if draft.role == "interactor":
            raise Rejected("the interactor gives partial credit, and only a checker can give a percentage of a test")
        require_whole_dependencies(groups_of(draft), draft)
        # Otherwise the checker would have to know each test's points.
        attributes["treat-points-from-checker-as-percent"] = "true"
    return attributes


def _add_tests(draft: Draft, testset: Element) -> None:
    """A test is in one group, so shared ones are repeated."""
    groups = [TestGroup("samples", Fraction(0), unscored(draft)), *nested(groups_of(draft), draft)]
    count = sum(len(group.tests) for group in groups)
    for tag, value in (
        ("time-limit", draft.milliseconds),
        ("memory-limit", draft.problem.memory_limit),
        ("test-count", count),
        ("input-path-pattern", "tests/%02d"),
        ("answer-path-pattern", "tests/%02d.a"),
    ):
        SubElement(testset, tag).text = str(value)
    listing = SubElement(testset, "tests")
    for index, group in enumerate(groups):
        for place, test in enumerate(group.tests):
            entry = SubElement(listing, "test", method="manual", description=test.name)
            draft.add_test(test, f"tests/{len(listing):02}", f"tests/{len(listing):02}.a")
            if test.sample:
                entry.set("sample", "true")
            if draft.scored:
                share = group.points / len(group.tests) if group.summed else 0 if place else group.points
                entry.attrib |= {"group": str(index), "points": str(number(share))}
    if draft.scored:
        _add_groups(groups, SubElement(testset, "groups"))
    if count >= 100:
        draft.remark("note", "p2d numbers tests with two digits, so DOMjudge would run these out of order")


def _add_groups(groups: list[TestGroup], listing: Element) -> None:
    ids = {group.name: str(index) for index, group in enumerate(groups)}
    for index, group in enumerate(groups):
        if group.tests:
            policy = {"points-policy": "each-test" if group.summed else "complete-group", "feedback-policy": "icpc"}
            entry = SubElement(listing, "group", {"name": str(index), "points": str(number(group.points)), **policy})
            if group.needs:
                SubElement(entry, "dependencies").extend(Element("dependency", group=ids[name]) for name in group.needs)


def _add_checker(draft: Draft, resources: Element, assets: Element) -> None:
    """There is no default comparison, and CMS finds a checker only under this name."""
    program = ported(draft, "polygon")
    for name, content in program.files.items():
        if name != program.main:
            draft.add(f"files/{name}", content)
            SubElement(resources, "file", path=f"files/{name}", type="h.g++")
    checker = program.files[program.main]
    if draft.role == "interactor":
        draft.add("files/interactor.cpp", checker)
        SubElement(SubElement(assets, "interactor"), "source", path="files/interactor.cpp", type=_TYPES["cpp"])
        checker = b'// The interactor alone decides.\n#include <cstdio>\nint main() { std::fputs("ok\\n", stderr); }\n'
    draft.add("files/check.cpp", checker)
    draft.add("check.cpp", checker)
    entry = SubElement(assets, "checker", type="testlib")
    SubElement(entry, "source", path="files/check.cpp", type=_TYPES["cpp"])
    SubElement(entry, "copy", path="check.cpp")


def _add_solutions(draft: Draft, listing: Element) -> None:
    fitting = single_files(draft, _TYPES, "of Polygon's")
    main = next((one for one in accepted(draft) if one in fitting), None)
    for solution, name in zip(fitting, distinct_names(usual_name(one.path.name) for one in fitting), strict=True):
        draft.add(f"solutions/{name}", *sources_of(draft, solution).values())
        tag = "main" if solution is main else _TAGS.get(solution.folder, "rejected")
        entry = SubElement(listing, "solution", {"tag": tag})
        SubElement(entry, "source", path=f"solutions/{name}", type=_TYPES[language_name(name)])
    if any(one.score is not None or one.subtasks for one in solutions_of(draft)):
        draft.omitted.append("the solutions' expected scores")


def _add_statements(draft: Draft, root: Element) -> None:
    names, listing = SubElement(root, "names"), SubElement(root, "statements")
    written: set[str] = set()
    for statement in prose.statements_of(draft):
        language = LANGUAGE_NAMES.get(statement.language.split("-")[0], statement.language)
        if language in written:
            draft.omitted.append(f"the statement in {statement.language}")
            continue
        written.add(language)
        SubElement(names, "name", language=language, value=statement.title)
        if statement.sections:
            path = _add_tex(draft, statement, language)
            SubElement(listing, "statement", charset="UTF-8", language=language, path=path, type="application/x-tex")
        if statement.pdf:
            path = f"statements/.pdf/{language}/problem.pdf"
            draft.add(path, statement.pdf)
            SubElement(listing, "statement", language=language, path=path, type="application/pdf")


def _add_tex(draft: Draft, statement: Statement, language: str) -> str:
    """The statement's sources in the three shapes that packages have. Returns the path of the main one."""
    problem, folder = draft.problem, f"statements/{language}"
    texts = {key: prose.as_tex(draft, prose.body(statement, parts, parts[0])) for key, parts in SECTIONS.items()}
    title = tex_text(statement.title)
    images = tex_images(statement.images)
    draft.add_all(folder, images)
    draft.add_all(f"statement-sections/{language}", images)
    sections = {f"{key}.tex": text for key, text in ({"name": title} | texts).items() if text}
    draft.add_all(f"statement-sections/{language}", sections)
    samples = [halves(test) for test in draft.shown_samples]
    for index, (given, expected) in enumerate(samples, 1):
        draft.add_all(folder, {f"example.{index:02}": given, f"example.{index:02}.a": expected})
    streams = {"inputFile": problem.input_file or "stdin", "outputFile": problem.output_file or "stdout"}
    properties = {
        "name": statement.title,
        "language": language,
        "timeLimit": draft.milliseconds,
        "memoryLimit": problem.memory_limit,
        "authorName": problem.author,
        **streams,
        **{key: text or (None if key in ("interaction", "scoring") else "") for key, text in texts.items()},
        "tutorial": None,
        "sampleTests": [
            {"input": given.decode(errors="replace"), "output": expected.decode(errors="replace")}
            for given, expected in samples
        ],
    }
    draft.add(f"{folder}/problem-properties.json", json.dumps(properties, ensure_ascii=False, indent=2) + "\n")
    draft.add(f"{folder}/problem.tex", _olymp(draft, title, texts, len(samples)))
    return f"{folder}/problem.tex"


def _olymp(draft: Draft, title: str, texts: dict[str, str], samples: int) -> str:
    """The statement for olymp.sty."""
    problem = draft.problem
    streams = (problem.input_file or "standard input", problem.output_file or "standard output")
    head = (title, *map(tex_text, streams), f"{problem.time_limit:g} seconds", f"{draft.mebibytes} megabytes")
    examples = "".join(
        f"\\exmpfile{{example.{index:02}}}{{example.{index:02}.a}}%\n" for index in range(1, samples + 1)
    )
    parts = {
        "": texts["legend"],
        "\\InputFile\n": texts["input"],
        "\\OutputFile\n": texts["output"],
        "\\Interaction\n": texts["interaction"],
        "\\Scoring\n": texts["scoring"],
        "\\Examples\n": examples and f"\\begin{{example}}\n{examples}\\end{{example}}\n",
        "\\Note\n": texts["notes"],
    }
    inside = "\n".join(command + text for command, text in parts.items() if text)
    return "\\begin{problem}" + "".join(f"{{{field}}}" for field in head) + f"\n\n{inside}\n\\end{{problem}}\n"
