"""What a statement must keep from contestants, and what it must not promise them."""

import io
import re
import zipfile

import pytest
from statements.rendering import finish, pdf_text, render
from support import FEW_TESTS

from judgepack.diagnostics import SpecError
from judgepack.statements import convert
from judgepack.statements.hidden import without_hidden

HIDDEN = [
    "<!-- jury -->",
    "<!-- `jury` costs $5\n\n```\njury -->",
    "{# jury #}",
    "{#jury#}",
    "{#- jury\n\n{{ jury }} -#}",
    "{% raw %}<!-- jury -->{% endraw %}",
    "[//]: # (jury)",
    '[comment]: <> "jury"',
    "\\iffalse jury \\fill jury \\fi",
    "\\begin{comment}\njury\n\\end{comment}",
    '<div style="display:none">jury</div>',
    "<DIV title='a>b' STYLE='Display : None'><div>jury</div>\n\n<!-- </div> -->jury</DIV>",
    "<span hidden>jury</span>",
    '<p style="visibility: hidden">jury</p>',
    '<span style="font-size:0px">jury</span>',
    "<template>jury</template>",
    '<img hidden src="jury.png">',
    "<table><tr><th>a</th></tr><tr hidden><td>jury</td></tr><tr><td>b<!-- jury --></td></tr></table>",
]
DOUBTFUL = {
    "Print ``YES'' if so. <!-- jury --> Or print ``NO''.": "inside backticks",
    "``<'' {# jury #} ``>''": "inside backticks",
    "    <!-- jury -->": "indented code block",
    "    <span hidden>jury</span>": "indented code block",
    "$a <!-- jury --> b$": "inside a formula",
    "$$a % jury\n$$": "`%` hides",
    "``` <!-- jury -->\nleft open": "inside a code block",
    "<!-- jury": "no `-->` closes",
    "{# jury": "no `#}` closes",
    "<div hidden>jury<div></div>": "no `</div>` closes",
    "<!-- a <!-- b --> jury -->": "another comment starts",
    "<!-- a --> jury -->": "two `-->`",
    "<!— jury —>": "looks like the start of a comment",
    "<！-- jury -->": "looks like the start of a comment",
    "$\\color{white}\\text{jury}$": "white text",
    '<font color="white">jury</font>': "white text",
}


def outputs(statement):
    return pdf_text(statement.pdf) + statement.html.read_text() + statement.markdown + str(statement.sections)


def texts_in(name, data):
    """A product's text, and that of everything packed in it."""
    if zipfile.is_zipfile(io.BytesIO(data)):
        archive = zipfile.ZipFile(io.BytesIO(data))
        return "".join(texts_in(inner, archive.read(inner)) for inner in archive.namelist())
    return pdf_text(io.BytesIO(data)) if name.endswith(".pdf") else data.decode(errors="replace")


def test_nothing_hidden_reaches_any_output(space):
    notes = "".join(f"Shown{at}.\n{each.replace('jury', 'spoiler')}\n\n" for at, each in enumerate(HIDDEN))
    notes = notes.replace("\n<table", "\n\n<table")
    space.add_sum(FEW_TESTS + "subtasks: [{name: all, points: 100, description: 'Any {# spoiler #}'}]\n")
    space.write("contest.yaml", "title: Cup\n")
    space.write("templates/rules.md", notes)
    space.write("problems/sum/statement.en.md", notes + '{% include "rules.md" %}')
    space.write("problems/sum/samples/1.en.md", notes)
    space.write("problems/sum/editorial.en.md", notes)
    space.run("build", "--format", "icpc,icpc-2025,hydro,fps,luogu,uoj,dmoj,cms,polygon")
    products = {name: texts_in(name, data) for name, data in space.products().items()}
    assert [name for name, text in products.items() if "spoiler" in text] == []
    for name in ("booklet.en.pdf", "contestants.zip", "sum/editorial.en.html", "sum/icpc/sum.zip", "sum/hydro/sum.zip"):
        assert all(f"Shown{at}." in products[f"out/{name}"] for at in range(len(HIDDEN)))


@pytest.mark.parametrize("text", DOUBTFUL)
def test_a_doubtful_comment_is_an_error_with_its_line(space, text):
    with pytest.raises(SpecError, match=re.escape(DOUBTFUL[text])) as caught:
        render(space, f"Story.\n\n{text}\n")
    assert caught.value.diagnostic.place.line == 3


@pytest.mark.parametrize("text", DOUBTFUL)
def test_in_an_imported_problem_it_is_left_out_with_a_warning(space, text):
    space.add_sum("imported: true\n")
    space.write("problems/sum/statement.en.md", f"Story.\n\n{text}\n")
    finished = finish(space)
    assert "jury" not in outputs(finished.statements["en"])
    assert DOUBTFUL[text] in finished.diagnostics[0].message


