"""Statements in TeX, as the ICPC's class and Polygon's style read them, turned into Markdown."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from urllib.parse import quote

from judgepack.formats.readers.settings import text_of
from judgepack.formats.readers.tree import Tree
from judgepack.statements import pandoc
from judgepack.statements.cleaning import clean
from judgepack.statements.convert import write_markdown
from judgepack.statements.pandoc import Node, node, nodes, plain_text, raw, rewrite
from judgepack.workspace.text import MAX_TEXT_SIZE

_DEFINITIONS = r"""
\newcommand{\problemname}[1]{}
\newcommand{\illustration}[3]{

\includegraphics[width=#1\textwidth]{#2}

{\em #3}

}
\newenvironment{Input}{\section*{Input}}{}
\newenvironment{Output}{\section*{Output}}{}
\newenvironment{Interaction}{\section*{Interaction}}{}
\newenvironment{wrapfigure}[3][]{\begin{figure}}{\end{figure}}
\newenvironment{wraptable}[3][]{}{}
\newenvironment{multicols}[1]{}{}
\newcommand{\parbox}[3][]{#3}
\newcommand{\scalebox}[2]{#2}
\newcommand{\resizebox}[3]{#3}
\newcommand{\raisebox}[2]{#2}
\newcommand{\epigraph}[2]{\begin{quote}#1

#2\end{quote}}
"""
# Layout that means nothing outside TeX, and what pandoc resolves only when it does not keep raw TeX.
_HARMLESS = re.compile(
    r"no(?:indent|break|pagebreak|linebreak)|indent|centering|ragged\w+|[vh](?:space|skip|fill|fil|box|rule)|mbox"
    r"|(?:new|clear)page|(?:page|line)break|(?:small|med|big)(?:skip|break)|(?:eq|page|auto|c|C)?ref|label|[vh]?phantom"
    r"|(?:script|footnote|normal)size|tiny|small|[lL]arge|LARGE|[hH]uge|set(?:length|counter)|addto\w+|par(?:skip|indent)"
    r"|(?:re)?new(?:command|environment)|providecommand|DeclareMathOperator|[egx]?def|let|usepackage|documentclass"
    r"|graphicspath|(?:this)?pagestyle|enlargethispage|[hc]line|rule|relax|sloppy|protect|color|captionsetup|par"
    r"|(?:next|remaining)samples?|flush(?:left|right)|samepage|(?:sf|rm|tt)(?:family)?|normalfont|selectfont|xspace|[be]group"
)
_COMMENT = re.compile(r"(\\begin\{(verbatim|lstlisting)\}.*?\\end\{\2\})|^[ \t]*%[^\n]*\n", re.MULTILINE | re.DOTALL)
"""A line of comment; or, in group 1, a listing, whose lines are no comments."""
_HIDDEN = re.compile(
    r"\\iffalse\b.*?\\fi\b|\\begin\{comment\}.*?\\end\{comment\}|%[^\n]*"
    r"|(?P<kept>\\begin\{(?P<listing>verbatim|lstlisting)\}.*?\\end\{(?P=listing)\}|\\.)",
    re.DOTALL,
)
_PARTIAL_RULE = re.compile(r"\\(?:cline|hhline|cmidrule(?:\[[^\]]*\])?(?:\(\w*\))?) *\{[^{}]*\}")
_DISPLAYED_IMAGE = re.compile(r"(?:\\\[|\$\$)\s*(\\includegraphics(?:\[[^\]]*\])?\{[^{}]*\})\s*(?:\\\]|\$\$)")
_INPUT = re.compile(r"\\(?:input|include)\s*\{([^{}]+)\}")
_DRAWING = re.compile(r"\\begin\{(tikzpicture|picture|pspicture|asy)\}.*?\\end\{\1\}", re.DOTALL)
_MAX_INPUTS = 50


def title_in(text: str) -> str:
    """From `\\problemname`, or from the comment that Kattis's tools prefer to it."""
    if plain := re.search(r"(?m)^%+\s*plainproblemname:(.*)", text):
        return plain[1].strip()
    found = re.search(r"\\problemname\s*\{((?:\\.|[^{}\\]|\{[^{}]*\})*)\}", _COMMENT.sub(r"\1", text))
    return plain_text(pandoc.read(found[1], "latex")).strip() if found else ""


def without_comments(text: str) -> str:
    """Without what TeX does not print: from `%` to the end of its line, and the usual ways to hide a passage."""
    return _HIDDEN.sub(lambda found: found["kept"] or "", text)


def tex_to_markdown(text: str, folders: Sequence[Tree]) -> tuple[str, list[str]]:
    """The Markdown, and the commands whose effect it lacks. Raises SpecError where pandoc cannot read the TeX."""
    text = _with_inputs(_COMMENT.sub(r"\1", text), folders)
    lost = [f"the drawing in `{name}`" for name in _DRAWING.findall(text)]
    text = _DISPLAYED_IMAGE.sub(r"\n\n\1\n\n", _PARTIAL_RULE.sub("", _DRAWING.sub("", text)))
    text = _DEFINITIONS + _with_plain_items(text)
    skipped = (each["c"][1] for each in nodes(pandoc.read(text, "latex+raw_tex")) if each["t"].startswith("Raw"))
    commands = filter(None, (re.match(r"\\(begin\{)?([A-Za-z]+)", written) for written in skipped))
    unknown = {command[2]: bool(command[1]) for command in commands if not _HARMLESS.fullmatch(command[2])}
    # Pandoc would drop an unknown command's arguments. Defined as nothing, it leaves them as text.
    emptied = "".join(f"\\newcommand{{\\{name}}}{{}}" for name, is_environment in unknown.items() if not is_environment)
    blocks = rewrite(pandoc.read(emptied + text, "latex"), _simplified)
    return write_markdown([rewrite(clean(blocks), _digits_apart)])[0], [
        *dict.fromkeys(lost),
        *(f"`{name}`" for name in unknown),
    ]


def from_polygon(text: str) -> str:
    """Polygon's dialect as LaTeX."""
    text = re.sub(r"\\(t|tt|bf|it)\{", lambda font: f"\\text{'tt' if font[1] == 't' else font[1]}{{", text)
    return re.sub(r"<<([^<>$\n]*(?:\$[^$\n]*\$[^<>$\n]*)*)>>", r"«\1»", text)


def _with_inputs(text: str, folders: Sequence[Tree]) -> str:
    position = 0
    for _ in range(_MAX_INPUTS):
        if len(text) > MAX_TEXT_SIZE or not (found := _INPUT.search(text, position)):
            break
        name = posixpath.normpath(found[1].strip())
        files = (folder.file(name, f"{name}.tex") for folder in folders)
        file = next((file for file in files if file and not file.fault), None)
        text = text[: found.start()] + _COMMENT.sub(r"\1", text_of(file)) + text[found.end() :] if file else text
        position = found.start() if file else found.end()
    return text


def _with_plain_items(text: str) -> str:
    """Markdown's lists have no labels, so each becomes the start of its item."""
    text = re.sub(r"\\(begin|end)\{description\}", r"\\\1{itemize}", text)
    return re.sub(r"\\item *\[([^\[\]\n]+)\]", r"\\item \\textbf{\1} ", text)


def _digits_apart(each: Node) -> list[Node] | None:
    """In Markdown a `$` that a digit follows is a price, and closes no formula."""
    if each["t"] not in ("Para", "Plain"):
        return None
    inlines: list[Node] = []
    for inline in each["c"]:
        if inlines and inlines[-1]["t"] == "Math" and inline["t"] == "Str" and inline["c"][:1].isdigit():
            inlines += [raw("commonmark", f"&#{ord(inline['c'][0])};"), node("Str", inline["c"][1:])]
        else:
            inlines.append(inline)
    return [node(each["t"], inlines)]


def _simplified(each: Node) -> list[Node] | None:
    """Only what Markdown can spell."""
    match each["t"]:
        case "Header":
            return [node("Header", [each["c"][0] + 1, *each["c"][1:]])]
        case "Math":
            return [node("Math", [each["c"][0], _unnumbered(each["c"][1])])]
        case "Underline":
            return [node("Emph", each["c"])]
        case "SmallCaps":
            return list(each["c"])
        case "Emph" if not plain_text(each).strip() and all(inner["t"] != "Image" for inner in nodes(each)):
            return []
        case "Code" if each["c"][1] != (text := each["c"][1].strip()):
            # Around a formula in `\texttt`. Markdown would lose these spaces.
            before, after = ([{"t": "Space"}] * (end == " ") for end in (each["c"][1][0], each["c"][1][-1]))
            return [*before, node("Code", [each["c"][0], text]), *after] if text else before
        case "Figure":
            caption = [node("Para", [node("Emph", block["c"])]) for block in each["c"][1][1] if block["t"] == "Plain"]
            return [*(node("Para", one["c"]) if one["t"] == "Plain" else one for one in each["c"][2]), *caption]
        case "Image":
            return [node("Image", [each["c"][0], [], [quote(each["c"][2][0].replace('"', "")), ""]])]
    return None


def _unnumbered(formula: str) -> str:
    """Without labels, and in the environments that may stand between `$$`."""
    if "{eqnarray" in formula:
        formula = re.sub(r"&([^&\n]*)&", r"&\1", formula)
    formula = re.sub(r"\\(begin|end)\{(?:eqnarray|flalign)\*?\}", r"\\\1{aligned}", formula)
    formula = re.sub(r"\\(begin|end)\{multline\*?\}", r"\\\1{gathered}", formula)
    formula = re.sub(r"\\(begin|end)\{alignat\*?\}", r"\\\1{alignedat}", formula)
    return re.sub(r"\\label\{[^{}]*\}|\\(?:begin|end)\{displaymath\}", "", formula)
