import pytest
from formats.readers.packages import PNG, doubling

from judgepack.formats.readers.tex import tex_to_markdown
from judgepack.statements.render import render_statements
from judgepack.statements.typesetting import make_pdf

TESTS = doubling("data/secret/", 1)


def page_of(got, tmp_path):
    statements, _ = render_statements(got.problem, [], tmp_path / "rendered")
    return statements["en"].html.read_text()


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("problem.en.md", "{{ 6 * 7 }} {% if x %} {{{ n.max }}} $f{{a.b}}$"),
        ("problem.tex", r"\{\{ 6 * 7 \}\} \{\% if x \%\} \{\{\{ n.max \}\}\} $f{{a.b}}$"),
        ("problem.html", "<p>{{ 6 * 7 }} {% if x %} {{{ n.max }}} $f{{a.b}}$</p>"),
    ],
)
def test_text_stays_text(bring, tmp_path, name, source):
    title = "No: {{ 1 }} #1 'x\" <b>"
    got = bring({**TESTS, f"problem_statement/{name}": source, "problem.yaml": f"name: |\n  {title}\nauthor: '010'"})
    assert (got.problem.title(), got.problem.author) == (title, "010")
    assert "{{ 6 * 7 }} {% if x %} {{{ n.max }}} <math" in page_of(got, tmp_path)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("problem.tex", r"\includegraphics{my pic (1), v2.png}"),
        ("problem.tex", r'\includegraphics{"my pic (1), v2".png}'),
        ("problem.md", "![](my pic (1), v2.png)"),
        ("problem.md", '![](<my pic (1), v2.png> "Mine")'),
        ("problem.html", '<img src="my pic (1), v2.png">'),
    ],
)
def test_an_image_with_spaces_in_its_name(bring, name, source):
    got = bring({**TESTS, f"problem_statement/{name}": source, "problem_statement/my pic (1), v2.png": PNG})
    (image,) = got.problem.folder.glob("*.png")
    assert f"![]({image.name})" in got.text("statement.en.md") and "lacks" not in got.said


def test_codeforces_formulas_in_html(bring):
    page = "<p>$$$a &lt; b$$$, $$$$$$c$$$$$$ <code>Sum: $$$s$$$</code></p><pre>$$$x$$$</pre>"
    text = bring({**TESTS, "problem_statement/problem.html": page}).text("statement.en.md")
    assert "$a < b$, $$c$$ `Sum:` $s$" in text and "\n$$$x$$$\n" in text


def test_a_source_that_is_shown_as_typed_keeps_its_comments_to_itself(bring):
    source = "5\\% sure % use a flow\n\\iffalse a flow \\fi \\begin{itemize} }"
    text = bring({**TESTS, "problem_statement/problem.tex": source}).text("statement.en.md")
    assert "5\\% sure" in text and "flow" not in text


def test_what_tex_loses_is_listed_and_the_words_stay(bring):
    source = r"""\fancy{Kept words} \noindent \begin{tikzpicture}\draw (0,0);\end{tikzpicture}
        \begin{wrapfigure}{r}{3cm}\includegraphics{figure}\caption{A box}\end{wrapfigure}
        \includegraphics{absent.png} \input{/etc/hostname}"""
    figure = make_pdf("#set page(width: 2cm, height: 1cm)\nbox", {})
    got = bring({**TESTS, "problem_statement/problem.tex": source, "problem_statement/figure.pdf": figure})
    assert got.text("statement.en.md").split("\n\n")[1:4] == ["Kept words", "![](figure.png)", "*A box*"]
    assert (got.problem.folder / "figure.png").read_bytes().startswith(b"\x89PNG")
    assert "lacks the drawing in `tikzpicture`, `fancy`, `input` and the image `absent.png`" in got.said


@pytest.mark.parametrize("source", [r"\begin{itemize} Unclosed }", r"$\catcode`a=1$ Unclosed"])
@pytest.mark.parametrize("printed", [{}, {"problem_statement/problem.pdf": b"%PDF-1.4"}])
def test_a_statement_that_fails_gives_way_to_the_pdf_or_its_source(bring, tmp_path, source, printed):
    got = bring({**TESTS, "problem_statement/problem.tex": source, **printed})
    assert "cannot be converted" in got.said
    if printed:
        assert got.problem.statements["en"].read_bytes() == b"%PDF-1.4"
    else:
        assert "Unclosed" in page_of(got, tmp_path)


@pytest.mark.parametrize(
    ("source", "markdown"),
    [
        (r"\texttt{? $x$ $y$}", "`?` $x$ $y$"),
        (
            r"\begin{tabular}{cc}a & b \\ \cline{1-2} 5 & c\end{tabular}",
            "|  a  |  b  |\n|:---:|:---:|\n|  5  |  c  |",
        ),
        (r"See \[\includegraphics{p.png}\]", "See\n\n![](p.png)"),
        ("\\illustration{1}{p.png}{\n\nBy Ann\n}", "![](p.png){width=100%}\n\nBy Ann"),
        (r"$-$1", "$-$&#49;"),
        (r"\begin{itemize}\item[(a)] one\end{itemize}", "- **(a)** one"),
        ("% \\input{gone}\n\\begin{verbatim}\n%.%\n\\end{verbatim}", "```\n%.%\n```"),
        (r"\begin{eqnarray*}a &=& b\label{e}\end{eqnarray*}", r"$$\begin{aligned} a &= b \end{aligned}$$"),
        (r"\illustration{1}{p.png}{~} Text", "![](p.png){width=100%}\n\nText"),
    ],
)
def test_tex_that_markdown_spells_differently(source, markdown):
    assert tex_to_markdown(source, []) == (markdown, [])
