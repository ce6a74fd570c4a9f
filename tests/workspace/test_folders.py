import pytest

from judgepack.diagnostics import SpecError, Undecided
from judgepack.workspace.load import find_workspace, load_problem
from judgepack.workspace.sources import program_files, protocol_of


def load(space):
    return load_problem(find_workspace(space.root / "problems/sum/samples"), "problems/sum/")


def test_stored_tests_are_in_natural_order_without_clutter(space):
    space.add_sum()
    for name in ["10.in", "2.in", "2.out", "1.in~", ".DS_Store", "2.en.md"]:
        space.write(f"problems/sum/samples/{name}", "1\n1\n")
    assert [(test.name, bool(test.answer)) for test in load(space).samples] == [
        ("1", False),
        ("2", True),
        ("10", False),
    ]


@pytest.mark.parametrize(
    ("stray", "said"),
    [
        ("problems/sum/tests/big.txt", "left out"),
        ("problems/sum/samples/2.ans", "no 2.in"),
        ("problems/sum/statement.md", "statement.en.md"),
        ("reference/sum/wrong-answer/a.py", "`wrong_answer`"),
        ("reference/sum/a.py", "in no folder"),
    ],
)
def test_a_file_is_never_ignored_silently(space, stray, said):
    space.add_sum()
    space.write(stray, "1\n")
    with pytest.raises(SpecError, match=said):
        load(space)


@pytest.mark.parametrize(("target", "said"), [("absent", "points to nothing"), ("outside", "leaves the workspace")])
def test_bad_links_are_named(space, tmp_path, target, said):
    space.add_sum()
    (tmp_path / "outside").write_text("1\n1\n")
    (space.root / "problems/sum/samples/2.in").symlink_to(tmp_path / target)
    with pytest.raises(SpecError, match=f"samples/2.in: this link {said}"):
        load(space)


def test_a_problems_own_program_hides_the_shared_one(space):
    space.add_sum("tests: [{generator: make.py\xa0'two words'}]")
    space.write("generators/make.py", "")
    own = space.write("problems/sum/make.py", "")
    recipe = load(space).recipes[0]
    assert (recipe.path, recipe.arguments) == (own, ("two words",))


def test_programs_bring_their_headers_and_modules(space):
    workspace = find_workspace(space.root)
    main = space.write("reference/p/accepted/a.cpp", '#include "../lib.h"\n#include "../../../out/1.ans"\n')
    space.write("reference/p/lib.h", '#include "more.h"\n')
    space.write("reference/p/more.h", '#include "lib.h"\n')
    space.write("out/1.ans", "")
    assert list(program_files(main, workspace)) == ["accepted/a.cpp", "lib.h", "more.h"]
    script = space.write("generators/g.py", "import sys, helper\n")
    space.write("generators/helper.py", "")
    assert list(program_files(script, workspace)) == ["g.py", "helper.py"]


def test_testlib_is_found_or_asked_for(space, monkeypatch):
    monkeypatch.delenv("CPLUS_INCLUDE_PATH", raising=False)
    workspace = find_workspace(space.root)
    source = space.write("validators/v.cpp", '#include "testlib.h"\n')
    assert protocol_of(source, workspace) == "testlib"
    with pytest.raises(Undecided, match=r"needs testlib\.h"):
        program_files(source, workspace)
    header = space.write("checkers/testlib.h", "")
    assert program_files(source, workspace) == {"v.cpp": source, "testlib.h": header}
