"""Hydro's own archive: one folder for each problem."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.diagnostics import Rejected
from judgepack.engine.model import CompileError
from judgepack.finished import Test
from judgepack.formats import prose
from judgepack.formats.attachments import add_attachments, rename_inputs
from judgepack.formats.checkers import ported
from judgepack.formats.draft import Draft, listed
from judgepack.formats.hydro_graders import add_grader
from judgepack.formats.names import NOT_RUN, distinct_names, padded
from judgepack.formats.samples import unprinted_files
from judgepack.formats.scoring import (
    groups_of,
    nested,
    out_of_100,
    require_whole_credit,
    unscored,
    whole_points,
    whole_points_per_test,
)
from judgepack.formats.solutions import accepted, add_programs, solutions_of, sources_of
from judgepack.programming_languages import language_name
from judgepack.workspace.model import MIB, Solution, Tool

_MOST_CASES, _MOST_PASSES = 100, 20
# The judge's built-in caps. Its install script raises the first to 600 s and the second up to 1 GiB.
_USUAL_SECONDS, _USUAL_MEBIBYTES = 60, 512
_MOST_SUBMITTED = 5
_LANGUAGES = {"c": "c", "cpp": "cc", "java": "java", "rust": "rs", "go": "go"}
_STANDARDS = {"c": "c99", "cc": "c++14"}
"""Of those languages, which are all that the name of a file in std/ can choose."""
# Hydro takes a checker's language from the end of its name. Plain `py` is /usr/bin/python, which many judges lack.
_CHECKER_LANGUAGES = {"c++14": "cc", "c++17": "cc.cc17o2", "c++20": "cc.cc20o2", "python": "py.py3"}


def describe(draft: Draft) -> None:
    problem = draft.problem
    # Importers older than version 5 find nothing, and say nothing, without a folder. Folders are read in name order.
    letters = problem.workspace.letters
    home = f"{padded(draft.position, len(letters))}-{draft.name}"
    draft.require_output_within(32 * MIB)
    # A contest's problems must not appear in the public list on upload.
    draft.add_yaml(f"{home}/problem.yaml", {"title": problem.title(), "pid": draft.name, "hidden": True})
    _add_statements(draft, home)
    config = _judging(draft, home) | _limits(draft) | _named_files(draft)
    for test, stem in _stems(draft).items():
        draft.add_test(test, f"{home}/testdata/{stem}.in", f"{home}/testdata/{stem}.out")
    if problem.grader:
        config |= add_grader(draft, f"{home}/testdata")
    if draft.output_only:
        config |= {"type": "submit_answer", "subType": "multi", "filename": "#.out"}
        rename_inputs(draft, {str(number): test for number, test in enumerate(draft.tests, 1)})
    draft.add_yaml(f"{home}/testdata/config.yaml", config | {"subtasks": _subtasks(draft)})
    add_attachments(draft, f"{home}/additional_file")
    _add_solutions(draft, home)
    draft.omit_validators()
    draft.steps.insert(0, "Upload the archive with Import From Hydro, in the problem set. Problems arrive hidden.")


def _limits(draft: Draft) -> dict[str, str]:
    if draft.output_only:  # Nothing runs, but Hydro adds the time limits up.
        return {"time": "100ms"}
    if draft.mebibytes > _USUAL_MEBIBYTES:
        draft.steps.append(f"Check that memoryMax in the judge's judge.yaml is at least {draft.mebibytes}m.")
    return {"time": f"{draft.milliseconds}ms", "memory": f"{draft.mebibytes}m"}


def _named_files(draft: Draft) -> dict[str, object]:
    names = (draft.problem.input_file, draft.problem.output_file)
    if names == (None, None):
        return {}
    stem = (names[0] or "").removesuffix(".in")
    if names != (f"{stem}.in", f"{stem}.out"):
        raise Rejected(
            "Hydro's input and output files must be a pair named like sum.in and sum.out", hint="or use `--stdio`"
        )
    return {"filename": stem}


def _judging(draft: Draft, home: str) -> dict[str, object]:
    kind = draft.problem.kind
    if kind.passes > _MOST_PASSES:
        raise Rejected(f"Hydro runs a solution at most {_MOST_PASSES} times")
    is_hook = kind.passes > 1 and isinstance(kind.decider, Tool) and kind.decider.protocol == "python"
    program = ported(draft, "hydro-passes" if is_hook else "hydro")
    role, language = "interactor" if is_hook else draft.role, _CHECKER_LANGUAGES[program.standard or program.language]
    if language != "cc":
        draft.steps.append(f"Check that the site still has the language {language}, for the {role}.")
    name = f"{role}.{language}"
    draft.add(f"{home}/testdata/{name}", program.files[program.main])
    keys: dict[str, object] = {"type": "interactive"}
    if role == "checker":
        keys = {"type": "default", "checker_type": "testlib"}
    if kind.passes > 1:
        keys["multi_pass"] = kind.passes
        draft.steps.append("Check that the site's judge knows multi_pass: an older one accepts after the first pass.")
    return keys | {role: name}


def _stems(draft: Draft) -> dict[Test, str]:
    return {test: padded(index, len(draft.tests)) for index, test in enumerate(draft.tests, 1)}


def _subtasks(draft: Draft) -> list[dict[str, object]]:
    stems = _stems(draft)

    def cases(tests: Sequence[Test], **score: int) -> list[dict[str, object]]:
        # The id names the file that contestants hand in.
        ids = ({"id": int(stems[test])} if draft.output_only else {} for test in tests)
        files = ({"input": f"{stems[test]}.in", "output": f"{stems[test]}.out"} for test in tests)
        return [{**own_id, **names, **score} for own_id, names in zip(ids, files, strict=True)]

    groups, spare = nested(groups_of(draft), draft), unscored(draft)
    if sum(group.points for group in groups) < 100:
        # Hydro would hand what is left of 100 to the samples.
        groups = out_of_100(groups, draft)
    _check_load(draft, len(spare) + sum(len(group.tests) for group in groups))
    require_whole_credit(groups, draft)
    if draft.numbered:
        # Only in a lone subtask does Hydro call its cases #1, #2 and so on.
        worths = [(group.tests, whole_points_per_test(group)) for group in groups]
        listing = [case for tests, points in worths for case in cases(tests, score=points)]
        return [{"id": 1, "score": sum(map(whole_points, groups)), "type": "sum", "cases": listing}]
    ids = {group.name: index for index, group in enumerate(groups, 2 if spare else 1)}
    subtasks: list[dict[str, object]] = [{"id": 1, "score": 0, "type": "sum", "cases": cases(spare)}] if spare else []
    for group in groups:
        # Hydro runs none of the cases of a `min` subtask that is worth nothing.
        kind = "sum" if group.summed or not group.points else "min"
        needs = {"if": [ids[name] for name in group.needs]} if group.needs else {}
        each = {"score": whole_points_per_test(group)} if group.summed else {}
        listing = cases(group.tests, **each)
        subtasks.append({"id": ids[group.name], "score": whole_points(group), "type": kind, **needs, "cases": listing})
    return subtasks


def _check_load(draft: Draft, cases: int) -> None:
    if cases > _MOST_CASES:
        raise Rejected(f"its subtasks run {cases} cases, and Hydro runs at most {_MOST_CASES}")
    if (seconds := cases * draft.milliseconds / 1000) > _USUAL_SECONDS and not draft.output_only:
        draft.remark(
            "warning",
            f"the limits of its {cases} cases add up to {seconds:g} s; some sites refuse more than {_USUAL_SECONDS} s",
            "Hydro's install script allows 600 s",
        )
        draft.steps.append(f"Check that total_time_limit in the judge's judge.yaml is at least {seconds:g}.")


def _add_statements(draft: Draft, home: str) -> None:
    statements = prose.statements_of(draft)
    images = prose.images_of(statements)
    draft.add_all(f"{home}/additional_file", {**images, **unprinted_files(draft)})
    for statement in statements:
        if statement.sections:
            text = prose.with_samples(draft, statement, {name: f"file://{name}" for name in images}, hydro=True)
        else:
            assert statement.pdf
            draft.add(f"{home}/additional_file/statement.{statement.language}.pdf", statement.pdf)
            text = f"@[pdf](file://statement.{statement.language}.pdf)\n"
        draft.add(f"{home}/problem_{statement.language.replace('-', '_')}.md", text)


def _add_solutions(draft: Draft, home: str) -> None:
    """Hydro submits what is in std/, and ignores the folder for the others. It would publish what is in solution/."""
    if draft.output_only:
        draft.omit_solutions()
        return
    single = [one for one in accepted(draft) if one.path.is_file() and len(sources_of(draft, one)) == 1]
    submitted = [solution for solution in single if _can_submit(draft, solution)][:_MOST_SUBMITTED]
    names = (f"{one.path.stem.replace('.', '_')}.{_LANGUAGES[language_name(one.path.name)]}" for one in submitted)
    for solution, name in zip(submitted, distinct_names(names), strict=True):
        draft.add(f"{home}/std/{name}", *sources_of(draft, solution).values())
    if kept := [solution for solution in single if solution not in submitted]:
        add_programs(draft, f"{home}/{NOT_RUN}/accepted", kept)
        draft.steps.append(f"To try {listed(one.name for one in kept)}, submit by hand and choose the language.")
    if rest := [solution.name for solution in solutions_of(draft) if solution not in single]:
        draft.omitted.append(listed(rest))


def _can_submit(draft: Draft, solution: Solution) -> bool:
    language = _LANGUAGES.get(language_name(solution.path.name))
    if draft.problem.grader:
        return language in _STANDARDS
    if language == "java":
        return solution.path.stem == "Main"
    if language in _STANDARDS:
        flags = (f"-std={_STANDARDS[language]}", "-O0", "-w")
        try:
            draft.engine.compile(sources_of(draft, solution), flags=flags, stranger=draft.problem.imported)
        except CompileError:
            return False
    return language is not None
