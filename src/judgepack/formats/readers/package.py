"""What a reader makes of a package: the same for every format, and not yet laid out as files."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from judgepack.diagnostics import Diagnostic, Place, Rejected
from judgepack.formats.readers.tree import File, Tree


def not_imported(fault: Rejected) -> Diagnostic:
    return replace(fault.diagnostic, level="warning", message=f"NOT imported: {fault.diagnostic.message}")


@dataclass(eq=False)
class Case:
    name: str
    input: File | str
    """Its file, or the command that generates it."""
    answer: File | None = None
    sample: bool = False
    transcript: File | None = None
    description: File | None = None
    validators: tuple[str, ...] = ()
    """The commands that the package validates it with."""
    shown_input: File | None = None
    shown_answer: File | None = None
    """What the statement shows of a sample, where that is not what is judged."""

    @property
    def files(self) -> dict[str, File]:
        """By the endings that they have here."""
        parts = {
            "in": self.input,
            "ans": self.answer,
            "interaction": self.transcript,
            "in.statement": self.shown_input,
            "ans.statement": self.shown_answer,
        }
        return {ending: file for ending, file in parts.items() if isinstance(file, File)}


@dataclass
class Group:
    name: str
    points: Fraction
    cases: list[Case]
    summed: bool = False
    depends: Sequence[str] = ()
    weights: Sequence[Fraction] = ()
    """What each case of a summed group is worth, where the package says so."""


@dataclass
class Prose:
    """A statement or an editorial in one language."""

    place: Place
    parts: list[tuple[Literal["markdown", "tex", "polygon", "html", "heading"], str]] = field(default_factory=list)
    """Each text with its markup. A heading's text is the key of its section, such as `input`."""
    folders: Sequence[Tree] = ()
    """Where its images are looked for."""
    pdf: File | None = None


@dataclass
class Package:
    format: str
    name: str
    """What its id is made from."""
    place: Place
    titles: dict[str, str] = field(default_factory=dict)
    """By language, "" for any."""
    seconds: Fraction | None = None
    mebibytes: Fraction | None = None
    keys: dict[str, object] = field(default_factory=dict)
    """Further keys of problem.yaml, as they are to be written."""
    cases: list[Case] = field(default_factory=list)
    """In the order of judging."""
    groups: list[Group] = field(default_factory=list)
    statements: dict[str, Prose] = field(default_factory=dict)
    editorials: dict[str, Prose] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    """Programs and documents, by their paths under problems/ID/."""
    attachments: dict[str, File] = field(default_factory=dict)
    """By their paths under problems/ID/attachments/."""
    solutions: dict[str, bytes] = field(default_factory=dict)
    """By their paths under reference/ID/."""
    unrunnable: list[str] = field(default_factory=list)
    """The solutions whose language is not known here."""
    undecided: list[str] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def undecide(self, sentence: str, place: Place | None = None) -> None:
        """For whatever bears on judging and is not carried over: nothing is packed until the setter has decided.

        The sentence says what the package states, and what to decide. It must make sense in problem.yaml, alone.
        """
        if sentence not in self.undecided:
            self.undecided.append(sentence)
            self.warn(f"undecided: {sentence}", place or self.place)

    def warn(self, message: str, place: Place | None = None, hint: str = "") -> None:
        self._add(Diagnostic("warning", message, place, hint))

    def note(self, message: str, place: Place | None = None, hint: str = "") -> None:
        self._add(Diagnostic("note", message, place, hint))

    def _add(self, diagnostic: Diagnostic) -> None:
        if diagnostic not in self.diagnostics:
            self.diagnostics.append(diagnostic)
