"""What the tool writes from a spec."""

from fractions import Fraction

import pytest
from hypothesis import given
from survey import random_specs
from survey.fixtures import FIXTURES, spec_of

from judgepack.statements import pandoc
from judgepack.statements.constraints import constraint_claims
from judgepack.statements.formulas import left_unconverted
from judgepack.statements.layout import describe_layout
from judgepack.statements.numerals import name_tex, number_tex
from judgepack.statements.pages import write_typst
from judgepack.statements.typesetting import make_pdf
from judgepack.statements.wording import Wording, _built_in
from judgepack.workspace.model import Workspace

LAYOUT = """\
t
repeat t:
  n m k
  a[n]
  p[2..n]
  s:word z:decimal
  repeat n:
    g[n]:char
  repeat m:
    u v
  repeat k:
    one of op:
      1 l r
      2 l
      3 y
"""

CLAIMS = {
    "1 <= n, m <= 2*10^5": r"$1 \le n, m \le 2 \cdot 10^5$",
    "-1e9 <= a <= 1_000_000_000": r"$-10^9 \le a_i \le 10^9$",
    "prime(n % 100)": r"$n \bmod 100$ is prime",
    "1 <= u, v <= n": r"$1 \le u_i, v_i \le n$",
    "m <= n*(n-1)/2": r"$m \le \frac{n(n - 1)}{2}$",
    "(n+1)^2 <= 2^(k+1) * (m % 3) - (k-1)": r"$(n + 1)^2 \le 2^{k + 1} \cdot (m \bmod 3) - (k - 1)$",
    "n // (2*m) >= -m * -k": r"$\lfloor n / (2m) \rfloor \ge -m \cdot (-k)$",
    "n <= 2*(3*m)": r"$n \le 2 \cdot 3m$",
    "n <= (-2)^k": r"$n \le (-2)^k$",
    "total(n) <= 10^6": "the sum of $n$ over all test cases does not exceed $10^6$",
    "total(n) + total(m) <= 9": r"$S + T \le 9$, where $S$ is the sum of $n$ over all test cases; "
    "$T$ is the sum of $m$ over all test cases",
    "count(n > 100) <= 5": "the number of test cases with $n > 100$ does not exceed $5$",
    "5 >= count(n > 100)": "the number of test cases with $n > 100$ does not exceed $5$",
    "sum(a) <= 100": r"$a_1 + a_2 + \cdots + a_n \le 100$",
    "2 * sum(a) <= k": r"$2(a_1 + a_2 + \cdots + a_n) \le k$",
    "sum(v - u) <= k": r"$\sum_{i=1}^m (v_i - u_i) \le k$",
    "max(a) > 0": r"$\max(a_1, a_2, \ldots, a_n) > 0$",
    "1 <= p[i] < i": r"$1 \le p_i < i$ for $2 \le i \le n$",
    "a[i] < a[i+1]": r"$a_i < a_{i + 1}$ for $1 \le i \le n - 1$",
    "a[i-1] < a[i]": r"$a_{i - 1} < a_i$ for $2 \le i \le n$",
    "g[i][j] == g[j][i]": "$g_{i,j} = g_{j,i}$",
    "a[i] != a[j] if i != j": r"$a_1, a_2, \ldots, a_n$ are distinct",
    "a[i] != p[j]": r"$a_i \ne p_j$ for $2 \le j \le n$",
    "a[i] != p[j] if i != j": r"for $2 \le j \le n$, if $i \ne j$, then $a_i \ne p_j$",
    'g in ".#"': "$g_{i,j}$ is `.` or `#`",
    'count(g[i][j] == "S") == 1': "`S` occurs exactly once among the $g_{i,j}$",
    'count(g == "S") == 1': "for each $i$, the number of indices $j$ such that $g_{i,j}$ is `S` is exactly $1$",
    "count(a == x) <= 2 for x in 1..n": r"for $1 \le x \le n$, $x$ occurs at most twice among the $a_i$",
    "sorted(a)": r"$a_1 \le a_2 \le \cdots \le a_n$",
    "permutation(p)": r"$p_2, p_3, \ldots, p_n$ form a permutation of $1, 2, \ldots, n - 1$",
    "distinct((u, v))": "the pairs $(u_i, v_i)$ are distinct",
    "distinct(a if a != 0)": r"the values $a_i$ with $a_i \ne 0$ are distinct",
    "tree(0..n-1, u, v)": r"the edges $(u_i, v_i)$ form a tree on the vertices $0, 1, \ldots, n - 1$",
    "simple(n, u -> v)\nconnected(n, u -> v)": r"the directed edges $u_i \to v_i$ form a graph on the vertices "
    r"$1, 2, \ldots, n$ that is strongly connected and has no self-loops or multiple edges",
    "l <= n if op != 3": r"in queries of type `1` or `2`, $l \le n$",
    "op != 2": "all queries are of type `1` or `3`",
    "count(op == 1) <= 9": "in each test case, the number of queries of type `1` does not exceed $9$",
    "total(op == 1) <= 9": "the number of queries of type `1` over all test cases does not exceed $9$",
    "op[1] == 1": r"$\mathit{op}_1 = 1$, where $\mathit{op}$ is the type of the query",
    "count(a[x] == 1 for x in 1..3) < 2": r"the number of indices $x$ such that $1 \le x \le 3$ and "
    "$a_x = 1$ is less than $2$",
    'max(count(g == "#")) <= 5': r"$\max_i C_i \le 5$, where $C_i$ is the number of indices $j$ "
    "such that $g_{i,j}$ is `#`",
    's matches "[a-z]+"': "$s$ consists of lowercase English letters",
    's matches "[01]{2,8}"': "$s$ consists of $2$ to $8$ characters out of `0` and `1`",
    's matches "[A-Z][a-z]*"': "$s$ matches the regular expression `[A-Z][a-z]*`",
    's < "a_b"': r"$s < \texttt{a\_b}$",
    "decimals(z) <= 6": "$z$ has at most $6$ digits after the decimal point",
    "n % 2 != 0": "$n$ is odd",
    "n > 1 or (m > 1 and k > 1)": "$n > 1$ or ($m > 1$ and $k > 1$)",
    "not (n == 1 and m == 1)": "at least one of these is false: $n = 1$; $m = 1$",
}


