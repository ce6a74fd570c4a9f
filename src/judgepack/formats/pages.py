"""A statement as the four HTML fields that HUSTOJ and QDUOJ have, spelled so that those sites leave it as it is."""

from __future__ import annotations

import re
from collections.abc import Mapping

from judgepack.finished import Statement
from judgepack.formats import prose
from judgepack.formats.draft import Draft
from judgepack.formats.samples import put_unprinted_beside, samples_section
from judgepack.statements.markup import markdown_text, paragraphs

_FORMULA = r"\\\([^<]*?\\\)|\\\[[^<]*?\\\]"
_DOLLAR = re.compile(rf"<code\b.*?</code>|<[^>]*>|{_FORMULA}|(?P<dollar>\$)", re.DOTALL)
# HUSTOJ puts a tag inside these words, which would end a formula. Of its longer list, they are those that prose has.
_FILTERED_WORD = re.compile(r"(?=expression|applet|meta|xml|link|script|embed|object|onload|onstart|onstop).", re.I)


def html_fields(draft: Draft, statement: Statement, urls: Mapping[str, str], shown: int) -> list[str]:
    """Description, input, output and hint. The site shows the first `shown` samples, and the hint has the rest."""
    if not statement.sections:
        assert statement.pdf
        name = f"{draft.name}.{statement.language}.pdf"
        draft.beside[name] = draft.part(statement.pdf)
        draft.steps.append(f"Attach {name}, which stands beside the archive, to the description.")
    samples = samples_section(draft, statement, skip=shown)
    put_unprinted_beside(draft, skip=shown)
    fields = (
        prose.body(statement, ["story"], bare="story") or markdown_text(statement.title),
        prose.body(statement, ["input", "constraints", "subtasks"], bare="input"),
        prose.body(statement, ["output", "interaction"], bare="output"),
        paragraphs(samples, prose.body(statement, ["notes"], bare=None if samples else "notes")),
    )
    # QDUOJ refuses an empty input or output.
    *required, hint = (_as_both_read_it(prose.as_html(draft, field, urls)) for field in fields)
    return [*(field or "<p>-</p>" for field in required), hint]


def _as_both_read_it(html: str) -> str:
    """Two dollar signs in one run of text would make a formula, and QDUOJ drops the tag `del`."""
    html = _DOLLAR.sub(lambda found: "<span>$</span>" if found["dollar"] else found[0], html)
    return re.sub("<(/?)del>", r"<\1s>", html)


def for_hustoj(html: str) -> str:
    """It reads `[b]` as BBCode, also where the bracket is written as a number. MathJax reads across a comment."""
    html = re.sub(_FORMULA, lambda formula: _FILTERED_WORD.sub(r"\g<0><!---->", formula[0]), html)
    return html.replace("[", "&lsqb;")
