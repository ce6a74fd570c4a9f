"""From statement.LANG.md to its sections, its page and its PDF."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import typst
from pypdf import PdfReader
from statements.rendering import PNG, SVG, finish, pdf_pages, pdf_text, render
from support import Space

from judgepack.diagnostics import SpecError
from judgepack.statements import convert, typesetting

SUBTASKS = """\
subtasks:
  - {name: small, points: 30, constraints: n <= 10}
  - {name: own, points: 20, constraints: a >= 0, description: "At least {{ subtask.own.a.min }} | $|a_i|$"}
  - {name: full, points: 50, depends: [small]}
"""
HOSTILE = r"""<b>&amp; #read("x") $y$ \input{z} *_`[a](b) {{ 7*7 }} @c // ~"""


def headings(statement):
    return [line[3:] for line in statement.markdown.splitlines() if line.startswith("## ")]


def refusal(space, story, **options):
    with pytest.raises(SpecError) as caught:
        render(space, story, **options)
    return caught.value.diagnostic


def test_a_story_alone_gets_every_section(space):
    space.write("problems/sum/samples/1.en.md", "Here $1+2+3 = 6$.\n")
    statement = render(space, "Add them.\n", SUBTASKS + "checker: float 1e-6\n")
    assert headings(statement) == ["Input", "Output", "Constraints", "Subtasks", "Samples"]
    assert list(statement.sections) == ["story", "input", "output", "constraints", "subtasks", "notes"]
    assert "absolute or relative error is at most $10^{-6}$" in statement.sections["output"]
    assert statement.sections["constraints"] == "- $1 \\le n \\le 100$\n- $-1000 \\le a_i \\le 1000$"
    rows = [[cell.strip() for cell in row.split(" | ")] for row in statement.sections["subtasks"].splitlines()]
    assert [row[2] for row in rows[2:5]] == ["$n \\le 10$", r"At least $0$ \| $\vert{}a_i\vert{}$", "None"]
    assert statement.sections["notes"] == "**Explanation of sample 1**\n\nHere $1+2+3 = 6$."
    for text in (pdf_text(statement.pdf), statement.html.read_text(), statement.markdown):
        for part in ("Time limit: 1 second", "Memory limit: 64 MB", "Sample output 1", "1 2 3", "Here", "Requires"):
            assert part in text


def test_generated_parts_join_the_setters_sections(space):
    story = "# Sum\n\nStory.\n\n### 输入\nMeaning.\n\n### Output\nSum.\n\n#### Input\nSub.\n\n"
    story += "### Constraints\nMore.\n\n### 提示\nHint.\n"
    statement = render(space, story, language="zh")
    assert headings(statement) == ["输入", "Output", "Constraints", "样例", "提示"]
    assert statement.sections["story"] == "Story."
    assert statement.sections["input"].startswith("Meaning.\n\n输入格式如下")
    assert statement.sections["output"] == "Sum.\n\n### Input\n\nSub."
    assert statement.sections["constraints"].endswith("1000$\n\nMore.")


def test_parts_can_be_placed_reworded_and_dropped(space):
    story = """\
    Before. {{ samples }} After.
    {{ drop("layout", "limits") }}

    ## Constraints
    {{ drop("constraints") }}Up to {{ n.max }} numbers, in {{ time_limit }}.
    """
    statement = render(space, story)
    assert headings(statement) == ["Constraints"]
    assert statement.sections["constraints"] == "Up to $100$ numbers, in 1 second."
    text = pdf_text(statement.pdf)
    assert text.index("Before.") < text.index("Sample input 1") < text.index("After.")
    assert "Memory limit" not in text


