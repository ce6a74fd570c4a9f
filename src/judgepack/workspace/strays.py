"""Files that a build would pass over, though their name or place shows that the setter meant them to count."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from judgepack.diagnostics import Diagnostic, nearest
from judgepack.workspace.contents import NOT_PROGRAMS
from judgepack.workspace.folders import LANGUAGE, entries, problem_ids, why_no_problem
from judgepack.workspace.model import Folder, Problem, Workspace
from judgepack.workspace.sources import SOURCE_ENDINGS, used_programs

_TEST = re.compile(r".+\.(?:in|ans|interaction)(?:\.gz|\.txt)?|(?:in|input)[-_.]?\d*\.txt", re.IGNORECASE)
_TEST_FOLDER = re.compile(r"(?:tests?|samples?|examples?|data|secret)[-_]?(?:data|cases)?|数据|样例", re.IGNORECASE)
_SOLUTION_FOLDER = re.compile("|".join(["references?", "sol(?:ution)?s?", "submissions?", *Folder]), re.IGNORECASE)
_DOCUMENT = re.compile(
    r"(?:statements?|editorials?|problem|题面|题解)(?:[-_. ].*)?\.(?:md|markdown|pdf|tex|txt|html|docx?)", re.IGNORECASE
)
_TESTS_HINT = "tests go in problems/ID/tests/ and samples in problems/ID/samples/, as NAME.in"
_SOLUTIONS_HINT = "solutions go in reference/ID/accepted/, wrong_answer/ and so on"
_PROGRAM_ROLES = {
    "check(?:er)?|chk|spj": "name it under `checker` in problem.yaml",
    "interactor": "name it under `interactor` in problem.yaml",
    "grader": "name it under `grader` in problem.yaml",
    "val(?:idator|idate)?": "name it under `validators` in problem.yaml",
    "gen(?:erator)?": "name it as a `generator` under `tests` in problem.yaml",
    "construct(?:or)?": "name it under `constructor` in problem.yaml",
    "sol(?:ution)?|std|main|brute|ac|wa|tle": _SOLUTIONS_HINT,
}
_CODE = re.compile(rb"#include|\bmain\(|\binput\(|^(?:import|def) ", re.MULTILINE)
_PROGRAM_FOLDERS = ("generators", "validators", "checkers")


def workspace_strays(workspace: Workspace) -> tuple[Diagnostic, ...]:
    """Those outside any problem. It reads only names, so a build can ask before it loads anything."""
    return _warnings(_around_problems(workspace.root), workspace)


def problem_strays(problem: Problem) -> tuple[Diagnostic, ...]:
    used = {path for file in used_programs(problem, ()) for path in (file, *file.parents)}
    found = [(path, hint) for path in entries(problem.folder) if (hint := _meant_in_problem(path, problem, used))]
    found += _unused_programs(problem, used)
    found += _unused_explanations(problem)
    found += _unused_solutions(problem)
    return _warnings(found, problem.workspace)


def _warnings(found: Iterable[tuple[Path, str]], workspace: Workspace) -> tuple[Diagnostic, ...]:
    return tuple(Diagnostic("warning", "this is not used", workspace.place(path), hint) for path, hint in found)


def _resembles(name: str, wanted: str) -> bool:
    return name != wanted and bool(difflib.get_close_matches(name.lower(), [wanted], cutoff=0.82))


def _around_problems(root: Path) -> Iterator[tuple[Path, str]]:
    ids = problem_ids(root)
    for path in entries(root):
        if path.is_file() and _resembles(path.name, "contest.yaml") and path.suffix not in (".md", ".pdf"):
            yield path, "the contest's file is named contest.yaml"
        elif path.name == "problem.yaml" or (path.is_file() and path.name.startswith("statement.")):
            yield path, "move it into problems/ID/"
        elif _TEST_FOLDER.fullmatch(path.name) and _holds_tests(path, depth=2):
            yield path, _TESTS_HINT
        elif path.is_dir() and path.name != "reference" and _SOLUTION_FOLDER.fullmatch(path.name):
            yield path, _SOLUTIONS_HINT
        elif path.name != "problems" and (path / "problem.yaml").exists() and (path / "samples").is_dir():
            # Other tools' packages, which lie here to be imported, have no samples/.
            yield path, "move it into problems/"
        elif meant := [name for name in ("templates", "messages") if _resembles(path.name, name)]:
            yield path, f"the folder is named {meant[0]}/"
    for path in entries(root / "problems"):
        if path.is_dir() and path.name not in ids:
            yield path, why_no_problem(path)
        elif path.suffix in (".yaml", ".yml"):
            yield path, "contest.yaml goes beside problems/, and problem.yaml in problems/ID/"
    for path in entries(root / "reference"):
        if path.is_dir() and not (root / "problems" / path.name).is_dir() and _holds_solutions(path):
            yield path, f"solutions go in reference/ID/ under their problem's id; {nearest(path.name, ids)}"
    for path in entries(root / "messages"):
        if path.suffix != ".md" and not re.fullmatch(rf"{LANGUAGE}\.yaml", path.name):
            yield path, "name it LANG.yaml, such as de.yaml"


def _holds_solutions(folder: Path) -> bool:
    """A folder of shared headers or modules is no stray."""
    return folder.name in list(Folder) or any(path.name in list(Folder) for path in entries(folder))


def _holds_tests(folder: Path, depth: int = 4) -> bool:
    inside = entries(folder) if depth else []
    return any(_TEST.fullmatch(path.name) or _holds_tests(path, depth - 1) for path in inside)


def _meant_in_problem(path: Path, problem: Problem, used: set[Path]) -> str:
    """A hint for an entry of the problem's folder, or nothing if it is in order."""
    name = path.name
    if path in used or (
        name in ("samples", "tests", "found", "frozen", "attachments", *_PROGRAM_FOLDERS) and path.is_dir()
    ):
        return ""
    if path.is_dir():
        if name.lower() in ("attachments", "attachment", "additional_file", "down") and entries(path):
            return "files for contestants go in problems/ID/attachments/"
        if _SOLUTION_FOLDER.fullmatch(name):
            return _SOLUTIONS_HINT
        if _holds_tests(path) or (_TEST_FOLDER.fullmatch(name) and entries(path)):
            return _TESTS_HINT
        has_documents = any(_DOCUMENT.fullmatch(inner.name) for inner in entries(path))
        return "statements go beside problem.yaml" if has_documents and not problem.statements else ""
    if _TEST.fullmatch(name):
        return _TESTS_HINT
    if _resembles(name, "problem.yaml") and path.suffix not in (".md", ".pdf"):
        return "only problem.yaml is read"
    if name in ("contest.yaml", "contest.yml"):
        return "contest.yaml goes beside problems/"
    is_document = re.fullmatch(rf"(?:statement|editorial)\.{LANGUAGE}\.(?:md|pdf)", name)
    if not is_document and (_DOCUMENT.fullmatch(name) or _resembles(name, "statement.en.md")):
        # Beside a PDF lies the source that it was made from.
        is_source = path.with_suffix(".pdf") in (*problem.statements.values(), *problem.editorials.values())
        return "" if is_source else "name it statement.LANG.md or editorial.LANG.md, such as statement.en.md"
    return ""


