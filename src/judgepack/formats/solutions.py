"""The setter's solutions, for the judges that take them."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from judgepack.formats import stdio
from judgepack.formats.draft import Draft
from judgepack.formats.names import free_name, is_python, usual_name
from judgepack.programming_languages import language_name
from judgepack.workspace.model import Folder, Solution
from judgepack.workspace.sources import program_bytes

ENTRY_POINTS = ("main.py", "__main__.py")
_STARTER = """\
import os

__file__ = os.path.join(os.path.dirname(__file__), {!a})
with open(__file__, "rb") as source:
    program = compile(source.read(), __file__, "exec")
exec(program)
"""


def sources_of(draft: Draft, solution: Solution) -> dict[str, bytes]:
    files = {usual_name(name): text for name, text in program_bytes(solution.path, draft.problem.workspace).items()}
    return stdio.redirected(files, draft.replaced_files) if draft.replaced_files else files


def solutions_of(draft: Draft) -> list[Solution]:
    """Those that work with the archive's input and output."""
    if not draft.replaced_files:
        return list(draft.problem.solutions)
    working = [
        judged.solution
        for judged in draft.finished.judged
        if judged.solution and stdio.still_passes(draft, judged, sources_of(draft, judged.solution))
    ]
    for solution in draft.problem.solutions:
        lost = f"{solution.name} (it passes no test on the standard streams)"
        if solution not in working and lost not in draft.omitted:
            draft.omitted.append(lost)
    return [solution for solution in draft.problem.solutions if solution in working]


def single_files(draft: Draft, languages: Collection[str], whose: str) -> list[Solution]:
    """For a judge that takes a solution only as one file. The others are omitted: `whose` says which languages do."""
    fitting = []
    for solution in solutions_of(draft):
        if language_name(solution.path.name) in languages and len(sources_of(draft, solution)) == 1:
            fitting.append(solution)
        else:
            draft.omitted.append(f"{solution.name} (not one file in a language {whose})")
    return fitting


def add_programs(draft: Draft, folder: str, solutions: Sequence[Solution]) -> list[str]:
    return [add_program(draft, folder, solution, sources_of(draft, solution)) for solution in solutions]


def add_program(draft: Draft, folder: str, solution: Solution, files: Mapping[str, bytes]) -> str:
    """As a file or, where it cannot be one, as a folder. Returns the path."""
    name = usual_name(solution.path.name)
    taken = {path.removeprefix(f"{folder}/").split("/")[0] for path in draft.files if path.startswith(f"{folder}/")}
    free = free_name(name, taken)
    # A Java file must keep its name.
    if list(files) == [name] and (free == name or language_name(name) != "java"):
        draft.add(f"{folder}/{free}", files[name])
        return f"{folder}/{free}"
    free = free_name(name.replace(".", "_"), taken)
    add_folder(draft, f"{folder}/{free}", files)
    return f"{folder}/{free}"


def starter(main: str) -> str:
    """Python that runs the file of that name beside it."""
    return _STARTER.format(main)


def add_folder(draft: Draft, folder: str, files: Mapping[str, bytes]) -> None:
    """A program of an ICPC package. Its readers differ on which Python file to start, so both names lead to ours."""
    draft.add_all(folder, files)
    draft.executables |= {f"{folder}/{name}" for name in ("build", "run") if name in files}
    scripts = [name for name in files if is_python(name)]
    if len(scripts) > 1:
        main = next(name for name in (*ENTRY_POINTS, *scripts) if name in files)
        draft.add_all(folder, {name: starter(main) for name in ENTRY_POINTS if name not in files})


def accepted(draft: Draft) -> list[Solution]:
    """The reference first."""
    right = [solution for solution in solutions_of(draft) if solution.folder is Folder.ACCEPTED]
    return sorted(right, key=lambda solution: solution != draft.finished.reference)
