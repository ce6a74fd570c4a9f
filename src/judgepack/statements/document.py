"""A statement or an editorial put together: the setter's text, with the generated parts where they belong."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from judgepack.diagnostics import Diagnostic, Place, SpecError, excerpt, nearest
from judgepack.finished import Test
from judgepack.language.model import Constraint, Spec
from judgepack.statements import ccf, colours, formulas, generated, handouts, pandoc
from judgepack.statements.cleaning import clean, is_file_link
from judgepack.statements.expand import GeneratedPart, Plain, expand
from judgepack.statements.hidden import without_hidden
from judgepack.statements.images import Images
from judgepack.statements.markup import paragraphs, regions, stray_dollar
from judgepack.statements.pandoc import NO_ATTRIBUTES, Blocks, Node, node, rewrite
from judgepack.statements.points import point_table, sample_pointer
from judgepack.statements.privacy import names_in, private_names
from judgepack.statements.quotes import bound_names
from judgepack.statements.samples import Sample, named_files, show_sample, shown_samples, unprinted_samples
from judgepack.statements.sections import SectionText, add_generated, add_sample_section, cut_into_parts, demoted
from judgepack.statements.wording import Wording
from judgepack.workspace.attachments import FOLDER, attachment_names
from judgepack.workspace.kinds import OutputOnly
from judgepack.workspace.model import Problem, Subtask, Workspace, in_language
from judgepack.workspace.row_limits import added_constraints
from judgepack.workspace.text import read_text

_COLOUR = re.compile(r"<(?:span|font)\b[^<>\n]*\bcolor\b")
_PERCENT = re.compile(r"(?<!\\)((?:\\\\)*)%[^\n]*")
_HOMES = {
    "grader": "story",
    "running": "story",
    "layout": "input",
    "checking": "output",
    "flushing": "interaction",
    "constraints": "constraints",
    "points": "constraints",
    "subtasks": "subtasks",
    "samples": "samples",
    "attachments": "notes",
}
"""The section that each generated part goes to when the setter does not place it."""
_SAMPLES = "\ue007"
SAMPLES_HERE = node("Para", [node("Str", _SAMPLES)])


@dataclass
class Document:
    problem: Problem
    say: Wording
    title: str
    images: Images
    parts: list[SectionText] = field(default_factory=list)
    limits: list[tuple[str, str]] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    explanations: list[Blocks] = field(default_factory=list)
    """One for each sample; may be empty."""
    sources: dict[str, str] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    @property
    def place(self) -> Place:
        return Place(next(iter(self.sources)))

    def report(self, diagnostic: Diagnostic) -> None:
        if diagnostic not in self.diagnostics:
            self.diagnostics.append(diagnostic)

    def refuse(self, fault: Diagnostic, instead: str) -> None:
        """An error. In an imported problem it is a warning, and `instead` says what becomes of the faulty text."""
        if not self.problem.imported:
            raise SpecError(fault.message, fault.place, fault.hint)
        self.report(replace(fault, level="warning", hint=instead))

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


def compose_statement(problem: Problem, language: str, tests: Sequence[Test], images: Images) -> Document:
    composer = _Composer(problem, language, problem.title(language), images, is_public=True)
    document, say = composer.document, composer.document.say
    shown = shown_samples(problem, tests)
    unprinted = unprinted_samples(problem, tests)
    notes = [problem.folder / "samples" / f"{test.source_name}.{language}.md" for test in shown]
    if problem.spec and not problem.kind.shows_input:
        composer.find_private(problem.spec, [problem.statements[language], *filter(Path.exists, notes)])
    story = composer.read(problem.statements[language])
    explained = {number: composer.read(path) if path.exists() else "" for number, path in enumerate(notes, 1)}
    pointers = [
        paragraphs(_pointer(problem, test, number, say), explained.pop(number, ""))
        for number, test in unprinted.items()
    ]
    document.samples = [show_sample(shown[number - 1], number, say) for number in explained]
    unplaced: dict[str, str] = {}
    for name, home in _HOMES.items():
        if name not in composer.placed:
            unplaced[home] = paragraphs(unplaced.get(home, ""), composer.makers[name]())
    if not document.samples:
        unplaced.pop("samples", None)
    if "limits" not in composer.placed and not isinstance(problem.kind, OutputOnly):
        document.limits = list(generated.limits(problem, say).values())
    blocks, *others = composer.parse([story, *unplaced.values(), *pointers, *explained.values()])
    document.parts = cut_into_parts(blocks, document.title, say)
    for home in unplaced:
        add_generated(document.parts, home, others.pop(0), say, problem)
    for number in unprinted:
        add_sample_section(document.parts, number, others.pop(0), say)
    document.explanations = others
    if problem.workspace.style == "ccf":
        document.parts = ccf.arranged(document.parts, say)
    if not say.translated:
        message = f"judgepack has no messages in `{language}`, so the generated parts are in English"
        document.report(Diagnostic("warning", message, document.place, f"translate them in messages/{language}.yaml"))
    return document


def _pointer(problem: Problem, test: Test, number: int, say: Wording) -> str:
    like = next((row for row in problem.rows if test.big and row.name in test.subtasks), None)
    return sample_pointer(list(named_files(problem, test, number)), like, say)


def compose_editorial(problem: Problem, language: str) -> Document:
    composer = _Composer(problem, language, "", Images(problem), is_public=False)
    document = composer.document
    document.title = document.say("contest.editorial", title=problem.title(language))
    (blocks,) = composer.parse([composer.read(problem.editorials[language])])
    document.parts = [SectionText("story", "", demoted(blocks))]
    return document


def refuse_secret_link(path: Path, workspace: Workspace) -> None:
    """A statement may be a link, but not to an editorial, a solution or a test."""
    target = path.resolve()
    if target.suffix != path.suffix or (target.name.startswith("editorial") and not path.name.startswith("editorial")):
        raise SpecError(
            f"this is a link to {workspace.show(target)}, which contestants must not see", Place(workspace.show(path))
        )


class _Composer:
    def __init__(self, problem: Problem, language: str, title: str, images: Images, is_public: bool) -> None:
        self._is_public = is_public
        say = Wording(problem.workspace, language)
        self.document = Document(problem, say, title, images)
        self.placed: set[str] = set()
        limits = generated.limits(problem, say)
        self._quotes = {
            **bound_names(problem),
            "title": Plain(problem.title(language)),
            "time_limit": Plain(limits["time"][1]),
            "memory_limit": Plain(limits["memory"][1]),
        }
        self._private: frozenset[str] = frozenset()
        self._spec_file = problem.workspace.show(problem.folder / "problem.yaml")
        self.makers: dict[str, Callable[[], str]] = {
            "layout": partial(generated.layout, problem, say),
            "checking": partial(generated.checking, problem, say),
            "flushing": partial(generated.flushing, problem, say),
            "running": partial(generated.reminder, problem, say),
            "grader": partial(handouts.grader, problem, say),
            "attachments": partial(handouts.attachments, problem, say),
            "constraints": self._constraints,
            "points": self._points,
            "subtasks": self._subtasks,
            "limits": partial(generated.limits_markdown, list(limits.values()), say),
            "samples": lambda: _SAMPLES,
        }

    def find_private(self, spec: Spec, paths: Sequence[Path]) -> None:
        """From the setter's own words, which are read here without the generated parts."""
        problem, language = self.document.problem, self.document.say.language
        blanks = {**dict.fromkeys(self.makers, ""), "drop": lambda *names: ""}
        texts = [self._expand_file(path, blanks) for path in paths]
        described = (*problem.subtasks, *problem.properties)
        texts += [self._describe(in_language(subtask.description, language)) for subtask in described]
        self._private = private_names(spec, "\n\n".join(texts))

    def _constraints(self) -> str:
        document, spec = self.document, self.document.problem.spec
        if spec and (untold := self._private_in(spec.constraints)):
            message = f"the constraints on {untold} are left out, because this statement never names them"
            hint = "name a value in a formula or in code to have its constraints printed"
            document.report(Diagnostic("note", message, document.place, hint))
        listing = generated.constraints(document.problem, document.say, self._private)
        return paragraphs(document.say("points.all"), listing) if listing and document.problem.rows else listing

    def _points(self) -> str:
        problem = self.document.problem
        self._warn_of_untold("property", problem.properties)
        return point_table(problem, self.document.say, self._private, self._describe)

    def _subtasks(self) -> str:
        problem = self.document.problem
        if problem.rows:
            return ""
        self._warn_of_untold("subtask", problem.subtasks)
        return generated.subtasks(problem, self.document.say, self._private, self._describe)

    def _warn_of_untold(self, noun: str, subtasks: Sequence[Subtask]) -> None:
        document = self.document
        for each in subtasks:
            if not each.description and (untold := self._private_in(added_constraints(document.problem, each.spec))):
                message = f"{noun} `{each.name}` is not fully described, because this statement never names {untold}"
                document.report(Diagnostic("warning", message, document.place, f"give the {noun} a `description`"))

    def _private_in(self, constraints: Sequence[Constraint]) -> str:
        names = {name for constraint in constraints for name in names_in(constraint)}
        return ", ".join(f"`{name}`" for name in sorted(names & self._private))

    def _describe(self, text: str) -> str:
        workspace = self.document.problem.workspace
        return expand(text, f"{self._spec_file} (description)", self._quotes, workspace, self._visible)

    def read(self, path: Path) -> str:
        parts = {name: GeneratedPart(partial(self._place, name)) for name in self.makers}
        return self._expand_file(path, {**parts, "drop": self._drop})

    def _expand_file(self, path: Path, parts: Mapping[str, object]) -> str:
        workspace = self.document.problem.workspace
        file, source = workspace.show(path), read_text(path, workspace)
        refuse_secret_link(path, workspace)
        self.document.sources[file] = source
        return expand(source, file, {**self._quotes, **parts}, workspace, self._visible)

    def _visible(self, source: str, file: str) -> str:
        """The source without what is hidden, once it has been checked for slips that would spoil the page."""
        visible, doubts = without_hidden(source, file)
        for doubt in doubts:
            self.document.refuse(doubt, "it is left out")

        def about(text: str, message: str, hint: str) -> Diagnostic:
            line = visible.count("\n", 0, visible.find(text)) + 1
            return Diagnostic("warning", message, Place(file, line, text=source.split("\n")[line - 1]), hint)

        document = self.document
        outside_code = "".join(text for kind, text in regions(visible) if kind != "code")
        if stray := stray_dollar(visible):
            document.report(about(stray, "this `$` opens a formula that nothing closes", "write \\$ for a dollar sign"))
        if colour := _COLOUR.search(outside_code):
            hint = "write $\\textcolor{red}{\\text{...}}$, or mark it in bold"
            document.report(about(colour[0], "only a formula can have a colour", hint))
        if self._is_public and (folded := re.search(r"(?<!\\)<details\b", outside_code)):
            hint = "take the tags away if contestants may read it, or else make it a comment"
            document.refuse(about(folded[0], "this folded text would be printed open", hint), "it is shown")
        return visible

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
        checks = {"Math": self._formula, "Link": self._link, "Image": self._image}
        return checks[each["t"]](each["c"]) if each["t"] in checks else None

    def _formula(self, content: list[Any]) -> list[Node]:
        """TeX's comments are taken out here, since the judges' formats get a formula as it was typed."""
        document = self.document
        kind, formula = content
        if command := formulas.unsafe_command(formula):
            raise SpecError(f"`{command}` is not allowed in a formula", document.place_of(command))
        for colour in colours.COMMAND.findall(formula):
            place = document.place_of(formula)
            if colours.hex_digits(colour) == "ffffff":
                hint = "contestants could still copy it; make it a comment"
                document.refuse(Diagnostic("error", "this formula has white text", place, hint), "it is left out")
                return []
            if not colours.hex_digits(colour):
                message = f"`{excerpt(colour)}` is not a known colour, so it is printed in black"
                document.report(Diagnostic("warning", message, place, "write it as in #ff8000"))
        if _PERCENT.search(formula):
            message = "in a formula, `%` hides the rest of the line"
            hint = "write \\% or \\bmod; for a comment, write <!-- ... --> outside the formula"
            document.refuse(Diagnostic("error", message, document.place_of(formula), hint), "the rest is left out")
        return [node("Math", [kind, _PERCENT.sub(r"\1", formula).strip("\n")])]

    def _link(self, content: list[Any]) -> list[Node] | None:
        """A link to an attachment stays. One to a sample's file becomes its text, since no judge keeps it."""
        document = self.document
        _, text, (target, _) = content
        if not is_file_link(target):
            return None
        path = unquote(target).removeprefix("./")
        if (name := path.removeprefix(f"{FOLDER}/")) in attachment_names(document.problem):
            return [node("Link", [NO_ATTRIBUTES, text, [handouts.attachment_address(name), ""]])]
        if not any(path in sample.files for sample in document.samples):
            message = f"this links to `{excerpt(target)}`, a file that contestants do not get"
            hint = "put the file in attachments/, or link to an https:// address; write \\( if no link is meant"
            document.refuse(Diagnostic("error", message, document.place_of(target), hint), "only its text is shown")
        return list(text)

    def _image(self, content: list[Any]) -> list[Node]:
        document = self.document
        attributes, description, (target, _) = content
        if target.startswith(("http://", "https://", "//")):
            message = f"the image {excerpt(target)} is not fetched; the statement links to it"
            document.diagnostics.append(
                Diagnostic("warning", message, document.place_of(target), "save it beside the statement")
            )
            return [node("Link", [NO_ATTRIBUTES, [node("Str", target)], [target, ""]])]
        try:
            return [node("Image", [attributes, description, [document.images.add(target), ""]])]
        except SpecError as error:
            raise SpecError(error.diagnostic.message, document.place_of(target), error.diagnostic.hint) from None
        except OSError:
            raise SpecError(f"cannot read the image {excerpt(target)}", document.place_of(target)) from None
