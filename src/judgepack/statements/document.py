"""A statement or an editorial put together: the setter's text, with the generated parts where they belong."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from judgepack.diagnostics import Diagnostic, Place, SpecError, excerpt, nearest
from judgepack.finished import Test
from judgepack.statements import formulas, generated, pandoc
from judgepack.statements.cleaning import clean
from judgepack.statements.expand import Generated, Plain, expand
from judgepack.statements.images import Images
from judgepack.statements.markup import regions, stray_dollar
from judgepack.statements.pandoc import NO_ATTRIBUTES, Blocks, Node, node, plain_text, rewrite
from judgepack.statements.quotes import bound_names
from judgepack.statements.samples import Sample, show_sample, shown_samples
from judgepack.statements.wording import Wording
from judgepack.workspace.model import Problem, Workspace
from judgepack.workspace.text import read_text

ORDER = ("story", "input", "output", "interaction", "constraints", "subtasks", "samples", "notes")
_COLOUR = re.compile(r"\\(?:text)?color\b|<(?:span|font)\b[^<>\n]*\bcolor\b")
_HOMES = {
    "layout": "input",
    "checking": "output",
    "flushing": "interaction",
    "constraints": "constraints",
    "subtasks": "subtasks",
    "samples": "samples",
}
"""The section that each generated part goes to when the setter does not place it."""
_SAMPLES = "\ue007"
SAMPLES_HERE = node("Para", [node("Str", _SAMPLES)])


@dataclass
class Part:
    section: str
    heading: str
    blocks: Blocks
    """`SAMPLES_HERE` stands for the samples."""


@dataclass
class Document:
    problem: Problem
    say: Wording
    title: str
    images: Images
    parts: list[Part] = field(default_factory=list)
    limits: list[tuple[str, str]] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    explanations: list[Blocks] = field(default_factory=list)
    """One for each sample; may be empty."""
    sources: dict[str, str] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    @property
    def place(self) -> Place:
        return Place(next(iter(self.sources)))

    def place_of(self, text: str) -> Place:
        """The line that a formula or a path came from. Pandoc keeps no positions, so it is the line most like it."""
        wanted = max(text.split("\n"), key=len).strip()[:200]

        def likeness(place: Place) -> tuple[bool, int]:
            if wanted in place.text:
                return True, 0
            return False, difflib.SequenceMatcher(None, wanted, place.text[:2000], False).find_longest_match().size

        lines = (
            Place(file, number, text=line)
            for file, source in self.sources.items()
            for number, line in enumerate(source.split("\n"), 1)
        )
        return max(lines, key=likeness)


def compose_statement(problem: Problem, language: str, tests: Sequence[Test]) -> Document:
    composer = _Composer(problem, language, problem.title(language))
    document, say = composer.document, composer.document.say
    shown = shown_samples(problem, tests)
    document.samples = [show_sample(test, number, say) for number, test in enumerate(shown, 1)]
    story = composer.read(problem.statements[language])
    notes = (problem.folder / "samples" / f"{test.source_name}.{language}.md" for test in shown)
    explanations = [composer.read(path) if path.exists() else "" for path in notes]
    unplaced = {name: composer.makers[name]() for name in _HOMES if name not in composer.placed}
    if not document.samples:
        unplaced.pop("samples", None)
    if "limits" not in composer.placed:
        document.limits = list(generated.limits(problem, say).values())
    blocks, *others = composer.parse([story, *unplaced.values(), *explanations])
    document.parts = _sections(blocks, document)
    for name, added in zip(unplaced, others, strict=False):
        _add(document, _HOMES[name], added)
    document.explanations = others[len(unplaced) :]
    if not say.translated:
        place = Place(problem.workspace.show(problem.statements[language]))
        message = f"judgepack has no messages in `{language}`, so the generated parts are in English"
        document.diagnostics.append(
            Diagnostic("warning", message, place, f"translate them in messages/{language}.yaml")
        )
    return document


def compose_editorial(problem: Problem, language: str) -> Document:
    composer = _Composer(problem, language, "")
    document = composer.document
    document.title = document.say("contest.editorial", title=problem.title(language))
    (blocks,) = composer.parse([composer.read(problem.editorials[language])])
    document.parts = [Part("story", "", _demoted(blocks))]
    return document


def refuse_secret_link(path: Path, workspace: Workspace) -> None:
    """A statement may be a link, but not to an editorial, a solution or a test."""
    target = path.resolve()
    if target.suffix != path.suffix or (target.name.startswith("editorial") and not path.name.startswith("editorial")):
        raise SpecError(
            f"this is a link to {workspace.show(target)}, which contestants must not see", Place(workspace.show(path))
        )


class _Composer:
    def __init__(self, problem: Problem, language: str, title: str) -> None:
        say = Wording(problem.workspace, language)
        self.document = Document(problem, say, title, Images(problem))
        self.placed: set[str] = set()
        limits = generated.limits(problem, say)
        self._quotes = {
            **bound_names(problem),
            "title": Plain(problem.title(language)),
            "time_limit": Plain(limits["time"][1]),
            "memory_limit": Plain(limits["memory"][1]),
        }
        spec_file = problem.workspace.show(problem.folder / "problem.yaml")
        describe = partial(expand, file=f"{spec_file} (description)", names=self._quotes, workspace=problem.workspace)
        self.makers: dict[str, Callable[[], str]] = {
            "layout": partial(generated.layout, problem, say),
            "checking": partial(generated.checking, problem, say),
            "flushing": partial(generated.flushing, problem, say),
            "constraints": partial(generated.constraints, problem, say),
            "subtasks": partial(generated.subtasks, problem, say, describe),
            "limits": partial(generated.limits_markdown, list(limits.values()), say),
            "samples": lambda: _SAMPLES,
        }

    def read(self, path: Path) -> str:
        workspace = self.document.problem.workspace
        file, source = workspace.show(path), read_text(path, workspace)
        refuse_secret_link(path, workspace)

        def warn(text: str, message: str, hint: str) -> None:
            line = source.count("\n", 0, source.find(text)) + 1
            place = Place(file, line, text=source.split("\n")[line - 1])
            self.document.diagnostics.append(Diagnostic("warning", message, place, hint))

        if stray := stray_dollar(source):
            warn(stray, "this `$` opens a formula that nothing closes", "write \\$ for a dollar sign")
        if colour := _COLOUR.search("".join(text for kind, text in regions(source) if kind not in ("code", "comment"))):
            warn(colour[0], "the page and the PDF show no colours", "mark it in bold or with \\underline")
        self.document.sources[file] = source
        parts = {name: Generated(partial(self._place, name)) for name in self.makers}
        return expand(source, file, {**self._quotes, **parts, "drop": self._drop}, workspace)

    def _place(self, name: str) -> str:
        self.placed.add(name)
        return self.makers[name]()

    def _drop(self, *names: object) -> str:
        for name in names:
            if name not in self.makers:
                raise ValueError(
                    f"only a generated part, in quotes, can be dropped: {nearest(str(name)[:30], self.makers)}"
                )
            self.placed.add(str(name))
        return ""

    def parse(self, texts: list[str]) -> list[Blocks]:
        try:
            pieces = [clean(blocks) for blocks in pandoc.read_each(texts)]
        except SpecError as error:
            raise SpecError(error.diagnostic.message, self.document.place, error.diagnostic.hint) from None
        checked: list[Blocks] = rewrite(pieces, self._check)
        return checked

    def _check(self, each: Node) -> list[Node] | None:
        document = self.document
        if each["t"] == "Math" and (command := formulas.unsafe_command(each["c"][1])):
            raise SpecError(f"`{command}` is not allowed in a formula", document.place_of(command))
        if each["t"] != "Image":
            return None
        attributes, description, (target, _) = each["c"]
        if target.startswith(("http://", "https://", "//")):
            message = f"the image {excerpt(target)} is not fetched; the statement links to it"
            document.diagnostics.append(
                Diagnostic("warning", message, document.place_of(target), "save it beside the statement")
            )
            return [node("Link", [NO_ATTRIBUTES, [node("Str", target)], [target, ""]])]
        try:
            return [node("Image", [attributes, description, [document.images.add(target), ""]])]
        except (SpecError, OSError) as error:
            fault = (
                error.diagnostic
                if isinstance(error, SpecError)
                else Diagnostic("error", f"cannot read the image {excerpt(target)}")
            )
            raise SpecError(fault.message, document.place_of(target), fault.hint) from None


def _demoted(blocks: Blocks, top: int = 0) -> Blocks:
    """Only the title is at level 1: the setter's level `top`, by default their highest, becomes level 2."""
    top = top or min((block["c"][0] for block in blocks if block["t"] == "Header"), default=2)
    return [
        node("Header", [max(2, each["c"][0] - top + 2), *each["c"][1:]]) if each["t"] == "Header" else each
        for each in blocks
    ]


