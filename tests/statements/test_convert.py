"""Statements in the markup of other judges, and theirs as Markdown."""

import pytest

from judgepack.diagnostics import Rejected
from judgepack.statements import convert, pandoc
from judgepack.statements.markup import markdown_text
from judgepack.statements.tex import fits_tex, tex_text

SPECIAL = r"50% & #1 a_b {x} ~ ^ \input <i> | [a](b) *c* `d` $e$ -- 1."
EVERYTHING = r"""
Text with 50% & #1, a_b, {x}, ~, ^, a \\ backslash, <int>, "quotes", é, ~~struck~~, **bold**, `a_b{}\%$`,
x<sub>2</sub>, a [link](https://example.invalid/a_b#c%20d) and a note[^1]: $a \lt {\rm b} \oplus 10^{9}$.

$$\sum_{i=1}^n a_i = \begin{cases} 1 & \text{if } n = 1 \\ 0 & \text{otherwise} \end{cases} \tag{1}$$

![A circle](a.svg){width=20%}

![](b.png)

| Move | Effect |
|------|-------:|
| `a|b` | $|x| \le 5$ & more |
| [1] | [2] |

3. one
   - nested
4. two

## Own heading

```cpp
int main() { printf("%d\n", 1); } // $ # _
```

```
\end{verbatim}
\input{gone}
```

---

[^1]: The note.
"""


def test_html_keeps_math_for_the_judge_and_renames_images():
    text = convert.to_html("$a<b$ $$c&d$$ ![](a.png) <int>", images={"a.png": "/upload/1.png"})
    assert text == r'<p>\(a&lt;b\) \[c&amp;d\] <img src="/upload/1.png" /> &lt;int&gt;</p>'


def test_markdown_gets_other_math_marks_but_code_does_not():
    text = convert.to_markdown(
        "$a$ `$b$` a[1] ![](a.png)\n\n    $c$", inline=("~", "~"), images={"a.png": "file://a.png"}
    )
    assert text == "~a~ `$b$` a&#91;1&#93; ![](file://a.png)\n\n```\n$c$\n```"


def test_markdown_survives_a_second_conversion():
    once = convert.to_markdown(EVERYTHING)
    assert convert.to_markdown(once).split() == once.split()


def test_escaped_text_reads_back_the_same():
    for text in (SPECIAL, "1. first", "- dash", "# hash"):
        assert pandoc.plain_text(pandoc.read(markdown_text(text))) == text
    assert tex_text(r"5% a_b \x{} --") == r"5\% a\_b \textbackslash{}x\{\} -{}-"


def test_an_images_width_reaches_html_and_tex_but_not_other_judges_markdown():
    assert "width:30.0%" in convert.to_html("![](a.svg){width=30%}")
    assert r"\includegraphics[width=0.3\textwidth]{a-svg.png}" in convert.to_tex("![](a.svg){width=30%}")
    assert convert.to_markdown("![](a.svg){width=30%}") == "![](a.svg)"


def test_tex_refuses_commands_that_reach_files():
    with pytest.raises(Rejected, match="directlua"):
        convert.to_tex(r"$\directlua{os.exit()}$")


def test_chinese_does_not_fit_the_tex_class():
    assert fits_tex("Köln – “привет”…")
    assert not fits_tex("题目")


def test_html_becomes_markdown():
    html = '<div><p>A <b>b</b> \\(x_1\\) $y$ <img src="a.png" width="40"></p><pre>1  2</pre><script>x</script></div>'
    assert convert.from_html(html) == "A **b** $x_1$ $y$ ![](a.png){width=40px}\n\n```\n1  2\n```"