def test_bounds_are_quoted_as_they_were_written(space):
    space.add_sum()
    spec = (
        "input: |\n  t\n  repeat t:\n    n x\nconstraints: |\n  1 <= t <= 2^10\n  1 <= n < 1e8\n  total(n) <= 200000\n"
    )
    space.write("problems/sum/problem.yaml", "title: A*B\ntime_limit: 1.5s\nmemory_limit: 64MB\n" + spec)
    story = r"{{ title }} {{t.max}} {{ t.max + 1 }} {{ n.total }} $\frac{{n.total}}{2}$ {{ t.max|string }}"
    space.write("problems/sum/statement.en.md", story + " {% if t.max > 9 %}big{% endif %} {{ time_limit }}")
    assert finish(space).statements["en"].sections["story"] == (
        r"A\*B $2^{10}$ $1025$ $2 \cdot 10^5$ $\frac{2 \cdot 10^5}{2}$ 1024 big 1.5 seconds"
    )


def test_tex_and_code_do_not_trip_the_templates(space):
    kept = [
        r"$\frac{{n}}{2}$",
        r"$\frac{{ a + b }}{2} \left\{\#x\right\}$",
        r"$${{n}\choose{2}}$$",
        "{{1, 2}, {3, 4}} and {% 5",
        "`{{ x }} {% if %}`",
        "```cpp\nint a[1][2] = {{ x, y }}; // {# $ a $ <!-- b -->\n```",
        "- item\n\n  $100$",
    ]
    source = [*kept[:-1], "    {{ x }}", "- item\n\n    {{ n.max }}", "{#, not a comment <!-- {{ secret }} -->"]
    statement = render(space, "\n\n".join(source))
    assert [text for text in kept if text not in statement.sections["story"]] == []
    assert "not a comment" in statement.markdown
    assert "secret" not in statement.markdown + statement.html.read_text()


def test_other_judges_math_is_understood(space):
    story = r"""
    \(a \lt b\), $$$c$$$, $ d $, ${\rm e} \otimes {f \over g} \cap \R$, \[not math\], $5 and $6.

    \[ h \tag{1} \]

    \begin{align} i &= j \end{align}
    """
    assert render(space, story).sections["story"].split("\n\n") == [
        r"$a < b$, $c$, $d$, ${\mathrm{ e}} \otimes {\frac{f }{ g}} \cap \mathbb{R}$, &#91;not math&#93;, \$5 and \$6.",
        r"$$h \qquad\text{(1)}$$",
        r"$$\begin{aligned} i &= j \end{aligned}$$",
    ]


@pytest.mark.parametrize(
    ("line", "message", "hint"),
    [
        ("{{ m.max }}", "`m` is not defined", ""),
        ("$k \\le {{ n.maxi }}$", "`maxi` is not defined", "`max`"),
        ("{{ constraint }}", "`constraint` is not defined", "`constraints`"),
        ("{{ n.total }}", "`total` is not defined", "max, min"),
        ("{{ n }}", "quote a bound", ""),
        ('{{ drop("sample") }}', "`samples`", ""),
        ("{% if n.max %}", "bad template", ""),
        ("{{ 1 // 0 }}", "zero", ""),
        ("{{ title.__class__.__mro__ }}", "unsafe", ""),
        ("{{ 'x' * 10**9 }}", "too large", ""),
        ("{{ 9 ** (9 ** 9) }}", "too large", ""),
        ("{{ 'x'.ljust(10**10) }}", "too large", ""),
        ("{{ '%9999999999s' % 'x' }}", "too large", ""),
        ("{% for i in range(9999) %}{% for j in range(9999) %}{% endfor %}{% endfor %}", "steps", ""),
        ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "too deeply", ""),
        ("{% include '../reference/sum/accepted/sum.py' %}", "in templates/", ""),
        ("{% include 'link.md' %}", "in templates/", ""),
        ("$a \\lq b$", "unexpected command \\lq", ""),
        ("$\\frac{a}{b$", "cannot typeset", ""),
        ("$a ⦜ b$", "cannot typeset", "Typst"),
        ("$\\input{/etc/hostname}$", "`\\input` is not allowed", ""),
        ("$\\label{^^5cinput}$", "`^^` is not allowed", ""),
        ("![](gone.png)", "there is no image gone.png", ""),
        ("![](../../../outside.png)", "outside the workspace", ""),
        ("![](link.png)", "outside the workspace", ""),
        ("<img src='../../reference/plan.png'>", "jury's files", ""),
        ("![](text.png)", "is not a PNG", ""),
        ("![](cut.png)", "cannot typeset `cut.png`", ""),
        ("![](reach.svg)", "refers to another file", ""),
    ],
)
def test_a_fault_is_told_with_its_line(space, line, message, hint):
    outside = space.write("../outside.png", PNG)
    space.write("reference/plan.png", PNG)
    space.write("problems/sum/text.png", "secret")
    space.write("problems/sum/cut.png", PNG[:20])
    space.write("problems/sum/reach.svg", SVG.replace("<circle", '<image href="../../../outside.png"/><circle'))
    space.write("templates/other.md", "")
    (space.root / "templates/link.md").symlink_to(space.write("problems/sum/editorial.en.md", "Secret."))
    if "link.png" in line:
        (space.root / "problems/sum/link.png").symlink_to(outside)
    fault = refusal(space, f"First $x$.\n<!-- a\ncomment -->\n\n{line}")
    assert message in fault.message
    assert hint in fault.hint
    assert (fault.place.file, fault.place.line, fault.place.text) == ("problems/sum/statement.en.md", 5, line)


