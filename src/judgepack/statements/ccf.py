"""`style: ccf`: the order of a statement's sections and the booklet's cover, as in NOIP and CSP."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from judgepack.finished import Finished
from judgepack.programming_languages import language_table
from judgepack.statements.generated import limits
from judgepack.statements.pandoc import Blocks, node, plain_text
from judgepack.statements.sections import SectionText
from judgepack.statements.wording import Wording
from judgepack.workspace.kinds import OutputOnly
from judgepack.workspace.model import Workspace

_ORDER = ("story", "input", "output", "interaction", "samples", "constraints", "subtasks", "notes")
_MOST_COLUMNS = 4


def arranged(parts: Sequence[SectionText], say: Wording) -> list[SectionText]:
    """The samples come before the constraints, and the story has a heading."""
    pieces = [piece for part in parts for piece in _cut_at_background(part, say)]

    def rank(part: SectionText) -> float:
        if _is_background(part.heading, say):
            return -1
        is_about_samples = part.section == "notes" and say.names_samples(part.heading)
        return _ORDER.index("samples") + 0.5 if is_about_samples else _ORDER.index(part.section)

    return sorted(pieces, key=rank)


def _cut_at_background(part: SectionText, say: Wording) -> list[SectionText]:
    pieces = [replace(part, heading=part.heading or say.heading("story"), blocks=[])]
    for block in part.blocks:
        if block["t"] == "Header" and _is_background(plain_text(block), say):
            pieces.append(SectionText("story", plain_text(block), []))
        else:
            pieces[-1].blocks.append(block)
    return [piece for piece in pieces if piece.blocks or piece.section != "story"]


def _is_background(heading: str, say: Wording) -> bool:
    return bare(heading).casefold() in (each.strip().casefold() for each in say("ccf.background").split(","))


def bare(heading: str) -> str:
    return heading.strip(" :：【】")


def bracketed(blocks: Blocks, say: Wording) -> Blocks:
    """The setter's own headings, with the marks that those of the sections have."""
    opening, _, closing = say("ccf.heading").partition("{heading}")
    return [
        node("Header", [*block["c"][:2], [node("Str", opening), *block["c"][2], node("Str", closing)]])
        if block["t"] == "Header" and block["c"][0] == 2 and not plain_text(block).startswith(opening)
        else block
        for block in blocks
    ]


def cover(workspace: Workspace, problems: Sequence[Finished], say: Wording) -> dict[str, object]:
    """Tables of a few problems each, whose rows have a label and cells. A cell says first whether it is code."""
    tables = math.ceil(len(problems) / _MOST_COLUMNS)
    width = math.ceil(len(problems) / tables) if problems else 1
    groups = [problems[start : start + width] for start in range(0, len(problems), width)]
    return {
        "tables": [_facts(group, say) for group in groups],
        "sources": [[f"{each.problem.id}.cpp" for each in group] for group in groups],
        "flags": language_table(workspace.languages)["cpp"].flags,
        "notices": say("ccf.notices").strip().split("\n"),
    }


def _facts(problems: Sequence[Finished], say: Wording) -> list[tuple[str, list[tuple[bool, str]]]]:
    columns = [_facts_of(each, say) for each in problems]
    return [(say(f"ccf.{key}"), [column[key] for column in columns]) for key in columns[0]]


def _facts_of(finished: Finished, say: Wording) -> dict[str, tuple[bool, str]]:
    problem = finished.problem
    stated = limits(problem, say)
    is_even = len({row.score for row in problem.rows}) == 1
    kind = "batch" if problem.kind.shows_input else "interactive"
    kind = "output_only" if isinstance(problem.kind, OutputOnly) else kind
    return {
        "name": (False, problem.title(say.language)),
        "kind": (False, say(f"ccf.{kind}")),
        "folder": (True, problem.id),
        "program": (True, problem.id),
        "input": (True, problem.input_file) if problem.input_file else (False, say("ccf.standard_input")),
        "output": (True, problem.output_file) if problem.output_file else (False, say("ccf.standard_output")),
        "time": (False, stated["time"][1]),
        "memory": (False, stated["memory"][1]),
        "tests": (False, str(sum(not test.sample for test in finished.tests))),
        "even": (False, say("ccf.yes" if is_even else "ccf.no")),
    }
