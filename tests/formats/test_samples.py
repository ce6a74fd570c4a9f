"""Every archive gives contestants each heading of the statement, and each byte of the samples."""

import html
import json
import re

import pytest
from formats.making import digits

from judgepack.formats import registry

PRINTING = ["hydro", "fps", "qduoj", "luogu", "uoj", "dmoj"]


FOLDERS = {"hydro": "additional_file/", "cms": "att/", "polygon": "statements/", "lemon": "down/"}


def statement_text(name, archive):
    if name == "hydro":
        return archive.text("problem_en.md")
    if name == "fps":
        return html.unescape(
            "".join(archive.xml[0].findtext(tag) for tag in ("description", "input", "output", "hint"))
        )
    if name == "qduoj":
        config = json.loads(archive.text("problem.json"))
        fields = ("description", "input_description", "output_description", "hint")
        return html.unescape("".join(config[field]["value"] for field in fields))
    return (archive.path.parent / "statement.en.md").read_text()


def public_files(name, archive):
    """What contestants can download, or the setter is told to attach."""
    folder = FOLDERS.get(name, "data/sample/")
    files = [data for path, data in getattr(archive, "files", {}).items() if folder in path or path.startswith("ex_")]
    return files + [path.read_bytes() for path in archive.path.parent.iterdir() if f" {path.name}" in archive.steps]


@pytest.mark.parametrize("name", PRINTING)
def test_a_printed_sample_keeps_its_empty_lines_and_tabs(make, name):
    given = "\n\na\tb\n\n"
    # The empty answer keeps the sample out of the sites' own forms.
    archive = make.export(name, make.finish(tests=[make.test(1, sample=True, given=given.encode(), answer=b"")]))
    blocks = re.findall(r"```\w*\n(.*?)```|<code>(.*?)</code></pre>", statement_text(name, archive), re.DOTALL)
    assert blocks[0] in ((given, ""), ("", given[:-1]))


@pytest.mark.parametrize("name", registry.NAMES)
def test_a_sample_too_long_to_print_is_shipped_whole(make, name):
    long = digits(70_000)
    archive = make.export(name, make.finish(tests=[make.test(1, sample=True, given=long), make.test(2)]))
    if name == "qduoj":
        assert json.loads(archive.text("problem.json"))["samples"][0]["input"] == long.decode()
    else:
        assert long in public_files(name, archive)
    if name == "hydro":
        page = statement_text(name, archive)
        assert "(file://sample1.in)" in page and "Only the start is shown" in page
        assert "```input1" not in page, "Hydro would offer the cut text as an input to try"


def test_a_sample_that_the_site_would_respell_is_a_file_too(make):
    given = "“a”\n".encode()
    assert given in public_files(
        "dmoj", make.export("dmoj", make.finish(tests=[make.test(1, sample=True, given=given)]))
    )


@pytest.mark.parametrize("name", PRINTING)
def test_every_heading_is_printed_once(make, name):
    sections = {
        "story": "## Background\n\nLong ago.\n\n## Task\n\nAdd.",
        "notes": "## Sample 2\n\nEasy.\n\n## Notes\n\nMore.",
    }
    page = statement_text(name, make.export(name, make.finish(statements=[make.statement(sections=sections)])))
    headings = re.findall("(?:^## |<h2[^>]*>)([^<\n]*)", page, re.MULTILINE)
    assert [heading for heading in headings if heading != "Samples"] == ["Background", "Task", "Sample 2", "Notes"]