@pytest.fixture
def english(tmp_path):
    return Wording(Workspace(tmp_path), "en")


@pytest.mark.parametrize("written", CLAIMS)
def test_constraint_reads_as_a_setter_would_write_it(english, written):
    spec = spec_of(LAYOUT, written)
    assert constraint_claims(spec, spec.constraints, english) == [CLAIMS[written]]


def test_chinese_has_spaces_beside_formulas_only(tmp_path):
    spec = spec_of(LAYOUT, "total(n) <= 10^6\ncount(n > 9) <= 2")
    assert constraint_claims(spec, spec.constraints, Wording(Workspace(tmp_path), "zh")) == [
        "所有测试数据中 $n$ 之和不超过 $10^6$",
        "满足 $n > 9$ 的测试数据的数量不超过 $2$",
    ]


@pytest.mark.parametrize(
    ("value", "tex"),
    [
        (0, "0"),
        (5000, "5000"),
        (10_000, "10^4"),
        (50_000, r"50\,000"),
        (250_000, r"2.5 \cdot 10^5"),
        (10**18, "10^{18}"),
        (-(10**9), "-10^9"),
        (10**9 + 7, "10^9 + 7"),
        (10**8 - 1, "10^8 - 1"),
        (2**31 - 1, "2^{31} - 1"),
        (-(2**31) + 1, "-(2^{31} - 1)"),
        (998244353, r"998\,244\,353"),
        (10**100000, "10^{100000}"),
        (Fraction(1, 10**6), "10^{-6}"),
        (Fraction(1, 4), "0.25"),
        (Fraction(1, 3), r"\frac{1}{3}"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_numbers(value, tex):
    assert number_tex(value) == tex


def test_names():
    assert [name_tex(name, ["i"]) for name in ("a", "x1", "cost", "max_len")] == [
        "a_i",
        "x_{1,i}",
        r"\mathit{cost}_i",
        r"\mathit{max\_len}_i",
    ]


@pytest.mark.parametrize(
    ("layout", "constraints", "expected"),
    [
        (
            "t\nrepeat t:\n  n\n  a[n]",
            "0 <= n <= 5",
            [
                "The first line contains the number of test cases, $t$.",
                "> $n$\\\n> $a_1 \\quad a_2 \\quad \\ldots \\quad a_n$",
                "If $n = 0$, the line with $a$ is empty.",
            ],
        ),
        ("n\nrepeat n-1:\n  u v", "", ["> $u_2 \\quad v_2$\\\n> $\\vdots$\\\n> $u_{n - 1} \\quad v_{n - 1}$"]),
        ("repeat 2:\n  g[3]:char", "", ["> $g_{1,1} g_{1,2} g_{1,3}$\\\n> $g_{2,1} g_{2,2} g_{2,3}$", "not separated"]),
        ('repeat cases until "0 0":\n  a b', "", ["ends with the line `0 0`, which is not a test case"]),
        ("repeat cases until eof:\n  a b", "", ["continues to the end of the file"]),
        ('q\nrepeat q:\n  one of op:\n    "add" x\n    "pop"', "", ["> $\\texttt{add} \\quad x$\\\n> $\\texttt{pop}$"]),
        ("n\nrepeat n:\n  k\n  b[k]\nq", "k >= 1", ["Each $\\text{block}_i$ has", "b_{i,k_i}$"]),
    ],
)
def test_layout(english, layout, constraints, expected):
    text = describe_layout(spec_of(layout, constraints), english)
    assert [part for part in expected if part not in text] == []


def test_a_line_that_cannot_be_empty_has_no_note(english):
    assert "empty" not in describe_layout(spec_of("n\na[n]", "1 <= n <= 5"), english)


def test_chinese_has_every_message():
    assert _built_in("zh").keys() == _built_in("en").keys()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_practice_format_is_worded_in_full_and_typesets(tmp_path, language):
    say = Wording(Workspace(tmp_path), language)
    specs = [spec for each in FIXTURES.values() for spec in (each.spec, *each.subtasks.values())]
    specs += [spec_of(LAYOUT, written) for written in CLAIMS]
    assert_worded_and_typeset(specs, say)


def test_random_specs_are_worded_in_full_and_typeset(english):
    drawn = []

    @given(random_specs.specs())
    def collect(found):
        drawn.append(found[0])

    collect()
    assert_worded_and_typeset(drawn, english)


def assert_worded_and_typeset(specs, say):
    texts = {
        text for spec in specs for text in (describe_layout(spec, say), *constraint_claims(spec, spec.constraints, say))
    }
    blocks = pandoc.read("\n\n".join(sorted(texts)))
    words = "".join(each["c"] for each in pandoc.nodes(blocks) if each["t"] == "Str")
    assert not set(words) & set("{}$\\")
    assert left_unconverted(pandoc.write(blocks, "html", "--mathml")) == []
    assert make_pdf(write_typst([blocks])[0], {}, check_glyphs=False).startswith(b"%PDF")