def test_huge_and_deep_texts_are_refused(space):
    assert "MiB of text" in refusal(space, "{% for i in range(9999) %}" + "x" * 999 + "{% endfor %}").message
    assert "too deeply" in refusal(space, "> " * 200 + "x").message


def test_an_open_formula_and_a_remote_image_are_warnings(space):
    render(space, "It costs $5.\n\nLet $n \\le 5 be so.\n\n![](https://example.invalid/a.png)\n")
    finished = finish(space)
    assert [(each.level, each.place.line) for each in finished.diagnostics] == [("warning", 3), ("warning", 5)]
    assert "<img" not in finished.statements["en"].html.read_text()


def test_an_imported_statement_keeps_a_strange_formula_and_its_own_constraints(space):
    statement = render(space, "$a \\lq b$\n\n## Constraints\nSmall.\n", "imported: true\n")
    assert r"a \lq b" in pdf_text(statement.pdf)
    assert statement.sections["constraints"] == "Small."
    assert "cannot typeset" in finish(space).diagnostics[0].message


def test_line_ends_and_marks_change_nothing_and_other_encodings_are_named(space):
    story = "Story.\n\n## Output\n```\n{{ x }}\n```\n"
    assert (
        render(space, b"\xef\xbb\xbf" + story.replace("\n", "\r\n").encode()).markdown == render(space, story).markdown
    )
    for encoding in ("gbk", "utf-16"):
        fault = refusal(space, "题目描述".encode(encoding))
        assert (fault.message, fault.place.file) == ("this file is not UTF-8", "problems/sum/statement.en.md")


def test_titles_and_samples_stay_text(space):
    space.add_sum()
    space.write("problems/sum/problem.yaml", f"title: '{HOSTILE}'\ntime_limit: 1s\nmemory_limit: 64MB\n")
    space.write("problems/sum/samples/1.in", f"```\n{HOSTILE}\n</pre>\n")
    space.write("problems/sum/samples/1.ans", b"a  b\x1b\xff\n")
    statement = finish(space).statements["en"]
    assert pdf_text(statement.pdf).replace(" ", "").count(HOSTILE.replace(" ", "")) == 2
    page = statement.html.read_text()
    assert "<b>" not in page
    assert "&lt;/pre&gt;" in page
    assert "a  b\ufffd\ufffd" in page
    assert f"````\n```\n{HOSTILE}\n</pre>\n````" in statement.markdown