def _sections(blocks: Blocks, document: Document) -> list[Part]:
    """Cut at the known headings of the highest level that has one, so that a subheading `Input` stays where it is."""
    if blocks and blocks[0]["t"] == "Header" and plain_text(blocks[0]) == document.title:
        blocks = blocks[1:]
    called = [document.say.section_called(plain_text(block)) if block["t"] == "Header" else None for block in blocks]
    level = min((block["c"][0] for block, section in zip(blocks, called, strict=True) if section), default=0)
    parts = [Part("story", "", [])]
    for block, demoted, section in zip(blocks, _demoted(blocks, level), called, strict=True):
        if section and block["c"][0] == level:
            parts.append(Part(section, plain_text(block), []))
        else:
            parts[-1].blocks.append(demoted)
    return parts


def _add(document: Document, section: str, blocks: Blocks) -> None:
    """Add a generated part to the setter's section, or else as a section after the last that should come before it."""
    parts = document.parts
    own = next((part for part in parts if part.section == section), None)
    if own is None and blocks:
        after = max(index for index, part in enumerate(parts) if ORDER.index(part.section) <= ORDER.index(section))
        parts.insert(after + 1, Part(section, document.say.heading(section), blocks))
    elif own is None or (document.problem.imported and own.blocks and section in ("constraints", "subtasks")):
        return  # An imported statement had these sections before it had a spec.
    elif section in ("constraints", "subtasks", "samples"):
        own.blocks[:0] = blocks
    else:
        # Before any heading of the setter's own, such as `Limits`, that follows the section.
        end = next(
            (at for at, block in enumerate(own.blocks) if block["t"] == "Header" and block["c"][0] == 2),
            len(own.blocks),
        )
        own.blocks[end:end] = blocks
