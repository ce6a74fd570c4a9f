"""The parts of a statement that follow from problem.yaml, as Markdown."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal

from judgepack.judging.scoring import points_text
from judgepack.judging.source import gives_partial
from judgepack.language.model import Function, Ref
from judgepack.language.walk import walk
from judgepack.statements.claims import is_formula
from judgepack.statements.constraints import constraint_claims
from judgepack.statements.layout import describe_layout
from judgepack.statements.markup import code, markdown_text, paragraphs, regions
from judgepack.statements.notation import Notation
from judgepack.statements.numerals import number_tex
from judgepack.statements.privacy import private_names, public_constraints
from judgepack.statements.wording import Wording
from judgepack.validation.checks import sentence
from judgepack.workspace.kind_keys import one_summed_subtask
from judgepack.workspace.kinds import MultiPass, OutputOnly
from judgepack.workspace.model import MIB, Comparison, Problem, Subtask, Tool, in_language
from judgepack.workspace.row_limits import added_constraints


def limits(problem: Problem, say: Wording) -> dict[str, tuple[str, str]]:
    """A label and a value for each limit, as plain text."""
    values = {
        "time": say("limits.second" if problem.time_limit == 1 else "limits.seconds", number=f"{problem.time_limit:g}"),
        "memory": say("limits.megabytes", number=problem.memory_limit // MIB),
        "input": problem.input_file,
        "output": problem.output_file,
    }
    if isinstance(problem.kind, OutputOnly):  # They bind only the jury's programs.
        values |= {"time": "–", "memory": "–"}
    return {key: (say(f"limits.{key}"), value) for key, value in values.items() if value}


def limits_markdown(entries: Sequence[tuple[str, str]], say: Wording) -> str:
    return "\\\n".join(say("limits.entry", label=label, value=markdown_text(value)) for label, value in entries)


def layout(problem: Problem, say: Wording) -> str:
    picture = describe_layout(problem.spec, say) if problem.spec and problem.kind.shows_input else ""
    if picture and isinstance(problem.kind, MultiPass):
        return paragraphs(say("input.first_pass"), picture)
    return paragraphs(say("input.file", name=code(problem.input_file)) if problem.input_file else "", picture)


def checking(problem: Problem, say: Wording) -> str:
    """Where the output goes and how it is compared."""
    file = say("output.file", name=code(problem.output_file)) if problem.output_file else ""
    checker = problem.kind.decider
    if not isinstance(checker, Comparison) or checker.name in ("tokens", "lines"):
        return file
    absolute, relative = checker.absolute or Decimal(0), checker.relative or Decimal(0)
    form = "absolute" if not relative else "relative" if not absolute else "either" if absolute == relative else "both"
    errors = {"absolute": f"${number_tex(absolute)}$", "relative": f"${number_tex(relative)}$"}
    return say.paragraph(file, say(f"output.{form if checker.name == 'float' else checker.name}", **errors))


def reminder(problem: Problem, say: Wording) -> str:
    return say(problem.kind.reminder, passes=problem.kind.passes) if problem.kind.reminder else ""


def flushing(problem: Problem, say: Wording) -> str:
    """A grader does the talking for a solution."""
    return say("output.flush") if problem.kind.interactor and not problem.grader else ""


def constraints(problem: Problem, say: Wording, private: frozenset[str]) -> str:
    spec = problem.spec
    claims = constraint_claims(spec, public_constraints(spec, spec.constraints, private), say) if spec else []
    lines = [claim if is_formula(claim) else say.sentence(claim) for claim in claims]
    listing = "\n".join(f"- {line}" for line in [*lines, *_check_sentences(problem, problem.validators, say, private)])
    return paragraphs(listing, _length_sign(problem, say, private))


def _length_sign(problem: Problem, say: Wording, private: frozenset[str]) -> str:
    """Bars also mean an absolute value, so the first length that has them is explained."""
    for spec in filter(None, (problem.spec, *(subtask.spec for subtask in problem.subtasks))):
        public = public_constraints(spec, spec.constraints, private)
        for part in walk(*(constraint.body for constraint in public)):
            if isinstance(part, Function) and part.function == "len" and isinstance(text := part.arguments[0], Ref):
                name = Notation(spec).typical(text.variable)
                return say("input.length", symbol=rf"$\lvert {name} \rvert$", name=f"${name}$")
    return ""


def _check_sentences(problem: Problem, validators: Sequence[Tool], say: Wording, private: frozenset[str]) -> list[str]:
    """Without those that name a private value."""
    sentences = (sentence(tool.path, say.language) for tool in validators if tool.protocol == "python")
    spec = problem.spec
    return [" ".join(text.split()) for text in sentences if text and spec and private <= private_names(spec, text)]


def subtasks(problem: Problem, say: Wording, private: frozenset[str], expand: Callable[[str], str]) -> str:
    """`expand` fills in the bounds that a subtask's own description quotes."""
    if not problem.subtasks:
        return ""
    if problem.subtasks == (one_summed_subtask(problem.spec),) and isinstance(problem.kind, OutputOnly):
        return say("subtasks.equal")
    numbers = {subtask.name: str(number) for number, subtask in enumerate(problem.subtasks, 1)}
    columns = 4 if any(subtask.depends for subtask in problem.subtasks) else 3
    rows = [
        [say(f"subtasks.{key}") for key in ("number", "points", "constraints", "depends")],
        [":-:", ":-:", ":--", ":-:"],
    ]
    for subtask in problem.subtasks:
        own = in_language(subtask.description, say.language)
        cell = _one_cell(expand(own) if own else _further_constraints(problem, subtask, say, private))
        required = say("list.comma").join(numbers[name] for name in subtask.depends)
        rows.append([numbers[subtask.name], points_text(subtask.points), cell, required or "–"])
    table = "\n".join(f"| {' | '.join(row[:columns])} |" for row in rows)
    shared = [numbers[subtask.name] for subtask in problem.subtasks if subtask.scoring == "sum"]
    rule = (
        "sum" if len(shared) == len(numbers) else "mixed" if shared else "lowest" if gives_partial(problem) else "all"
    )
    scoring = say(f"subtasks.{rule}", numbers=say.listing(shared, "or"))
    return paragraphs(table, say.paragraph(scoring, say("subtasks.required") if columns == 4 else ""))


def further_claims(problem: Problem, subtask: Subtask, say: Wording, private: frozenset[str]) -> list[str]:
    claims, own = [], added_constraints(problem, subtask.spec)
    if subtask.spec:
        claims = constraint_claims(subtask.spec, public_constraints(subtask.spec, own, private, problem.spec), say)
    return claims + [text.rstrip(".。") for text in _check_sentences(problem, subtask.validators, say, private)]


def _further_constraints(problem: Problem, subtask: Subtask, say: Wording, private: frozenset[str]) -> str:
    claims, own = further_claims(problem, subtask, say, private), added_constraints(problem, subtask.spec)
    # Tests picked by name, by a program or by a private value share something that only the setter can put in words.
    unspoken = subtask.tests or subtask.validators or own
    text = say("clause_gap").join(claims) or ("–" if unspoken else say("subtasks.none"))
    return text[0].upper() + text[1:]


def _one_cell(markdown: str) -> str:
    marks = {"inline": "${}$", "display": "${}$", "code": "{}", "html": "{}", "comment": ""}
    pieces = (
        text.replace("|", r"\|") if kind == "prose" else marks[kind].format(text) for kind, text in regions(markdown)
    )
    return " ".join("".join(pieces).split())