def test_raw_markup_stays_text_except_for_harmless_tags(space):
    story = """\
    <script>alert(1)</script> vector<int> x<sub>2</sub><br>[a](javascript:alert(1)) \\input{problem.yaml}

    <iframe src="problem.yaml"></iframe>

    ![](a.png){onerror=alert(1) typst:fit=x width=10px} `#read("problem.yaml")`{=typst}
    """
    space.write("problems/sum/a.png", PNG)
    statement = render(space, story)
    page = statement.html.read_text()
    assert [part for part in ("<script", "<iframe", "javascript:", "onerror") if part in page] == []
    assert "<sub>2</sub><br" in page
    for part in ("<script>", "vector<int>", "\\input{problem.yaml}", '#read("problem.yaml")'):
        assert part in pdf_text(statement.pdf)


def test_html_tables_and_listings_become_markdowns(space):
    story = """\
    <table>
    <tr><th>Test</th><th>$n$</th></tr>
    <tr><td>1</td><td rowspan="2"><p>$\\le 5$</p><p>odd</p></td></tr>
    <tr><td>2</td></tr>
    </table>

    <pre>
    a  &lt;b
    </pre>

    i-- and ... $$a \\\\ b$$
    """
    statement = render(space, story)
    lines = [" ".join(line.split()) for line in statement.sections["story"].splitlines()]
    assert lines[2:4] == [r"| 1 | $\le 5$<br>odd |", r"| 2 | $\le 5$<br>odd |"]
    assert "```\na  <b\n```" in statement.markdown
    assert "i-- and ..." in pdf_text(statement.pdf)
    assert refusal(space, story + "{{ gone }}").place.line == 12


def test_images_are_embedded_under_plain_names(space):
    space.write("problems/sum/img/图 1.png", PNG)
    space.write("problems/sum/1.jpg", PNG)
    space.write("pictures/logo.svg", SVG)
    statement = render(
        space, "![](<img/图 1.png>) ![](1.jpg) ![](./1.jpg)\n\n![Logo](../../pictures/logo.svg){width=9%}\n"
    )
    assert list(statement.images) == ["1.png", "1-2.png", "logo.svg"]
    assert statement.sections["story"] == "![](1.png) ![](1-2.png) ![](1-2.png)\n\n![Logo](logo.svg){width=9%}"
    assert statement.html.read_text().count('src="data:image/') == 4


def test_different_images_have_different_names_in_all_languages(space):
    space.add_sum()
    space.write("problems/sum/logo.png", PNG)
    for language in ("de", "en"):
        space.write(f"problems/sum/{language}/map.svg", SVG)
        space.write(f"problems/sum/statement.{language}.md", f"![]({language}/map.svg) ![](logo.png)\n")
    statements = finish(space).statements
    assert list(statements["en"].images) == ["map.svg", "logo.png"]
    assert list(statements["de"].images) == ["map-2.svg", "logo.png"]
    assert statements["de"].sections["story"] == "![](map-2.svg) ![](logo.png)"


def test_long_samples_are_wrapped_and_cut(space):
    space.add_sum()
    space.write("problems/sum/samples/1.in", "100\n" + " ".join(str(-1000 + each) for each in range(100)) + "\n")
    space.write("problems/sum/samples/1.ans", "".join(f"line{number}\n" for number in range(1000)))
    statement = finish(space).statements["en"]
    text = pdf_text(statement.pdf)
    assert all(f"{-1000 + each} " in text for each in range(100))
    assert "↪" in text
    assert "line149" in text and "line150" not in text and "Only the start is shown" in text
    assert len(pdf_pages(statement.pdf)) <= 5
    assert "samples/1.in samples/1.ans" in text and 'href="samples/1.ans"' in statement.html.read_text()
    assert (statement.html.parent / "samples/1.ans").read_text().endswith("line999\n")


def test_a_sample_keeps_its_empty_lines_tabs_and_spaces(space):
    space.add_sum()
    data = "\n\n a\tb \u3000\n\n"
    space.write("problems/sum/samples/1.in", data.encode())
    statement = finish(space).statements["en"]
    assert f"```\n{data}```" in convert.to_markdown(statement.markdown)
    assert f"<code>{data[:-1]}</code>" in convert.to_html(statement.markdown)
    assert f"<pre>\n{data}</pre>" in statement.html.read_text()


