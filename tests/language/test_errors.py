"""A broken or ambiguous spec is refused at the right place, with the spelling that was meant."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from survey.fixtures import spec_of

from judgepack.diagnostics import Place, SpecError
from judgepack.language.parse import parse_spec

LAYOUT = """\
tests
repeat tests:
  n m s:word x:decimal
  a[n]
  b[n]
  repeat n:
    g[m]:char
  repeat m:
    u v
  repeat m:
    one of op:
      "add" y
      "del" z
"""


def error_of(layout, constraints=""):
    with pytest.raises(SpecError) as caught:
        spec_of(layout, constraints)
    return caught.value


@pytest.mark.parametrize(
    ("constraint", "column", "said"),
    [
        ("a <= b", 6, "`a[i] <= b[i]` to pair them by position, or `a[i] <= b[j]`"),
        ("1 <= test <= 9", 6, "did you mean `tests`?"),
        ("a[i] <= N", 9, "did you mean `n`?"),
        ("a[N] > 0", 3, "did you mean `n`?"),
        ("a[i] <= j", 9, "`j` is not declared"),
        ("a[2*i] > 0", 5, "for i in 1..n"),
        ("a[0] > 0", 3, "no position `0`"),
        ("n[1][1] > 0", 1, "too many subscripts"),
        ("u[i] < v", 8, "`u[i] < v[i]`"),
        ("sum(u[i] * v) < 9", 12, "`sum(u[i] * v[i]) < 9`"),
        ('count(g[i] == "#") <= a[i]', 7, "`g[i][j]` for a row, or `g[j][i]`"),
        ("total(a[i]) > a[i]", 9, "whole file"),
        ("1 <= u <= n, m <= 9", 14, "`1 <= u <= n <= 9 and 1 <= u <= m <= 9`, or `1 <= u <= n and m <= 9`"),
        ("u <= v, n <= m", 9, "two ways"),
        ("1 <= n, m <= 5 or n == 7", 9, "two ways"),
        ("1 <= n <= 9, m", 14, "commas join only names"),
        ("n <= 1, m <= 2 if x > 0", 16, "one constraint or to all"),
        ("1 <= u != v <= n", 1, "`u != v`"),
        ("n in [1, 9]", 6, "`1..9` for the range, or `(1, 9)`"),
        ("n <= 10,000", 8, "`10_000`"),
        ("m <= 2n", 7, "`2*n`"),
        ("m <= n(n-1)", 6, "`n*(...)`"),
        ("m <= 2x10^5", 7, "`2*10`"),
        ("n <= 10⁹", 8, "`10^9`"),
        ("n =< 5", 3, "`<=`"),
        ("n mod 2 == 0", 3, "`%`"),
        ("n <= 5 m <= 5", 8, "constraints: |"),
        ("1 <= a_i <= 9 (1 <= i <= n)", 15, "can be left out"),
        ("sum of n <= 9", 5, "`total(n)`"),
        ("n <=", 5, "expected a value"),
        ("n + 1", 1, "a condition is needed"),
        ("distnct(a)", 1, "did you mean `distinct`?"),
        ("tree(u, v)", 1, "`tree(n, u, v)`"),
        ("sum(tests) > 0", 1, "no list"),
        ("n / 2 % 2 == 0", 1, "`//`"),
        ("n % 0 == 0", 1, "divides by zero"),
        ("1 <= s <= 5", 6, "`len(s)`"),
        ("decimals(n) == 1", 10, "x:decimal"),
        ('s[1] == "a"', 1, "`s[n]:char`"),
        ('g == "##"', 1, "one character"),
        ('g matches "#.*#"', 11, "`g:word`"),
        ('s in "abc" and len(s) == n', 1, '`s matches "[abc]+"`'),
        ('s matches "a(b"', 13, "never closed"),
        (r's matches "(a)\1"', 15, "backreferences"),
        ('s matches "(?=a)a"', 12, "lookaround"),
        ('s == "é"', 6, "printable ASCII"),
        ('y > 0 if op == "ad"', 1, "did you mean `add`?"),
        ("y < z", 1, "different variants"),
        ("a > k for k in 1..max(b)", 16, "might not exist"),
        ("a > 0 for n in 1..3", 7, "already taken"),
        ("5 <= tests <= 3", 1, "no input can satisfy"),
        ("n <= 10^10^10", 6, "too large"),
        ("n <= 1e999999999999", 6, "exponent"),
        ("n <= " + "(" * 2000, 55, "nested more than 50"),
        ("n <= " + "+".join("1" * 2000), 6, "nested more than 50"),
        ('s matches "' + "(" * 2000 + '"', 63, "nested more than 50"),
        ('s matches "[ab]*a[ab]{30}b*"', 12, "1000 states"),
        ('s matches "a{1,999999}b{1,999999}"', 12, "1000 states"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_constraint_errors(constraint, column, said):
    error = error_of(LAYOUT, "# first\n" + constraint)
    assert said in str(error)
    assert error.diagnostic.place == Place("constraints", 2, column, constraint)


@pytest.mark.parametrize(
    ("layout", "line", "said"),
    [
        ("# nothing", 1, "declares nothing"),
        ("n, m", 1, "separated by spaces"),
        ("n\nn", 2, "already declared on line 1"),
        ("a[n]\nn", 1, "not been read yet"),
        ("n\na[n/2]", 2, "`//`"),
        ("n\na[n][n]", 2, "`repeat n:`"),
        ("s:string", 1, "did you mean `word`?"),
        ("n\ns:char[n]", 2, "`s[n]:char`"),
        ("s:line n", 1, "rest of the line"),
        ("s[2]:line", 1, "inside a `repeat`"),
        ("n repeat n: a", 1, "input: |"),
        ("n\nrepeat n\n  a", 2, "expected `:`"),
        ("n\nrepaet n:\n  a", 2, "`repeat n:`"),
        ("n\nrepeat n:\na", 2, "empty"),
        ("n\n  a", 2, "indented"),
        ("repeat 2:\n    a\n  b", 3, "indentation"),
        ("repeat until eof:\n  a", 1, "needs a name"),
        ("repeat c until eof:\n  a\nb", 3, "nothing can follow"),
        ("repeat 2:\n  repeat c until eof:\n    a", 2, "inside another"),
        ("n\nrepeat c until eof:\n  repeat n:\n    a", 2, "might read nothing"),
        ("repeat c until eof:\n  a[c]", 2, "until its repeat ends"),
        ("n\nk[n]\nrepeat n:\n  a[k]", 4, "many values"),
        ("repeat 2:\n  k\n  a[sum(k)]", 3, "lists that have ended"),
        ("one of op:\n  1 k\n  2\na[k]", 4, "might not exist"),
        ("one of op:\n  1 k\n  2 a[k]", 3, "might not exist"),
        ("one of op:\n  1 a\n  1 b", 3, "two variants"),
        ("one of op:\n  add a", 2, '"add"'),
        ("one of op:\n  1 a\n  2 a:word", 3, "declared differently"),
        ("one of op:\n  1 a a", 2, "already declared"),
        ("".join(" " * depth + "repeat 1:\n" for depth in range(400)) + " " * 400 + "a", 9, "more than 8 deep"),
        ("".join(f"a{index}\n" for index in range(600)), 501, "too long"),
        ("a" * 20_000, 1, "longer than"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_layout_errors(layout, line, said):
    error = error_of(layout)
    assert said in str(error)
    assert error.diagnostic.place.line == line


def test_columns_count_in_the_whole_line_of_the_file():
    line = "    constraints: n <= k"
    with pytest.raises(SpecError) as caught:
        parse_spec([Place("p.yaml", 1, 8, "input: n")], [Place("p.yaml", 7, 18, line)])
    assert caught.value.diagnostic.place == Place("p.yaml", 7, len(line), line)


def test_a_contradiction_names_both_constraints():
    assert "`7 <= k <= n`, given `n <= 5`" in str(error_of("n k", "n <= 5\n7 <= k <= n"))


_PIECES = (
    'n m s x a b g u v op y z i j a[i] g[i][j] u[j+1] 1 0 2.5 "ab" "add" , , <= <= < == != + - * '
    "/ // % ^ ( ) ( ) [ ] | .. -> and or "
    "not in if for matches sum( max( count( total( len( distinct( tree( sorted( permutation( abs( repeat : until eof"
)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(_PIECES.split()), min_size=1, max_size=9).map(" ".join))
def test_any_text_gives_a_spec_or_a_spec_error(text):
    for layout, constraints in ((LAYOUT, text), (f"n m\n{text}\n  c", "")):
        with contextlib.suppress(SpecError):
            assert "n" in spec_of(layout, constraints).ranges


@pytest.mark.parametrize(
    ("constraints", "hint"),
    [
        ("- 1 <= n <= 9", "`1 <= n <= 9`, or `-1 <= n <= 9`"),
        ('g in "a-z"', '`matches "[a-z]"`'),
        ('len(s) == n\ns matches "[01]"', '`s matches "[01]+"`'),
        ("n <= 200 000", "`200_000`"),
        ("prime(n)", "upper bound"),
    ],
)
def test_what_is_pasted_from_a_statement_is_never_misread(constraints, hint):
    with pytest.raises(SpecError) as error:
        spec_of(LAYOUT, constraints)
    assert hint in error.value.diagnostic.hint
