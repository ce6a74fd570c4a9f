"""One problem of a QDUOJ archive: problem.json and testcase/."""

from __future__ import annotations

from fractions import Fraction
from itertools import count, takewhile
from typing import Literal

from pydantic import Field

from judgepack.diagnostics import Rejected
from judgepack.formats.readers.checkers import use_program
from judgepack.formats.readers.deciding import compare_by_lines
from judgepack.formats.readers.listed import as_the_judge_rewrites, json_in, refusal, set_groups
from judgepack.formats.readers.marks import holds
from judgepack.formats.readers.package import Case, Group, Package, Prose
from judgepack.formats.readers.programs import PackagedProgram, add_solution, read_program
from judgepack.formats.readers.prose import language_of
from judgepack.formats.readers.samples import add_samples, typed
from judgepack.formats.readers.settings import Amount, Settings, undecide_unknown
from judgepack.formats.readers.tree import File, Tree
from judgepack.workspace.model import Folder

_ENDINGS = {
    "C": "c",
    "C++": "cpp",
    "Java": "java",
    "Python2": "py2",
    "Python3": "py",
    "Golang": "go",
    "JavaScript": "js",
}
_HARMLESS = {"tags", "difficulty", "input_name", "output_name", "template"}


class _QduojText(Settings):
    format: str = "html"
    value: str = ""


class _QduojSample(Settings):
    input: str
    output: str


class _Score(Settings):
    score: Amount


class _Code(Settings):
    code: str
    language: str


class _Template(Settings):
    prepend: str = ""
    append: str = ""


class _QduojProblem(Settings):
    display_id: str = ""
    title: str
    description: _QduojText
    input_description: _QduojText
    output_description: _QduojText
    hint: _QduojText
    time_limit: Amount
    memory_limit: Amount
    samples: list[_QduojSample] = Field([])
    rule_type: Literal["ACM", "OI"]
    test_case_score: list[_Score] | None = None
    spj: _Code | None = None
    template: dict[str, _Template] = Field({})
    source: str | None = None
    answers: list[_Code] = Field([])


def is_qduoj(tree: Tree) -> bool:
    return holds(tree.file("problem.json"), rb'"(?:rule_type|test_case_score)"')


def read_qduoj(tree: Tree) -> Package:
    file = tree.files["problem.json"]
    problem = _QduojProblem.of(json_in(file), file)
    package = Package("qduoj", problem.title if problem.title.isascii() else problem.display_id, file.place)
    if any((each.prepend + each.append).strip() for each in problem.template.values()):
        raise refusal(package, "whose solutions are put inside a template")
    undecide_unknown(package, problem, file, _HARMLESS)
    package.titles, package.keys["source"] = {"": problem.title}, problem.source
    package.seconds, package.mebibytes = problem.time_limit / 1000, problem.memory_limit
    for answer in problem.answers:
        add_solution(package, Folder.ACCEPTED, _program("solution", answer, file))
    _add_tests(package, tree.folder("testcase"), problem)
    if problem.spj:
        use_program(package, "checker", _program("spj", problem.spj, file), "qduoj")
    else:
        compare_by_lines(package, "text_end_space")
    add_samples(package, [typed(sample.input, sample.output) for sample in problem.samples])
    _add_statement(package, problem)
    return package


def _program(stem: str, source: _Code, file: File) -> PackagedProgram:
    name = f"{file.path}/{stem}.{_ENDINGS.get(source.language, 'txt')}"
    return read_program(File.holding(name, source.code.encode(errors="replace")))


def _add_tests(package: Package, data: Tree, problem: _QduojProblem) -> None:
    # A checker never sees an answer, so the archive need not have any.
    unanswered = None if package.solutions else File.holding("empty", b"")
    names = takewhile(lambda name: f"{name}.in" in data.files, map(str, count(1)))
    cases = [Case(name, data.files[f"{name}.in"], data.file(f"{name}.out")) for name in names]
    for case in cases:
        if not (case.answer or problem.spj):
            raise Rejected(f"the test file `{case.name}.out` is missing", package.place)
        case.answer = case.answer or unanswered
    if sum(file.suffix == ".in" for file in data.own_files) > len(cases):
        package.undecide(f"QDUOJ stops at the missing {len(cases) + 1}.in, so the later tests are left out; add them")
    as_the_judge_rewrites(package, cases, lambda text: text.replace(b"\r\n", b"\n"))
    package.cases = cases
    if problem.rule_type == "OI":
        scores = [each.score for each in problem.test_case_score or ()]
        if len(scores) != len(cases):
            package.undecide(f"it has {len(scores)} scores for {len(cases)} tests; set the points in `subtasks`")
        scores += [Fraction(0)] * len(cases)
        set_groups(package, [Group(case.name, scores[at], [case], summed=True) for at, case in enumerate(cases)])


def _add_statement(package: Package, problem: _QduojProblem) -> None:
    sections = {
        "story": problem.description,
        "input": problem.input_description,
        "output": problem.output_description,
        "notes": problem.hint,
    }
    prose = Prose(package.place)
    for key, text in sections.items():
        if text.value.strip():
            prose.parts += [("heading", key), ("markdown" if text.format == "markdown" else "html", text.value)]
    if prose.parts:
        package.statements[language_of(problem.description.value)] = prose
