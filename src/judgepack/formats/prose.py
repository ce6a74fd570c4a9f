"""Statements, cut and converted as judges want them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from judgepack.finished import Section, Statement
from judgepack.formats.draft import Draft, listed
from judgepack.formats.samples import samples_section
from judgepack.statements import convert
from judgepack.statements.markup import markdown_text, paragraphs
from judgepack.statements.wording import Wording

DOLLARS = ("$", "$")


def statements_of(draft: Draft) -> list[Statement]:
    """At least one, English first: a problem with none gets a blank one, and a warning."""
    if draft.finished.statements:
        return [replace(each, language=each.language.replace("_", "-")) for each in draft.finished.statements.values()]
    draft.remark("warning", "the problem has no statement, so the archive shows only its title")
    title = draft.problem.title()
    headings = {"samples": Wording(draft.problem.workspace, "en").heading("samples")}
    return [Statement("en", title, {"story": markdown_text(title)}, headings, "", None, None)]


def only_statement(draft: Draft) -> Statement:
    """For a judge without translations."""
    first, *others = statements_of(draft)
    if others:
        draft.omitted.append(f"the statement in {listed(other.language for other in others)}")
    return first


def body(statement: Statement, sections: Iterable[Section] | None = None, bare: Section | None = None) -> str:
    """Those sections that it has, or all, under their headings. The judge prints the heading of the `bare` one."""
    wanted = statement.sections if sections is None else set(sections)
    texts = []
    for section, text in statement.sections.items():
        if section not in wanted:
            continue
        heading = f"## {markdown_text(statement.headings.get(section, ''))}\n"
        if section == bare:
            texts.append(text.removeprefix(heading))
        elif section == "story" or text.startswith("## "):
            texts.append(text)
        else:
            texts.append(f"{heading}\n{text}")
    return paragraphs(*texts)


def images_of(statements: Iterable[Statement]) -> dict[str, Path]:
    return dict(sorted(image for statement in statements for image in statement.images.items()))


def as_markdown(draft: Draft, text: str, urls: Mapping[str, str], inline: tuple[str, str], merged: bool) -> str:
    """`merged` is for a judge whose tables can join cells."""
    key: list[object] = ["markdown", text, dict(urls), inline, merged]
    return text and _converted(draft, key, lambda: convert.to_markdown(text, inline, urls, merged))


def as_html(draft: Draft, text: str, urls: Mapping[str, str]) -> str:
    return text and _converted(draft, ["html", text, dict(urls)], lambda: convert.to_html(text, images=urls))


def as_tex(draft: Draft, text: str) -> str:
    return text and _converted(draft, ["tex", text], lambda: convert.to_tex(text))


def _converted(draft: Draft, key: list[object], conversion: Callable[[], str]) -> str:
    """Conversions start pandoc, which a build after a solution's edit should not wait for."""
    return draft.engine.store.memo(["statement as", *key], conversion).strip() + "\n"


def put_beside(
    draft: Draft, inline: tuple[str, str] = DOLLARS, spelling: Mapping[int, str] | None = None, merged: bool = False
) -> None:
    """For a judge whose statements are typed in on the site: Markdown to paste, with its images."""
    names = []
    for statement in draft.finished.statements.values():
        if statement.sections:
            names.append(f"statement.{statement.language}.md")
            text = with_samples(draft, statement, {}, inline, merged=merged)
            draft.beside[names[-1]] = text.translate(spelling or {}).encode()
        elif statement.pdf:
            names.append(f"statement.{statement.language}.pdf")
            draft.beside[names[-1]] = draft.part(statement.pdf)
    images = images_of(draft.finished.statements.values())
    draft.beside |= {name: draft.part(path) for name, path in images.items()}
    if names:
        draft.steps.append(f"Enter the title, and the statement from {' or '.join(names)} beside the archive.")
    else:
        draft.remark("warning", "the problem has no statement to enter on the site")
    if images:
        draft.steps.append(f"Upload {listed(images)} and put the site's addresses for them in the statement.")


def with_samples(
    draft: Draft,
    statement: Statement,
    urls: Mapping[str, str],
    inline: tuple[str, str] = DOLLARS,
    hydro: bool = False,
    merged: bool = False,
) -> str:
    """Markdown for all but the title and limits, with the samples before the notes that explain them."""
    before = [section for section in statement.sections if section != "notes"]
    head = as_markdown(draft, body(statement, before), urls, inline, merged)
    notes = as_markdown(draft, body(statement, ["notes"]), urls, inline, merged)
    return paragraphs(head, samples_section(draft, statement, hydro), notes) + "\n"
