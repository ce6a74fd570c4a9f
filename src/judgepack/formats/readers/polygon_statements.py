"""The statements, tutorials and examples of a Polygon package."""

from __future__ import annotations

import json
import re
from typing import Any
from xml.etree.ElementTree import Element

from judgepack.diagnostics import excerpt
from judgepack.formats.languages import LANGUAGE_CODES
from judgepack.formats.polygon import SECTIONS
from judgepack.formats.readers.package import Package, Prose
from judgepack.formats.readers.settings import text_of
from judgepack.formats.readers.tree import File, Tree
from judgepack.workspace.folders import LANGUAGE

_HOMES = ("statements", "statement-sections")


def add_statements(package: Package, tree: Tree, root: Element) -> None:
    titles = {each.get("language", ""): each.get("value", "") for each in root.findall("names/name")}
    names = dict.fromkeys([*titles, *(each.get("language", "") for each in root.iter("statement"))])
    for position, name in enumerate(names):
        if not re.fullmatch(LANGUAGE, language := LANGUAGE_CODES.get(name.lower(), name)):
            # The codes from qaa on are set aside for languages that have none.
            language = f"qa{chr(ord('a') + position % 26)}"
            package.note(f"no code is known for the language `{excerpt(name)}`, so its files are named `{language}`")
        package.titles |= {language: titles[name]} if titles.get(name) else {}
        folders = [tree.folder(f"{home}/{name}") for home in _HOMES]
        texts = _sections(package, *folders)
        statement = Prose(package.place, [], folders, tree.file(f"statements/.pdf/{name}/problem.pdf"))
        for key, (section, *_) in SECTIONS.items():
            if texts.get(key):
                statement.parts += [("heading", section), ("polygon", texts[key])]
        if statement.parts or statement.pdf:
            package.statements[language] = statement
        elif source := folders[0].file("problem.tex"):
            package.statements[language] = Prose(source.place, [("polygon", _olymp(text_of(source)))], folders)
        if texts.get("tutorial"):
            package.editorials[language] = Prose(package.place, [("polygon", texts["tutorial"])], folders)
        package.keys["author"] = package.keys.get("author") or texts.get("authorName", "")


def example(package: Package, tree: Tree, number: int) -> tuple[File | None, File | None]:
    """The input and output that the statement shows for this sample, which its author may have typed."""
    name = f"example.{number:02}"
    folders = [folder for home in _HOMES for folder in tree.folder(home).folders]
    for folder in folders:
        if name in folder.files:
            return folder.files[name], folder.file(f"{name}.a")
    for folder in folders:
        samples = _properties(package, folder).get("sampleTests")
        if isinstance(samples, list) and len(samples) >= number and isinstance(sample := samples[number - 1], dict):
            path = f"{folder.path}/problem-properties.json"
            given, answer = (str(sample.get(side) or "").encode(errors="replace") for side in ("input", "output"))
            return File.holding(path, given), File.holding(path, answer)
    return None, None


def _properties(package: Package, statement: Tree) -> dict[str, Any]:
    if file := statement.file("problem-properties.json"):
        try:
            return dict(json.loads(text_of(file)))
        except (ValueError, TypeError, RecursionError):
            package.warn("this is not a JSON object, so it is not read", file.place)
    return {}


def _sections(package: Package, statement: Tree, sections: Tree) -> dict[str, str]:
    sources = (file for file in sections.own_files if file.suffix == ".tex" and not file.fault)
    texts = {file.name.removesuffix(".tex"): text_of(file) for file in sources}
    texts |= {key: text for key, text in _properties(package, statement).items() if isinstance(text, str)}
    return {key: text.encode(errors="replace").decode().replace("\r\n", "\n").strip() for key, text in texts.items()}


def _olymp(text: str) -> str:
    """A whole statement for olymp.sty, without its frame and its examples."""
    text = re.sub(r"\\begin\{problem\}.*|\\end\{problem\}", "", text)
    text = re.sub(r"\\Examples?\b|\\begin\{example\w*\}.*?\\end\{example\w*\}", "", text, flags=re.DOTALL)
    return re.sub(r"\\(Input|Output)File\b|\\(Interaction|Scoring|Notes?)\b", r"\\section*{\1\2}", text)
