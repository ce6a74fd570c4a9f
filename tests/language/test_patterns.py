import itertools
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from judgepack.language.patterns import accepts, compile_pattern

TEXTS = ["".join(chars) for length in range(6) for chars in itertools.product("ab1", repeat=length)]
COUNTS = st.sampled_from(["", "", "*", "+", "?", "{2}", "{0,2}", "{2,3}", "{2,}", "{0}", "+?"])
REGEXES = st.recursive(
    st.tuples(st.sampled_from(["a", "b", ".", "[ab]", "[^a]", r"\d", r"[\Da-]", "[0-a]"]), COUNTS).map("".join),
    lambda inner: st.one_of(
        st.lists(inner, min_size=2, max_size=3).map("".join),
        st.tuples(inner, inner).map("|".join),
        st.tuples(inner.map("({})".format), COUNTS).map("".join),
    ),
    max_leaves=5,
)


@settings(max_examples=300)
@given(REGEXES)
def test_patterns_agree_with_python(regex):
    pattern = compile_pattern(regex)
    assert [text for text in TEXTS if accepts(pattern, text)] == [text for text in TEXTS if re.fullmatch(regex, text)]


def test_a_long_count_costs_no_states():
    pattern = compile_pattern("^[A-Z][a-z]{1,1000000}$")
    assert (len(pattern.transitions), pattern.min_length, pattern.max_length) == (3, 2, 1_000_001)
    assert [accepts(pattern, "A" + "z" * length) for length in (0, 10**6, 10**6 + 1)] == [False, True, False]


def test_automata_are_minimal():
    assert len(compile_pattern("(a|b)*|[ab]+a").transitions) == 1
