"""A statement cut at its known headings, and the place where each generated part joins it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from judgepack.statements.pandoc import Blocks, node, plain_text
from judgepack.statements.wording import Wording
from judgepack.workspace.model import Problem

ORDER = ("story", "input", "output", "interaction", "constraints", "subtasks", "samples", "notes")


@dataclass
class SectionText:
    section: str
    heading: str
    blocks: Blocks
    """`SAMPLES_HERE` stands for the samples."""
    numbered: bool = False
    """The setter's text on one sample, under a heading such as `Sample 2`."""


def demoted(blocks: Blocks, top: int = 0) -> Blocks:
    """Only the title is at level 1: the setter's level `top`, by default their highest, becomes level 2."""
    top = top or min((block["c"][0] for block in blocks if block["t"] == "Header"), default=2)
    return [
        node("Header", [max(2, each["c"][0] - top + 2), *each["c"][1:]]) if each["t"] == "Header" else each
        for each in blocks
    ]


def cut_into_parts(blocks: Blocks, title: str, say: Wording) -> list[SectionText]:
    """Cut at the known headings of the highest level that has one, so that a subheading `Input` stays where it is."""
    if blocks and blocks[0]["t"] == "Header" and plain_text(blocks[0]) == title:
        blocks = blocks[1:]
    headers = {at: block for at, block in enumerate(blocks) if block["t"] == "Header"}
    known = {at: section for at, block in headers.items() if (section := say.section_called(plain_text(block)))}
    # An `Example 1` before the input and output is part of the story.
    formats_end = max((at for at, section in known.items() if section in ORDER[:4]), default=-1)
    numbered = {at for at, block in headers.items() if at > formats_end and say.is_sample_heading(plain_text(block))}
    level = min((headers[at]["c"][0] for at in known or numbered), default=0)
    parts = [SectionText("story", "", [])]
    for at, block in enumerate(demoted(blocks, level)):
        if (at in known or at in numbered) and headers[at]["c"][0] == level:
            parts.append(SectionText(known.get(at, "samples"), plain_text(block), [], at not in known))
        else:
            parts[-1].blocks.append(block)
    return parts


def add_sample_section(parts: list[SectionText], number: int, blocks: Blocks, say: Wording) -> None:
    """For a sample that is not printed. It opens the setter's own section on that sample, if there is one."""
    own = next((part for part in parts if part.numbered and re.findall(r"\d+", part.heading) == [str(number)]), None)
    if own:
        own.blocks[:0] = blocks
        return
    earlier = [index for index, part in enumerate(parts) if part.section == "samples"]
    after = max(earlier or (index for index, part in enumerate(parts) if part.section != "notes"))
    parts.insert(after + 1, SectionText("samples", say("samples.numbered", number=number), blocks, numbered=True))


def add_generated(parts: list[SectionText], section: str, blocks: Blocks, say: Wording, problem: Problem) -> None:
    """Add a generated part to the setter's section, or else as a section after the last that should come before it."""
    own = next((part for part in parts if part.section == section), None)
    is_ccf = problem.workspace.style == "ccf"
    if own is None and blocks:
        after = max(index for index, part in enumerate(parts) if ORDER.index(part.section) <= ORDER.index(section))
        parts.insert(after + 1, SectionText(section, say.heading(section), blocks))
    elif own is None or (problem.imported and own.blocks and section in ("constraints", "subtasks")):
        return  # An imported statement had these sections before it had a spec.
    elif own.numbered:
        parts.insert(parts.index(own), SectionText(section, say.heading(section), blocks))
    elif section in ("constraints", "subtasks", "samples") or (is_ccf and section in ("input", "output")):
        own.blocks[:0] = blocks
    else:
        # Before any heading of the setter's own, such as `Limits`, that follows the section.
        end = next(
            (at for at, block in enumerate(own.blocks) if block["t"] == "Header" and block["c"][0] == 2),
            len(own.blocks),
        )
        own.blocks[end:end] = blocks
