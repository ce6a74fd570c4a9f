"""The statements of a task in the Italian layout, and the samples that it hands to contestants."""

from __future__ import annotations

import re
from pathlib import PurePosixPath

from judgepack.formats.languages import LANGUAGE_CODES
from judgepack.formats.readers.package import Package, Prose
from judgepack.formats.readers.pairs import paired
from judgepack.formats.readers.samples import add_samples, typed
from judgepack.formats.readers.settings import text_of
from judgepack.formats.readers.tree import Tree

_SECTIONS = {
    "InputFile": "input",
    "OutputFile": "output",
    "Interaction": "interaction",
    "Constraints": "constraints",
    "Scoring": "subtasks",
    "Explanation": "notes",
}
_SECTION = re.compile(rf"\\({'|'.join(_SECTIONS)})\b")
_EXAMPLES = re.compile(r"\\Examples?\b|\\begin\{example\}.*?\\end\{example\}", re.DOTALL)
_TYPED = re.compile(r"\\exmp\{%?\n?([^{}\\]*?)%?\n?\}\{%?\n?([^{}\\]*?)%?\n?\}")
_SOLUTION = re.compile(
    r"\\begin\s*\{solution\}.*?(?:\\end\s*\{solution\}|\Z)"
    r"|(?:(?<!command)(?<!\\def)\\Solution\b(?!\s*\})|\\(?:sub)*section\*?\s*\{\s*(?:Solution|Soluzion[ei])s?\s*\}).*",
    re.DOTALL,
)
"""The editorial, which the statement's file may hold too."""


def add_statements_and_samples(package: Package, tree: Tree, primary_language: str) -> None:
    """CMS shows the PDFs. The source is used only for a language that has none."""
    folder = tree.folder("statement", "testo")
    examples: list[tuple[str, str]] = []
    for ending in (".pdf", ".md", ".tex"):
        for file in (file for file in folder.own_files if file.suffix == ending and not file.fault):
            stem = PurePosixPath(file.name).stem
            language = primary_language if stem in ("statement", "testo") else LANGUAGE_CODES.get(stem)
            if language is None or language in package.statements or not re.fullmatch(r"[a-z]{2,3}", language):
                continue
            prose = package.statements[language] = Prose(file.place, [], [folder], file if ending == ".pdf" else None)
            if ending == ".md":
                prose.parts = [("markdown", text_of(file))]
            elif ending == ".tex":
                text = _SOLUTION.sub("", text_of(file))
                examples = examples or _TYPED.findall(text)
                _add_sections(prose, text)
    if "interactor" not in package.keys:
        handed_out = (paired(tree.folder("att")) or paired(folder)).values()
        shown = [(given, answer) for given, answer in handed_out if answer and not (given.fault or answer.fault)]
        add_samples(package, shown or [typed(*example) for example in examples])


def _add_sections(prose: Prose, text: str) -> None:
    text = re.sub(r"\\makebox(?:\[[^\]\n]*\])*", "", text)
    text = re.sub(r"\\(begin|end)\{warning\}", r"\\\1{quote}", text)
    story, *rest = _SECTION.split(_EXAMPLES.sub("", text))
    names = "\\providecommand{\\inputfile}{\\texttt{input.txt}}\\providecommand{\\outputfile}{\\texttt{output.txt}}\n"
    prose.parts = [("tex", story)]
    for command, body in zip(rest[::2], rest[1::2], strict=True):
        prose.parts += [("heading", _SECTIONS[command]), ("tex", names + body)]
