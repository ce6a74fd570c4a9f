"""What every property owes. One that is added to the table is tried here with no change to this file."""

import dataclasses
import pkgutil
import random
import re
import subprocess
import sys
from itertools import pairwise

import pytest
from properties import toys
from survey.fixtures import spec_of
from validation.native import Both

from judgepack import properties
from judgepack.diagnostics import SpecError
from judgepack.generation.edits.mutate import mutate
from judgepack.generation.generate import compose, generate
from judgepack.generation.style import Style
from judgepack.language.write import write_input
from judgepack.properties.parts import GraphProperty, NumberProperty, Operand
from judgepack.properties.runtime import Flaw
from judgepack.properties.table import PROPERTIES
from judgepack.shapes.rng import Rng
from judgepack.statements.constraints import constraint_claims
from judgepack.statements.wording import Wording, _built_in
from judgepack.validation.reader import Illegal, Reader
from judgepack.validation.standalone import _reader
from judgepack.workspace.model import Workspace

BUILT_IN = list(PROPERTIES)
NAMES = [*BUILT_IN, "toy_palindrome", "toy_square", "toy_linked", "toy_joined"]
FULL = 3000


@pytest.fixture(scope="module", autouse=True)
def with_toys(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for toy in (toys.from_the_docs(tmp_path_factory.mktemp("docs")), toys.SQUARE, toys.LINKED, toys.JOINED):
            patch.setitem(PROPERTIES, toy.name, toy)
        _built_in.cache_clear()
        yield
    _built_in.cache_clear()


def specs_for(name):
    """One for each way to write it. Each file holds cases, and each case starts with its size."""
    prop = PROPERTIES[name]
    if isinstance(prop, NumberProperty):
        forms = [("n\na[n]", f"1 <= a <= 10^9\n{name}(a)")]
    elif isinstance(prop, GraphProperty):
        marked = "stxyz"[: prop.marked]
        layout = f"n m {' '.join(marked)}\nrepeat m:\n  u v"
        forms = [
            (layout, f"1 <= m <= {FULL}\n{name}({', '.join(['n', edge, *marked])})") for edge in ("u, v", "u -> v")
        ]
    elif prop.is_of_grid:
        cells = ", ".join(['g != "#"', 'g == "S"', 'g == "T"'][: len(prop.operands)])
        forms = [("n m\nrepeat n:\n  g[m]:char", f'2 <= m <= 4\ng in ".#ST"\n{prop.written_as}({cells})')]
    else:
        names, forms = "abcdef"[: len(prop.operands)], []
        if Operand.CHARACTER not in prop.operands:
            listed = ", ".join(names)
            forms.append((f"n\nrepeat n:\n  {' '.join(names)}", f"1 <= {listed} <= 10^6\n{name}({listed})"))
        if len(names) == 1 and Operand.CHARACTER in prop.operands[0]:
            forms.append(("n\ns[n]:char", f"{name}(s)"))
            forms.append(("n\ns:word", f'len(s) == n\ns matches "[!-~]+"\n{name}(s)'))
    return [
        spec_of(
            "tests\nrepeat tests:\n" + re.sub("(?m)^", "  ", layout), f"1 <= tests <= 50\n1 <= n <= {FULL}\n{rules}"
        )
        for layout, rules in forms
    ]


def small_inputs(spec, count):
    return [generate(spec, seed, Style(size="large", cap=4 + seed % 5, cases=1, spread=30)) for seed in range(count)]


def near_miss(data, rng):
    """With one value, or one character of a word, replaced."""
    parts = re.split(rb"(\s+)", data) if data.split()[-1].isdigit() else [bytes([char]) for char in data]
    values = [index for index, part in enumerate(parts) if part.strip()]
    parts[rng.choice(values[2:])] = rng.choice([parts[rng.choice(values)], b"%d" % rng.randint(1, 9)])
    return b"".join(parts)


@pytest.mark.parametrize("name", NAMES)
def test_its_checks_in_python_and_cpp_agree(name, tmp_path):
    rng, verdicts = random.Random(1), set()
    for spec in specs_for(name):
        both = Both(spec, tmp_path)
        for data in small_inputs(spec, 8):
            assert both.accepts(data)
            verdicts |= {both.accepts(near_miss(data, rng)) for _ in range(6)}
    assert False in verdicts


@pytest.mark.parametrize("name", NAMES)
def test_it_is_constructed_at_full_size_and_for_many_cases(name):
    for spec in specs_for(name):
        made = compose(spec, 1, Style(size="largest", cases=1))
        assert not made.shortfall
        assert Reader(spec).read(made.data)["n"][0] >= FULL - 2
        assert Reader(spec).read(generate(spec, 1, Style(cap=12, cases=50)))["tests"] == 50


@pytest.mark.parametrize("name", [name for name in NAMES if name != "path"])  # Nothing repairs a path that branches.
def test_edits_are_mostly_repaired(name):
    spec = specs_for(name)[0]
    reader, rng = Reader(spec), Rng(1)
    edited = [mutate(spec, reader.read(data), rng) for data in small_inputs(spec, 5) for _ in range(20)]
    assert sum(reader.accepts(write_input(spec, values)) for values in edited) >= 60


@pytest.mark.parametrize("name", NAMES)
def test_it_is_worded_in_both_languages(name, tmp_path):
    for spec in specs_for(name):
        english, chinese = (
            constraint_claims(spec, spec.constraints[-1:], Wording(Workspace(tmp_path), language))[0]
            for language in ("en", "zh")
        )
        assert re.search("[\u4e00-\u9fff]", chinese) or english == chinese  # A formula needs no words.
        assert not re.search(r"\{[a-z]{3,}\d*\}", english + chinese)


@pytest.mark.parametrize("name", [*BUILT_IN, "toy_palindrome"])
def test_its_python_check_runs_without_judgepack(name):
    spec = specs_for(name)[0]
    reader, rng = Reader(spec), random.Random(1)
    inputs = [near_miss(data, rng) for data in small_inputs(spec, 4) for _ in range(5)]
    source = _reader(spec, rules=True) + VERDICTS.format(inputs)
    done = subprocess.run([sys.executable, "-I", "-S", "-"], input=source, capture_output=True, encoding="utf-8")
    assert done.stdout.split() == [str(reader.accepts(data)) for data in inputs], done.stderr


VERDICTS = """
for data in {}:
    try:
        print(bool(read(data)))
    except Fault:
        print(False)
"""


def test_a_construction_may_move_both_ends_of_a_bound(monkeypatch):
    def not_apart(keys):
        return None if all(one[1] < other[0] for one, other in pairwise(keys)) else Flaw("they overlap")

    def lay_end_to_end(rows):
        ends = list(rows.allowed[1][: 2 * len(rows.columns[0])])
        rows.columns[0][:], rows.columns[1][:] = ends[::2], ends[1::2]

    parts = {"name": "apart", "check": not_apart, "construct": lay_end_to_end, "repair": lay_end_to_end}
    monkeypatch.setitem(PROPERTIES, "apart", dataclasses.replace(toys.LINKED, **parts))
    spec = spec_of("n\nrepeat n:\n  l r", "2 <= n <= 100\n1 <= l <= r <= 200\napart(l, r)")
    values = Reader(spec).read(generate(spec, 1, Style(size="largest"), tries=1))
    assert (values["l"], values["r"]) == (list(range(1, 200, 2)), list(range(2, 201, 2)))


def test_every_module_is_in_the_table():
    modules = {module.name for module in pkgutil.iter_modules(properties.__path__)}
    assert modules - {"cells", "parts", "plane", "runtime", "table"} == set(BUILT_IN)


@pytest.mark.parametrize("part", ["check", "cpp", "construct", "repair", "wording"])
@pytest.mark.parametrize("name", ["prime", "sorted", "tree"])
def test_a_missing_part_is_an_error(name, part):
    prop = PROPERTIES[name]
    parts = {field.name: getattr(prop, field.name) for field in dataclasses.fields(prop) if field.name != part}
    with pytest.raises(TypeError, match=part):
        type(prop)(**parts)


def test_a_flaw_in_a_word_names_its_characters():
    with pytest.raises(Illegal, match='character 4 = "d" differs from character 1 = "a"'):
        Reader(spec_of("s:word", "toy_palindrome(s)")).read(b"abbd\n")


@pytest.mark.parametrize(
    ("constraints", "message"),
    [
        ("0 <= a\ntoy_palindrome(a)", "bounded below 2\\^63"),
        ("a <= 9\ntoy_square(a)", "bounded above -2\\^63"),
        ("1 <= a <= 9\ntoy_linked(a)", "takes 2 arguments"),
        ("toy_joined(n, a, a)", "u -> v, s, t"),
    ],
)
def test_a_wrong_use_is_explained(constraints, message):
    with pytest.raises(SpecError, match=message):
        spec_of("n\na[n]", constraints)
