"""The statements and the editorial of a Hydro problem, and the samples that stand in their text."""

from __future__ import annotations

import html
import re

from judgepack.diagnostics import Place
from judgepack.formats.readers.package import Package, Prose
from judgepack.formats.readers.prose import language_of
from judgepack.formats.readers.samples import add_samples, typed
from judgepack.formats.readers.settings import text_of
from judgepack.formats.readers.tree import Tree
from judgepack.workspace.folders import LANGUAGE

_SAMPLE = re.compile(r"^(`{3,}) *(input|output)(\d+) *\n(.*?)^\1`* *$\n*", re.MULTILINE | re.DOTALL)
_HTML_SAMPLE = re.compile(
    r"""<pre[^<>]*>\s*<code[^<>]*\blanguage-(input|output)(\d+)\b[^<>]*>([^<]*)</code>\s*</pre>\s*"""
)
_SAMPLE_WORD = r"(?:Samples?|Examples?|\w{0,4}(?:样例|示例))"
_EMPTY_SAMPLE_HEADING = re.compile(
    rf"^#+ *{_SAMPLE_WORD}.{{0,12}}\n\s*(?=^#|\Z)|<h\d>\s*{_SAMPLE_WORD}[^<]{{0,12}}</h\d>\s*(?=<h\d|\Z)", re.MULTILINE
)


def add_statements(package: Package, tree: Tree, content: str, interactive: bool) -> None:
    """`content` is the statement in problem.yaml, which counts where no file has one."""
    attached = [tree.folder("additional_file")]
    matches = ((re.fullmatch(rf"problem(?:_({LANGUAGE}))?\.md", file.name), file) for file in tree.own_files)
    texts = [(match[1], text_of(file), file.place) for match, file in matches if match and not file.fault]
    if not texts and content:
        texts = [(None, content, Place(f"{tree.path}/problem.yaml"))]
    samples: dict[tuple[str, ...], tuple[str, str]] = {}
    for language, text, place in texts:
        # In an interactive problem the samples are a conversation, not the interactor's files.
        body, shown = (text, []) if interactive else _without_samples(text)
        samples |= {key: sides for sides in shown if (key := tuple(sides[0].split())) not in samples}
        embedded = re.fullmatch(r"\s*@\[(?:pdf|PDF)\]\(file://([^()?]+)[^()]*\)\s*", body)
        prose = Prose(place, [], attached, embedded and attached[0].file(embedded[1]))
        if not prose.pdf:
            prose.parts = [("html" if re.match(r"\s*<(?:h\d|p|div)\b", body) else "markdown", body)]
        package.statements[(language or language_of(text)).replace("_", "-")] = prose
    add_samples(package, [typed(*sides) for sides in samples.values()])
    if not texts and (pdf := tree.file("problem.pdf")):
        package.statements[language_of(package.titles.get("", ""))] = Prose(pdf.place, pdf=pdf)
    for file in [file for file in tree.folder("solution").own_files if file.suffix in (".md", ".txt", "")][:1]:
        text = text_of(file)
        package.editorials[language_of(text)] = Prose(file.place, [("markdown", text)], attached)


def _without_samples(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The rest of the text, and each sample that has both of its blocks."""
    blocks = {(side, number): content for _, side, number, content in _SAMPLE.findall(text)}
    blocks |= {(side, number): html.unescape(content) for side, number, content in _HTML_SAMPLE.findall(text)}
    whole = [number for side, number in blocks if side == "input" and ("output", number) in blocks]
    text = _SAMPLE.sub(lambda block: "" if block[3] in whole else block[0], text)
    text = _HTML_SAMPLE.sub(lambda block: "" if block[2] in whole else block[0], text)
    return _EMPTY_SAMPLE_HEADING.sub("", text), [(blocks["input", each], blocks["output", each]) for each in whole]
