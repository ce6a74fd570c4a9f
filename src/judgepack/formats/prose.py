"""Statements, cut and converted as judges want them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from judgepack.finished import Blob, Section, Statement, Test
from judgepack.formats.draft import Draft, answer_of, listed
from judgepack.statements import convert
from judgepack.statements.markup import paragraphs
from judgepack.statements.samples import show_sample, shown_samples
from judgepack.statements.wording import Wording

DOLLARS = ("$", "$")


def statements_of(draft: Draft) -> list[Statement]:
    """At least one, English first: a problem with none gets a blank one, and a warning."""
    if draft.finished.statements:
        return [replace(each, language=each.language.replace("_", "-")) for each in draft.finished.statements.values()]
    draft.remark("warning", "the problem has no statement, so the archive shows only its title")
    title = draft.problem.title()
    return [Statement("en", title, {"story": convert.markdown_text(title)}, {}, "", None, None)]


def only_statement(draft: Draft) -> Statement:
    """For a judge without translations."""
    first, *others = statements_of(draft)
    if others:
        draft.omitted.append(f"the statement in {listed(other.language for other in others)}")
    return first


def body(statement: Statement, sections: Iterable[Section] | None = None, bare: Section = "story") -> str:
    """Those sections that it has, or all, under their headings. The judge prints the heading of the `bare` one."""
    wanted = statement.sections if sections is None else set(sections)
    return "\n\n".join(
        text.strip() if section in ("story", bare) else f"## {statement.headings[section]}\n\n{text.strip()}"
        for section, text in statement.sections.items()
        if section in wanted and text.strip()
    )


def text_of(blob: Blob) -> str:
    return blob.path.read_bytes().decode(errors="replace")


def halves(sample: Test) -> tuple[str, str]:
    """What a solution reads and writes. An interactive test's own files are the interactor's."""
    if not sample.transcript:
        return text_of(sample.input), text_of(answer_of(sample))
    lines = text_of(sample.transcript).splitlines(keepends=True)
    given, written = ("".join(line[1:] for line in lines if line.startswith(mark)) for mark in "<>")
    return given, written


def samples_section(draft: Draft, statement: Statement, tagged: bool = False, skip: int = 0) -> str:
    """For a judge that shows no samples of its own. `tagged` blocks are Hydro's, which labels them itself."""
    say, blocks = Wording(draft.problem.workspace, statement.language), []
    for index, test in enumerate(shown_samples(draft.problem, draft.samples)[skip:], 1 + skip):
        sample = show_sample(test, index, say)
        if sample.shortened:
            draft.omitted.append(f"the end of sample {index} in the {statement.language} statement")
        if tagged and not sample.interactive:
            kinds = zip(("input", "output"), sample.listings, strict=True)
            blocks += [convert.code_block(listing.text, f"{kind}{index}") for kind, listing in kinds]
        else:
            blocks.append(sample.markdown(say))
    return paragraphs(f"## {say.heading('samples')}", *blocks) if blocks else ""


def images_of(statements: Iterable[Statement]) -> dict[str, Path]:
    return dict(sorted(image for statement in statements for image in statement.images.items()))


def as_markdown(draft: Draft, text: str, urls: Mapping[str, str], inline: tuple[str, str] = DOLLARS) -> str:
    return _converted(
        draft, ["markdown", text, dict(urls), inline], lambda: convert.to_markdown(text, inline, images=urls)
    )


def as_html(draft: Draft, text: str, urls: Mapping[str, str]) -> str:
    return text and _converted(draft, ["html", text, dict(urls)], lambda: convert.to_html(text, images=urls))


def as_tex(draft: Draft, text: str) -> str:
    return text and _converted(draft, ["tex", text], lambda: convert.to_tex(text))


def _converted(draft: Draft, key: list[object], conversion: Callable[[], str]) -> str:
    """Conversions start pandoc, which a build after a solution's edit should not wait for."""
    return draft.engine.store.memo(["statement as", *key], conversion).strip() + "\n"


def html_fields(draft: Draft, statement: Statement, urls: Mapping[str, str], shown: int) -> list[str]:
    """Description, input, output and hint: the form that HUSTOJ and QDUOJ share. The site shows the first `shown`
    samples, and the hint has the rest."""
    if not statement.sections:
        assert statement.pdf
        name = f"{draft.name}.{statement.language}.pdf"
        draft.beside[name] = draft.part(statement.pdf)
        draft.steps.append(f"Attach {name}, which stands beside the archive, to the description.")
    samples = samples_section(draft, statement, skip=shown)
    fields = (
        body(statement, ["story"]) or convert.markdown_text(statement.title),
        body(statement, ["input", "constraints", "subtasks"], bare="input"),
        body(statement, ["output", "interaction"], bare="output"),
        paragraphs(samples, body(statement, ["notes"], bare="story" if samples else "notes")),
    )
    # QDUOJ refuses an empty input or output.
    *required, hint = (as_html(draft, field, urls) for field in fields)
    return [*(field or "<p>-</p>" for field in required), hint]


def put_beside(draft: Draft, inline: tuple[str, str] = DOLLARS, spelling: Mapping[int, str] | None = None) -> None:
    """For a judge whose statements are typed in on the site: Markdown to paste, with its images."""
    names = []
    for statement in draft.finished.statements.values():
        if statement.sections:
            names.append(f"statement.{statement.language}.md")
            text = as_markdown(draft, with_samples(draft, statement), {}, inline)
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


def with_samples(draft: Draft, statement: Statement, tagged: bool = False) -> str:
    """All but the title and limits, with the samples before the notes that explain them."""
    before = [section for section in statement.sections if section != "notes"]
    return paragraphs(body(statement, before), samples_section(draft, statement, tagged), body(statement, ["notes"]))