def _unused_programs(problem: Problem, used: set[Path]) -> Iterator[tuple[Path, str]]:
    for folder in (problem.folder, *(problem.folder / name for name in _PROGRAM_FOLDERS)):
        for path in entries(folder):
            if path not in used and path.suffix in SOURCE_ENDINGS:
                roles = (hint for role, hint in _PROGRAM_ROLES.items() if re.fullmatch(role, path.stem.lower()))
                yield from ((path, hint) for hint in roles)


def _unused_explanations(problem: Problem) -> Iterator[tuple[Path, str]]:
    languages = [language for language, path in problem.statements.items() if path.suffix == ".md"]
    wanted = {f"{sample.name}.{language}.md" for sample in problem.samples for language in languages}
    for path in entries(problem.folder / "samples"):
        if path.suffix == ".md" and path.name not in wanted and path.name.lower() != "readme.md":
            yield path, "the explanation of NAME.in in statement.LANG.md is named NAME.LANG.md"


def _unused_solutions(problem: Problem) -> Iterator[tuple[Path, str]]:
    home, judged = problem.workspace.root / "reference" / problem.id, {each.path for each in problem.solutions}
    beside_folders = [path for path in entries(home) if path.is_file()]
    inside_folders = [path for folder in Folder for path in entries(home / folder) if path not in judged]
    for path in beside_folders + inside_folders:
        if _holds_tests(path):
            yield path, _TESTS_HINT
        elif path.is_file() and _may_be_solution(path):
            yield path, "a solution's name ends as in a.cpp; `languages` in contest.yaml adds other endings"


def _may_be_solution(path: Path) -> bool:
    if path.suffix not in ("", ".txt"):
        return path.suffix not in NOT_PROGRAMS
    with path.open("rb") as file:
        start = file.read(4096)
    return not SOURCE_ENDINGS.isdisjoint(path.suffixes) or (b"\0" not in start and _CODE.search(start) is not None)