@pytest.mark.parametrize(
    "text",
    [
        "```html\n<!-- a --> <p hidden>\n```",
        "A comment opens with `<!--`, as in `<p><!-- a --></p>`, and a --> b is an edge.",
        "\\<!-- and \\{# are escaped",
        "Cells are in {#, .} or {., #}.",
        '<span style="opacity:0.5; font-size:0.8em">faint</span> vector<int> <b title="hidden">bold</b>',
        "$\\left\\{\\# x\\right\\}$",
    ],
)
def test_text_that_only_resembles_a_comment_stays(text):
    assert without_hidden(text, "statement.en.md") == (text, [])


def test_front_matter_is_hidden_and_folded_text_is_refused(space):
    assert render(space, "---\nidea: jury\n---\nStory.").sections["story"] == "Story."
    folded = "<details><summary>Idea</summary> Add.</details>"
    space.write("problems/sum/editorial.en.md", folded)
    assert finish(space).diagnostics == ()
    with pytest.raises(SpecError, match="printed open"):
        render(space, folded)


def test_another_judges_html_loses_what_it_hides():
    assert convert.from_html('<p>`a`</p>\n\n    <p style="display:none">jury</p><!-- <p hidden> --><p>b</p>') == (
        "\\`a\\`\n\nb"
    )


def interactive(space, story, spec):
    space.write("checkers/guess.py", "def interact(v, solution):\n    pass\n")
    space.write("problems/sum/statement.en.md", story)
    space.write(
        "problems/sum/problem.yaml", f"title: G\ntime_limit: 1s\nmemory_limit: 64MB\ninteractor: guess.py\n{spec}"
    )
    return finish(space)


@pytest.mark.parametrize(
    ("story", "told"),
    [
        ("In this mode, print $2n$. <!-- $k$ -->", [r"$1 < n \le 9$"]),
        ("Guess k. It is a number below n.", [r"$1 \le k < n \le 9$"]),
        ("Read `mode`, at most {{ k.max }}.", [r"$\mathit{mode} \in \{0, 1\}$"]),
        (r"$\mathrm{mode}$ $\text{for k or n}$", [r"$\mathit{mode} \in \{0, 1\}$"]),
        (r"$x_1 \le \max(5, 6)$", [r"$0 \le x_1$", r"$x_1 \le 49$"]),
        ("Guess. {{ constraints }}", []),
    ],
)
def test_an_interactors_values_are_private_until_the_statement_names_them(space, story, told):
    spec = "input: n k mode x1\nconstraints: |\n  1 <= k < n <= 9\n  mode in (0, 1)\n  0 <= x1\n  x1 + k <= 50\n"
    finished = interactive(space, story, spec)
    assert re.findall("^- (.*)", finished.statements["en"].markdown, re.MULTILINE) == told
    (note,) = finished.diagnostics
    assert note.level == "note" and "never names them" in note.message


def test_a_subtask_on_a_private_value_asks_for_a_description(space):
    spec = "input: n mode\nconstraints: ['1 <= n <= 9', 'mode in (0, 1)']\n"
    finished = interactive(space, "$n$", spec + "subtasks: [{name: easy, points: 100, constraints: mode == 0}]")
    assert "mode" not in finished.statements["en"].markdown and "None" not in finished.statements["en"].markdown
    assert finished.diagnostics[-1].hint == "give the subtask a `description`"


@pytest.mark.parametrize(
    "link",
    [
        "[tool](tool.py)",
        "[tool][1]\n\n[1]: tool.py",
        '<a href="tool.py">tool</a>',
        "[tool](file://tool.py)",
        '<table><tr><td><a href="tool.py">tool</a></td></tr></table>',
    ],
)
def test_a_link_to_a_file_that_does_not_ship_is_an_error(space, link):
    space.write("problems/sum/tool.py", "")
    with pytest.raises(SpecError, match=r"statement\.en\.md:\d: this links to `.*tool\.py`"):
        render(space, link)
    assert "tool.py" not in outputs(render(space, link, "imported: true\n"))
    assert [each.level for each in finish(space).diagnostics] == ["warning"]


def test_other_links_stand(space):
    story = render(space, '[a](samples/1.in) [b](#input) <a href="https://example.invalid/">c</a>').sections["story"]
    assert story == "a b [c](https://example.invalid/)"


def test_a_checks_sentence_about_a_private_value_is_left_out(space):
    keys = "input: n secret\nconstraints: 1 <= secret <= n <= 9\ninteractor: i.py\nvalidators: [odd.py, ends.py]\n"
    space.write(
        "problems/p/problem.yaml",
        f"title: P\ntime_limit: 1s\nmemory_limit: 64MB\n{keys}tests: [input: 5 5, input: 9 1]",
    )
    space.write("problems/p/statement.en.md", "Guess a number up to $n$.\n")
    space.write("problems/p/i.py", "def interact(v, solution):\n    return solution.int() == v.n\n")
    space.write("validators/odd.py", "SENTENCE = '$n$ is odd.'\ndef check(v): pass\n")
    space.write("validators/ends.py", "SENTENCE = '$secret$ is at an end.'\ndef check(v): pass\n")
    space.run("build")
    page = (space.root / "out/p/statement.en.html").read_text()
    assert ("is odd" in page, "at an end" in page) == (True, False)