def test_a_sample_may_be_shown_otherwise_than_it_is_judged(space):
    space.write("problems/sum/samples/1.ans.statement", "six\n")
    assert "**Sample output 1**\n\n```\nsix\n```" in render(space, "Story.").markdown
    space.write("checkers/guess.py", "def interact(v, solution):\n    pass\n")
    assert "Sample" not in render(space, "Story.", "interactor: guess.py\n").markdown
    space.write("problems/sum/samples/1.in.statement", "asked\n")
    told = finish(space).statements["en"].markdown
    assert "asked" in told and "six" in told and "1 2 3" not in told


def test_sections_keep_every_heading(space):
    headed = ["题目背景", "题目描述", "【输入格式】", "【输出格式】", "样例 2", "数据范围与约定", "提示", "备注"]
    statement = render(space, "".join(f"## {each}\n\n第{at}段\n\n" for at, each in enumerate(headed)), language="zh")
    assert headings(statement) == [*headed[:4], "样例", *headed[4:]]
    assert statement.sections["story"] == "## 题目背景\n\n第0段\n\n## 题目描述\n\n第1段"
    assert statement.sections["notes"] == "## 样例 2\n\n第4段\n\n## 提示\n\n第6段\n\n## 备注\n\n第7段"
    assert (statement.headings["output"], statement.sections["output"]) == ("【输出格式】", "第3段")


def test_pasted_text_reads_like_typed_text(space):
    typed = "A.\n \n## Output\n\n- $n \\le {{ n.max }}$\n- $ x $\n"
    assert render(space, f"\x1b[32m{typed}".replace(" ", "\xa0").encode()).sections["output"] == (
        "- $n \\le {100}$\n- $x$"
    )


def test_a_worked_example_stays_in_the_story(space):
    statement = render(space, "## Example 1\nOne.\n\n## Output\nSum.\n\n## Example 2\nTwo.\n")
    assert headings(statement) == ["Example 1", "Input", "Output", "Constraints", "Samples", "Example 2"]


@pytest.mark.parametrize(
    ("rows", "shown"),
    [
        (["1|$9$|A", "2|^|<", "3|^|B"], ["1|$9$|A", "2|^|$9$", "3|^|B"]),
        (["down|v|S", "up|^|N", "left|<|W"], ["down|v|S", "up|^|N", "left|\\<|W"]),
    ],
)
def test_a_caret_merges_with_the_cell_above_unless_it_is_one_of_several_signs(space, rows, shown):
    story = render(space, "\n".join(["::cute-table{tuack}", "", "a|b|c", "-|-|-", *rows])).sections["story"]
    assert [line.replace(" ", "").strip("|") for line in story.split("\n")[2:]] == shown


@pytest.mark.parametrize(
    "tag", ["{{\xa0n.max\xa0}}", "${{\u3000n.max }}$", "{{ n\u200b.max }}", "{{1*n.max}}", "{{\nn.max }}"]
)
def test_any_kind_of_space_may_stand_in_a_tag(space, tag):
    story = render(space, f"{{%\xa0if true\xa0%}}At most {tag}.{{% endif %}}").sections["story"]
    assert story in ("At most $100$.", "At most ${100}$.")


def test_an_interactive_statement_shows_transcripts_and_not_the_interactors_file(space):
    space.write("checkers/guess.py", "def interact(v, solution):\n    pass\n")
    space.write("problems/sum/samples/1.interaction", "<3\n>? 1\n<yes\n>! 2\n")
    space.write("problems/sum/samples/2.in", "1\n777\n")
    statement = render(space, "Guess $n$.", "interactor: guess.py\n")
    assert headings(statement) == ["Interaction", "Constraints", "Samples"]
    text = pdf_text(statement.pdf)
    assert "Flush the output" in text and "Judge Your program 3 ? 1 yes ! 2" in text
    assert "1 2 3" not in text and "777" not in text


