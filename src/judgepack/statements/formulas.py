"""TeX formulas: one dialect that pandoc, LaTeX, KaTeX and MathJax all read, and its way into MathML and Typst."""

from __future__ import annotations

import html
import re
import unicodedata

from judgepack.statements import pandoc

# What setters learn on judges that use KaTeX, or from plain TeX.
_SYNONYMS = {
    "lt": "<",
    "gt": ">",
    "dbinom": r"\binom",
    "tbinom": r"\binom",
    "infin": r"\infty",
    "and": r"\land",
    "or": r"\lor",
    "xor": r"\oplus",
    "empty": r"\emptyset",
    "varnothing": r"\emptyset",
    "rarr": r"\to",
    "larr": r"\gets",
    "bold": r"\mathbf",
    "space": "\\ ",
    "degree": r"^\circ",
    "cfrac": r"\frac",
    "emph": r"\textit",
    **dict.fromkeys(("textup", "textnormal", "textsc"), r"\text"),
    "bm": r"\boldsymbol",
    **{letter: rf"\mathbb{{{letter}}}" for letter in "NZQR"},
    **dict.fromkeys(("tiny", "scriptsize", "small", "normalsize", "large", "Large", "LARGE", "huge", "Huge"), ""),
}
_FONT_SWITCHES = {"\\rm", "\\bf", "\\it", "\\tt", "\\sf", "\\cal"}
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)

# LaTeX on a judge would obey these wherever they stand, even in a part of a formula that pandoc skips.
_UNSAFE = re.compile(
    r"\^\^|\\(?:@*input|include\w*|\w+input\w*|(?:sub)?import|open(?:in|out)|read(?:line)?|write|immediate|special"
    r"|\w*lua\w*|csname|catcode|scantokens|makeatletter|[egx]?def|let|href|url|usepackage|(?:If|Input)\w*File\w*)"
    r"(?![A-Za-z])|\\begin\s*\{(?!(?:[pbBvV]?matrix|smallmatrix|[dr]?cases|array|subarray|split"
    r"|aligned(?:at)?|gathered)\*?\})"
)

# Symbols that pandoc still writes under names that Typst has dropped.
_TYPST_NAMES = {
    "sect": "∩",
    "sect.big": "⋂",
    "sect.sq": "⊓",
    "minus.circle": "⊖",
    "times.circle": "⊗",
    "times.circle.big": "⨂",
    "dot.circle": "⊙",
    "dot.circle.big": "⨀",
    "bracket.l.double": "⟦",
    "bracket.r.double": "⟧",
}
_TYPST_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"| ?\\\| ?|\\.|&|[a-z]+(?:\.[a-z]+)*')

_OPERAND_END = r'(</(?:mi|mn|msub|msup|msubsup|mfrac|msqrt)>|"postfix">.</mo>)'
_FUNCTION = r'(<mrow><mi mathvariant="normal">\w+</mi><mo>&#8289;</mo></mrow>)'
_THIN_SPACE = '<mspace width="0.167em"></mspace>'
_MATHML_MENDS = (
    (r'</?semantics>|<annotation .*?</annotation>| xmlns="http://www.w3.org/1998/Math/MathML"', ""),
    # Pandoc takes every bar for an opening one, and so the sign in |a| + |b| for a unary one.
    (_OPERAND_END + r"(<mo [^>]*>\|</mo>)<mi>([-+−⋅×⊕±])</mi>", r"\1\2<mo>\3</mo>"),
    (_OPERAND_END + f"(?={_FUNCTION}|<msu[bp]>{_FUNCTION})", r"\1" + _THIN_SPACE),
    (
        f"(?<!<msub>)(?<!<msup>)(?<!<munder>)(?<!<msubsup>){_FUNCTION}(?=<m[in]|<msu|<mfrac)",
        r"<mrow>\1" + _THIN_SPACE + "</mrow>",
    ),
)


