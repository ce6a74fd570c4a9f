"""contest.yaml becomes a `Workspace`, and problem.yaml with the folders around it a `Problem`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase

from judgepack.diagnostics import Diagnostic, Place, SpecError, nearest
from judgepack.language.model import Spec
from judgepack.language.parse import extend, parse_spec
from judgepack.workspace.attachments import attachments_in
from judgepack.workspace.contents import documents, solutions_in, stored_tests
from judgepack.workspace.document import YamlFile
from judgepack.workspace.draws import CORNERS, read_arguments, read_constructor, split_where
from judgepack.workspace.folders import entries, existing_id, find_root, problem_ids
from judgepack.workspace.graders import Grader, read_grader
from judgepack.workspace.kind_keys import OUTPUT_ONLY_LIMITS, kind_of, one_summed_subtask
from judgepack.workspace.model import (
    CheckerTest,
    Constructor,
    Drawn,
    Folder,
    Generated,
    Inline,
    Planned,
    Problem,
    Recipe,
    Solution,
    Subtask,
    Tool,
    Workspace,
)
from judgepack.workspace.points import TableReader
from judgepack.workspace.schema import ContestKeys, ProblemKeys, RecipeKeys, SubtaskKeys
from judgepack.workspace.strays import problem_strays
from judgepack.workspace.tools import Toolbox


def find_workspace(start: Path) -> Workspace:
    bare = Workspace(find_root(start))
    if not (bare.root / "contest.yaml").exists():
        return bare
    document = YamlFile(bare.root / "contest.yaml", bare)
    keys = ContestKeys.read(document)
    return Workspace(
        bare.root,
        titles=_on_one_line(keys.title),
        date=keys.date,
        style=keys.style,
        letters=_letters(bare.root, keys, document) if keys.title or keys.problems else {},
        languages={name: language.model_dump(exclude_none=True) for name, language in keys.languages.items()},
        cache_limit=keys.cache_limit,
        defaults={name: getattr(keys.defaults, name) for name in sorted(keys.defaults.model_fields_set)},
    )


def _on_one_line(titles: Mapping[str, str]) -> dict[str, str]:
    return {language: " ".join(title.split()) for language, title in titles.items()}


def _letters(root: Path, keys: ContestKeys, document: YamlFile) -> dict[str, str]:
    listed = problem_ids(root) if keys.problems is None else keys.problems
    letters: dict[str, str] = {}
    for key, typed in listed.items() if isinstance(listed, dict) else enumerate(listed):
        place = document.place("problems", key)
        name = existing_id(root, typed, place)
        if name in letters:
            raise SpecError(f"`{name}` is listed twice", place)
        if isinstance(key, str) and not re.fullmatch(r"[A-Za-z0-9]{1,8}", key):
            raise SpecError("a problem's letter is up to 8 letters or digits", document.key_place("problems", key))
        letters[name] = key if isinstance(key, str) else ascii_uppercase[key] if len(listed) <= 26 else str(key + 1)
    return letters


def load_problem(workspace: Workspace, name: str) -> Problem:
    problem = _ProblemReader(workspace, existing_id(workspace.root, name)).problem()
    return replace(problem, warnings=problem_strays(problem))


class _ProblemReader:
    def __init__(self, workspace: Workspace, name: str) -> None:
        self.workspace = workspace
        self.id = name
        self.home = workspace.root / "problems" / name
        self.toolbox = Toolbox(workspace, self.home)
        if not (self.home / "problem.yaml").exists():
            near = [path.name for path in entries(self.home) if path.name.lower().startswith("problem.")]
            hint = f"rename {near[0]}" if near else ""
            raise SpecError("there is no problem.yaml here", workspace.place(self.home), hint)
        self.document = YamlFile(self.home / "problem.yaml", workspace)
        own = ProblemKeys.read(self.document)
        defaults = {**workspace.defaults, **(OUTPUT_ONLY_LIMITS if own.output_only else {})}
        inherited = {key: value for key, value in defaults.items() if key not in own.model_fields_set}
        self.keys = own.model_copy(update=inherited)
        self.spec: Spec | None = None
        if self.keys.input is not None:
            self.spec = parse_spec(self.document.lines("input"), self.document.lines("constraints"))
        elif self.keys.constraints:
            raise self.needs_input("constraints")
        self.constructor: Constructor | None = None
        if self.keys.constructor:
            if self.spec is None:
                raise self.needs_input("constructor")
            self.constructor = read_constructor(self.keys.constructor, self.document, self.toolbox, self.spec)

    def problem(self) -> Problem:
        keys, place, workspace = self.keys, self.document.place, self.workspace
        if keys.time_limit is None or keys.memory_limit is None:
            key, example = ("time_limit", "2s") if keys.time_limit is None else ("memory_limit", "256MB")
            raise SpecError(f"`{key}` is missing", Place(self.document.name), f"such as `{key}: {example}`")
        if not any(title.strip() for title in keys.title.values()):
            raise SpecError("the title is empty", place("title"))
        table = TableReader(self.document, keys, self.spec, self.toolbox, self.validators).table()
        subtasks = tuple(row.subtask for row in table.rows) or self.subtasks()
        if keys.output_only and not subtasks:
            subtasks = (one_summed_subtask(self.spec),)
        solutions = self.solutions(subtasks)
        attachments = attachments_in(self.home / "attachments", workspace)
        return Problem(
            id=self.id,
            workspace=workspace,
            titles=_on_one_line(keys.title),
            time_limit=keys.time_limit,
            memory_limit=keys.memory_limit,
            output_limit=keys.output_limit,
            spec=self.spec,
            formats=tuple(dict.fromkeys(keys.formats)),
            kind=kind_of(keys, self.document, self.toolbox),
            grader=self.grader(attachments, solutions) if keys.grader else None,
            open_ended=keys.open_ended,
            attachments=attachments,
            testing_tool=keys.testing_tool,
            checker_tests=tuple(
                CheckerTest(test.test, test.output, test.expect == "accepted", place("checker_tests", index))
                for index, test in enumerate(keys.checker_tests)
            ),
            validators=self.validators(keys.validators, "validators"),
            constructor=self.constructor,
            subtasks=subtasks,
            rows=table.rows,
            properties=table.properties,
            big_samples=table.big_samples,
            recipes=table.recipes if table.rows else self.recipes(),
            samples=stored_tests(self.home / "samples", workspace),
            own_tests=stored_tests(self.home / "tests", workspace),
            found=stored_tests(self.home / "found", workspace),
            solutions=solutions,
            reference=self.reference(solutions),
            statements=documents(self.home, "statement", workspace),
            editorials=documents(self.home, "editorial", workspace),
            unchanged_by=self.unchanged_by(),
            input_file=self.file_name("input_file", keys.input_file),
            output_file=self.file_name("output_file", keys.output_file),
            constant_answer=keys.constant_answer,
            imported=keys.imported,
            undecided=self.undecided(),
            author=keys.author,
            source=keys.source,
            license=keys.license,
        )

    def grader(self, attachments: Mapping[str, Path], solutions: Sequence[Solution]) -> Grader:
        place = self.document.key_place("grader")
        listed = [self.toolbox.file(name, "checkers", place) for name in self.keys.grader]
        return read_grader(listed, list(attachments.values()), [each.path for each in solutions], self.workspace, place)

    def undecided(self) -> tuple[Diagnostic, ...]:
        place = Place(self.document.name)
        hint = "settle it, then delete its entry under `undecided`"
        return tuple(Diagnostic("error", f"undecided: {text}", place, hint) for text in self.keys.undecided)

    def unchanged_by(self) -> tuple[str, ...]:
        changes = ("rows", "labels", "ends", "cases", "mirror")
        for change in self.keys.unchanged_by:
            if self.spec is None:
                raise self.needs_input("unchanged_by")
            if change not in changes and not re.fullmatch(r"rows\(\w+\)", change):
                place = self.document.key_place("unchanged_by")
                raise SpecError(f"`{change}` is not a change that can be tried", place, nearest(change, changes))
        return tuple(dict.fromkeys(self.keys.unchanged_by))

    def needs_input(self, *key: str | int) -> SpecError:
        return SpecError("this needs `input` to describe the file", self.document.key_place(*key))

    def narrowed(self, *key: str | int) -> Spec:
        """The spec with the constraints at `key` added."""
        if self.spec is None:
            raise self.needs_input(*key)
        lines = self.document.lines(*key)
        return extend(self.spec, lines) if lines else self.spec

    def validators(self, commands: Sequence[str], *key: str | int) -> tuple[Tool, ...]:
        place = self.document.key_place(*key)
        tools = tuple(self.toolbox.tool(command, "validators", place) for command in commands)
        if self.spec is None and any(tool.protocol == "python" for tool in tools):
            raise self.needs_input(*key)
        return tools

    def file_name(self, key: str, name: str | None) -> str | None:
        if name is not None and not re.fullmatch(r"\w[\w.-]{0,63}", name, re.ASCII):
            raise SpecError("a plain file name is expected here, such as sum.in", self.document.place(key))
        if name is not None and self.keys.input_file == self.keys.output_file:
            raise SpecError("the input and output files need different names", self.document.place(key))
        return name

    def subtasks(self) -> tuple[Subtask, ...]:
        made: dict[str, Subtask] = {}
        for index, keys in enumerate(self.keys.subtasks):
            place = self.document.place("subtasks", index, "name")
            if keys.name in made:
                raise SpecError(f"two subtasks are named `{keys.name}`", place)
            if not re.fullmatch(r"\w[\w .+-]{0,39}", keys.name):
                raise SpecError("a subtask's name is up to 40 letters, digits, spaces and - _ . +", place)
            for name in keys.depends:
                if name not in made:
                    place = self.document.key_place("subtasks", index, "depends")
                    raise SpecError(f"no earlier subtask is named `{name}`", place, nearest(name, made))
            made[keys.name] = self.subtask(index, keys)
        return tuple(made.values())

    def subtask(self, index: int, keys: SubtaskKeys) -> Subtask:
        return Subtask(
            keys.name,
            keys.points,
            self.narrowed("subtasks", index, "constraints") if keys.constraints else self.spec,
            self.validators(keys.validators, "subtasks", index, "validators"),
            tuple(dict.fromkeys(keys.depends)),
            "sum" if self.keys.output_only and "scoring" not in keys.model_fields_set else keys.scoring,
            None if keys.tests is None else tuple(keys.tests),
            keys.description,
            keys.constant_answer,
        )

    def recipes(self) -> tuple[Recipe, ...]:
        if self.keys.tests is None:
            return (Planned(Place(self.document.name)),) if self.spec else ()
        return tuple(self.recipe(index, keys) for index, keys in enumerate(self.keys.tests))

    def recipe(self, index: int, keys: RecipeKeys | None) -> Recipe:
        place = self.document.place("tests", index)
        if keys is None:
            if self.spec is None:
                raise self.needs_input("tests", index)
            return Planned(place)
        if (keys.generator is not None) + (keys.input is not None) + bool(keys.where or keys.shape) > 1:
            raise SpecError("a test comes from one of `generator`, `input`, or `where` and `shape`", place)
        if keys.arguments and keys.generator is None:
            raise SpecError("`arguments` goes with `generator`", self.document.key_place("tests", index, "arguments"))
        if keys.input is not None:
            self.document.lines("tests", index, "input")  # Refuses folded text.
            return Inline(keys.input, keys.name, place)
        if keys.generator is not None:
            path, arguments = self.toolbox.command(keys.generator, "generators", place)
            written = " ".join(keys.generator.split())
            if not keys.arguments:
                return Generated(path, arguments, keys.count, keys.name, written, place)
            declared = read_arguments(arguments, self.document.lines("tests", index, "arguments"), place)
            count = keys.count if "count" in keys.model_fields_set else CORNERS
            return Generated(path, arguments, count, keys.name, written, place, declared)
        where = [line.strip() for text in keys.where for line in text.splitlines() if line.strip()]
        written = ", ".join([*where, *keys.shape])
        if self.spec and self.constructor and self.constructor.draw is not self.spec:
            spec, draw = split_where(self.spec, self.constructor.draw, self.document.lines("tests", index, "where"))
            return Drawn(spec, tuple(keys.shape), keys.count, keys.name, written, place, draw)
        return Drawn(self.narrowed("tests", index, "where"), tuple(keys.shape), keys.count, keys.name, written, place)

    def solutions(self, subtasks: Sequence[Subtask]) -> tuple[Solution, ...]:
        home = self.workspace.root / "reference" / self.id
        listed = solutions_in(home, self.workspace, self.keys.imported, self.keys.output_only)
        found = {each.name: each for each in listed}
        names = [subtask.name for subtask in subtasks]
        for written, keys in self.keys.solutions.items():
            solution = _named(written, list(found.values()), self.document.key_place("solutions", written))
            for name in keys.subtasks:
                if name not in names:
                    place = self.document.key_place("solutions", written, "subtasks", name)
                    raise SpecError(f"there is no subtask `{name}`", place, nearest(name, names))
            found[solution.name] = replace(solution, score=keys.score, subtasks=keys.subtasks)
        return tuple(found.values())

    def reference(self, solutions: Sequence[Solution]) -> Solution | None:
        if self.keys.reference is None:
            return None
        accepted = [solution for solution in solutions if solution.folder is Folder.ACCEPTED]
        return _named(self.keys.reference, accepted, self.document.place("reference"))


def _named(written: str, solutions: Sequence[Solution], place: Place) -> Solution:
    """The solution with this name, which may leave out the folder."""
    matches = [solution for solution in solutions if written in (solution.name, solution.path.name)]
    if not matches:
        hint = nearest(written, (solution.name for solution in solutions))
        raise SpecError(f"`{written}` is not one of the solutions that can be named here", place, hint)
    if len(matches) > 1:
        raise SpecError(f"`{written}` could be " + " or ".join(solution.name for solution in matches), place)
    return matches[0]
