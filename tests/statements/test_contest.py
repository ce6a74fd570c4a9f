"""The booklet and the contestants' archive."""

import zipfile

import pytest
import typst
from statements.rendering import PNG, finish, pdf_pages, render
from support import Space

from judgepack.diagnostics import SpecError
from judgepack.statements import typesetting
from judgepack.statements.contest import render_contest


def contest(space, into="out"):
    finished = [finish(space, name) for name in ("sum", "old", "guess", "spare")]
    return render_contest(finished[0].problem.workspace, finished, space.root / into)


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    space = Space(tmp_path_factory.mktemp("cup"))
    old = render(space, "Ancient words.\n\n" + "Filler.\n\n" * 40).pdf.read_bytes()
    space.write("problems/sum/a.png", PNG)
    space.write("problems/sum/editorial.en.md", "Spoiler.")
    space.write("problems/sum/tests/secret.in", "1\n777\n")
    space.write("problems/sum/statement.zh.md", "求和。")
    render(space, "Add. ![](a.png)")
    for name in ("old", "spare"):
        space.add_sum(problem=name)
    (space.root / "problems/old/statement.en.md").unlink()
    space.write("problems/old/statement.en.pdf", old)
    space.add_sum("interactor: guess.py\n", "guess")
    space.write("checkers/guess.py", "def interact(v, solution):\n    pass\n")
    space.write("problems/guess/samples/1.interaction", "<3\n>6\n")
    space.write("contest.yaml", "title: 'Cup #1 $'\ndate: 1 March\nproblems: {X: old, Y: sum, Z: guess}\n")
    return space, *contest(space)


def test_booklet_has_a_cover_contents_headers_and_page_numbers(cup):
    cover, *pages = pdf_pages(cup[0].root / "out/booklet.en.pdf")
    assert cover.startswith("Cup #1 $ 1 March")
    assert cover.endswith("X Sum 1 second 64 MB 2 Y Sum 1 second 64 MB 4 Z Sum 1 second 64 MB 5")
    for number, (page, letter) in enumerate(zip(pages, "XXYZ", strict=True), 2):
        assert f"Cup #1 $ Problem {letter}. Sum" in page
        assert f"Page {number} of 5" in page
    assert "Ancient words." in pages[0]
    assert "Add." in pages[2]
    assert "Spoiler" not in "".join(pages)


@pytest.mark.usefixtures("chinese_font")
def test_a_problem_without_the_booklets_language_is_included_with_a_warning(cup):
    space, _, diagnostics = cup
    pages = pdf_pages(space.root / "out/booklet.zh.pdf")
    assert "求和" in pages[3] and "Flush the output" in pages[4]
    assert [each.message.split()[0] for each in diagnostics] == ["old", "guess"]


@pytest.mark.usefixtures("chinese_font")
def test_archive_has_statements_and_samples_only_and_the_same_bytes_each_time(cup):
    space, paths, _ = cup
    with zipfile.ZipFile(paths[-1]) as archive:
        assert archive.read("Y/samples/1.ans") == b"6\n"
        assert archive.namelist() == [
            *("booklet.en.pdf", "booklet.zh.pdf", "X/statement.en.pdf", "X/samples/1.in"),
            *(f"Y/statement.{language}.{kind}" for language in ("en", "zh") for kind in ("pdf", "html")),
            *(
                "Y/samples/1.in",
                "Y/samples/1.ans",
                "Z/statement.en.pdf",
                "Z/statement.en.html",
                "Z/samples/1.interaction",
            ),
        ]
    assert contest(space, "again")[0][-1].read_bytes() == paths[-1].read_bytes()


def test_a_missing_font_skips_only_that_booklet(cup, monkeypatch):
    monkeypatch.setattr(typesetting, "_fonts", lambda system: typst.Fonts(include_system_fonts=False))
    paths, diagnostics = contest(cup[0], "plain")
    assert [path.name for path in paths] == ["booklet.en.pdf", "contestants.zip"]
    assert "fonts-noto-cjk" in diagnostics[-1].hint


def test_a_damaged_pdf_is_named(space):
    space.add_sum()
    space.write("problems/sum/statement.de.pdf", "%PDF-1.4 and no more")
    space.write("contest.yaml", "problems: [sum]\n")
    finished = finish(space)
    with pytest.raises(SpecError, match=r"statement\.de\.pdf: this PDF cannot"):
        render_contest(finished.problem.workspace, [finished], space.root / "out")