def portable(formula: str) -> str:
    """The same formula in the common dialect."""
    # These would open a second display inside $$.
    formula = re.sub(r"\\(begin|end)\{(align|gather)\*?\}", r"\\\1{\2ed}", formula)
    formula = re.sub(r"\\(?:begin|end)\{equation\*?\}|\\nonumber\b|\\notag\b", "", formula)
    formula = re.sub(r"\\tag\{([^{}]*)\}", r"\\qquad\\text{(\1)}", formula)
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(formula):
        if token == "{":
            groups.append([])
        elif token == "}" and len(groups) > 1:
            inner = _group(groups.pop())
            groups[-1].append("{" + inner + "}")
        else:
            groups[-1].append(_SYNONYMS.get(token[1:], token) if token[0] == "\\" else token)
    text = re.sub(r"^\s+|(?<!\\)\s+$", "", "{".join(map(_group, groups)))
    # KaTeX breaks a line at \\ anywhere; LaTeX only inside an environment.
    return rf"\begin{{gathered}}{text}\end{{gathered}}" if "\\\\" in groups[0] and "\\begin" not in groups[0] else text


def _group(tokens: list[str]) -> str:
    """Turn the commands that act on the rest of a group into ones that take arguments."""
    if "\\over" in tokens:
        middle = tokens.index("\\over")
        return rf"\frac{{{_group(tokens[:middle])}}}{{{_group(tokens[middle + 1 :])}}}"
    for position, token in enumerate(tokens):
        if token == "\\textcolor":
            # Pandoc reads only \color, which outside braces would reach the end of the group.
            coloured = "".join(tokens[position + 1 : position + 3])
            return "".join(tokens[:position]) + rf"{{\color{coloured}}}" + _group(tokens[position + 3 :])
        if token in _FONT_SWITCHES:
            return "".join(tokens[:position]) + rf"\math{token[1:]}{{{_group(tokens[position + 1 :])}}}"
    return "".join(tokens)


def unsafe_command(formula: str) -> str | None:
    """A command with which TeX could read or write files, or run code."""
    found = _UNSAFE.search(formula)
    return found[0] if found else None


def left_unconverted(page: str) -> list[str]:
    """The formulas that pandoc could not turn into MathML, in the HTML that it wrote."""
    spans = re.findall(r'<span\s+class="math (?:inline|display)">\$+(.*?)\$+</span>', page, re.DOTALL)
    return [html.unescape(span) for span in spans]


def fault_in(formula: str) -> str:
    """Why pandoc cannot read it."""
    found = re.search(r"unexpected (.*)", pandoc.complaints(f"$${formula}$$"))
    reason = found[1].replace("control sequence", "command") if found else "syntax"
    return (
        "it ends too early; check its braces" if reason.startswith(("end of input", "eof")) else f"unexpected {reason}"
    )


def mend_mathml(page: str) -> str:
    """Space pandoc's MathML as TeX would, and let typewriter text be copied as the letters that it shows."""
    for pattern, replacement in _MATHML_MENDS:
        page = re.sub(pattern, replacement, page, flags=re.DOTALL)
    return re.sub(
        '(?<=<mtext mathvariant="monospace">)[^<]*',
        lambda text: re.sub("[𝙰-𝟿]+", lambda letters: unicodedata.normalize("NFKC", letters[0]), text[0]),
        page,
    )


def for_typst(formula: str) -> str:
    """Keep the commas of 1{,}000 from being spaced as punctuation."""
    return re.sub(r"\d+(?:\{,\}\d{3})+", lambda number: rf"\text{{{number[0].replace('{,}', ',')}}}", formula)


def mend_typst(math: str) -> str:
    """Pandoc's Typst math with today's symbol names, no gaps inside |x|, and a gap before each condition of `cases`."""

    def mend(token: re.Match[str]) -> str:
        if token[0] == "&" and "cases(" in math:
            return "quad &"
        return _TYPST_NAMES.get(token[0], token[0].strip(" ") if "|" in token[0] else token[0])

    return _TYPST_TOKEN.sub(mend, math)