def test_files_and_checks_are_mentioned(space):
    space.write(
        "validators/odd.py", 'SENTENCE = {"en": "The sum is odd.", "zh": "和为奇数。"}\ndef check(v):\n    pass\n'
    )
    statement = render(space, "故事。", "input_file: a_b.in\noutput_file: a_b.out\nvalidators: [odd.py]\n", "zh")
    assert statement.sections["input"].startswith("从文件 `a_b.in` 中读入数据。")
    assert statement.sections["output"] == "输出到文件 `a_b.out` 中。"
    assert statement.sections["constraints"].endswith("- 和为奇数。")


def test_a_missing_font_skips_the_pdf_and_names_the_package(space, monkeypatch):
    monkeypatch.setattr(typesetting, "_fonts", lambda system: typst.Fonts(include_system_fonts=False))
    statement = render(space, "求和。", language="zh")
    (warning,) = finish(space).diagnostics
    assert statement.pdf is None and not (space.root / "out/sum/statement.zh.pdf").exists()
    assert "求和。" in statement.html.read_text()
    assert warning.level == "warning" and "fonts-noto-cjk" in warning.hint


def test_an_existing_pdf_stands_as_the_statement(space):
    original = render(space, "Story.").pdf.read_bytes()
    space.write("problems/sum/statement.de.pdf", original)
    statement = finish(space).statements["de"]
    assert (statement.pdf.read_bytes(), statement.html, statement.sections) == (original, None, {})
    space.write("problems/sum/statement.de.pdf", "<html>")
    with pytest.raises(SpecError, match="not a PDF"):
        finish(space)


def test_editorials_render_apart_from_statements(space):
    editorial = space.write("problems/sum/editorial.en.md", "# Idea\nLoop {{ n.max }} times.\n")
    statement = render(space, "Story.")
    assert pdf_text(space.root / "out/sum/editorial.en.pdf") == "Editorial: Sum Idea Loop 100 times."
    assert "Loop" not in statement.markdown
    (space.root / "problems/sum/statement.zh.md").symlink_to(editorial)
    with pytest.raises(SpecError, match="contestants must not see"):
        finish(space)


def test_the_workspace_overrides_templates_and_adds_a_language(space):
    space.write("templates/rules.md", "At most {{ n.max }}, $\\frac{{n}}{2}$.")
    space.write(
        "templates/statement.html", '{% extends "judgepack/statement.html" %}{% block footer %}Cup{% endblock %}'
    )
    space.write("templates/style.typ", '{% include "judgepack/style.typ" %}\n#set page(header: [Spring Cup])\n')
    space.write("messages/de.yaml", "headings:\n  input: Eingabe\nlimits:\n  time: No\n")
    statement = render(space, "{% include 'rules.md' %}", language="de")
    assert statement.sections["story"] == r"At most $100$, $\frac{{n}}{2}$."
    assert headings(statement) == ["Eingabe", "Constraints", "Samples"]
    assert "</main>\nCup" in statement.html.read_text()
    assert "Spring Cup" in pdf_text(statement.pdf) and "No: 1 second" in pdf_text(statement.pdf)
    assert finish(space).diagnostics == ()


def test_a_language_without_messages_is_a_warning(space):
    render(space, "Histoire.", language="fr")
    assert "messages/fr.yaml" in finish(space).diagnostics[0].hint


@pytest.mark.parametrize(
    ("file", "content", "message", "line"),
    [
        ("messages/en.yaml", "headings:\n  inptu: In\n", "did you mean `headings.input`", 2),
        ("messages/en.yaml", "samples:\n  input: In {numbr}\n", "did you mean `number`", 2),
        ("messages/en.yaml", "sentence: [a]\n", "expected `key: text`", 1),
        ("messages/en.yaml", "sentence: 'a\n", "bad YAML", 2),
        ("templates/statement.html", "\n{{ page.titel }}", "did you mean `title`", 2),
    ],
)
def test_faults_in_overrides_have_their_place(space, file, content, message, line):
    space.write(file, content)
    fault = refusal(space, "Story.")
    assert message in str(fault)
    assert (fault.place.file, fault.place.line) == (file, line)


@pytest.mark.parametrize("code", ['#read("/problems/sum/problem.yaml")', '#read("../../../etc/hostname")'])
def test_a_typst_template_reaches_no_file(space, code):
    space.write("templates/statement.typ", code)
    assert "Typst cannot set this" in refusal(space, "Story.").message


@pytest.mark.parametrize("code", ['#import "@preview/cetz:0.4.0"', '#let p = "@preview/cetz:0.4.0"\n#import p'])
def test_a_typst_template_that_imports_is_refused_before_typst_sees_it(space, code, monkeypatch):
    monkeypatch.setattr(typesetting, "_compile", lambda *arguments: pytest.fail("Typst would download the package"))
    space.write("templates/statement.typ", code)
    assert "packages" in refusal(space, "Story.").message


def test_renderings_have_the_same_bytes_in_any_folder_and_thread(tmp_path):
    def files(name):
        space = Space(tmp_path / name)
        space.write("problems/sum/a.svg", SVG)
        render(space, "题目 $x$ ![](a.svg)", language="zh")
        return {path.name: path.read_bytes() for path in (space.root / "out/sum").iterdir()}

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(files, ["one", "another folder"])
    assert first == second
    assert {"statement.en.pdf", "statement.zh.html"} <= first.keys()


def test_a_quoted_bound_gets_the_brackets_that_its_formula_needs(space):
    source = "{% set big = n.max * 2000 %}${{ big }}^2 + 1/{{ big }} + x^{{ big }} - {{ a.min }} + {{ n.max }}!$"
    assert render(space, source).sections["story"] == (
        r"${(2 \cdot 10^5)}^2 + 1/{(2 \cdot 10^5)} + x^{2 \cdot 10^5} - {(-1000)} + {100}!$"
    )


def test_a_formula_keeps_its_colours(space):
    statement = render(
        space, r"$\textcolor{red}{a}^2 + b$ $\mathbf{\color{#00f} c} \sqrt[\color{red}3]{d\color{red}^2}$"
    )
    assert r"${\color{red}{a}}^2 + b$" in statement.sections["story"]
    page = statement.html.read_text()
    assert '<mrow style="color: #ff0000"><mi>a</mi></mrow>' in page and "color: #0000ff" in page
    assert "<mtext" not in page
    drawing = PdfReader(statement.pdf).pages[0].get_contents().get_data()
    assert b"1 0 0 scn" in drawing and b"0 0 1 scn" in drawing


@pytest.mark.parametrize(("story", "said"), [("<font color=red>a</font>", "only a formula"), (r"$\color{x}a$", "`x`")])
def test_other_colours_are_not_lost_in_silence(space, story, said):
    render(space, story)
    (warning,) = finish(space).diagnostics
    assert said in warning.message


@pytest.mark.consumer
def test_a_sample_reads_from_the_left_in_any_language(space, visit):
    statement = render(space, "עברית", language="he")
    page = visit(statement.html)
    directions = [page.locator(each).first.evaluate("e => getComputedStyle(e).direction") for each in ("main", "pre")]
    assert directions == ["rtl", "ltr"]


def test_short_code_stays_on_one_line(space):
    lines = PdfReader(render(space, "wide `x-d6` " * 80).pdf).pages[0].extract_text().splitlines()
    assert not [line for line in lines if line.rstrip().endswith("-")]


def test_the_sign_for_a_length_is_explained(space):
    render(space, "Story.")
    spec = "title: Words\ntime_limit: 1s\nmemory_limit: 64MB\ninput: w[3]:word\nconstraints: 1 <= len(w) <= 5\n"
    space.write("problems/sum/problem.yaml", spec)
    told = finish(space).statements["en"].sections["constraints"]
    assert told.endswith(r"Here $\lvert w_i \rvert$ is the length of $w_i$.")
