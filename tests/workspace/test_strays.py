"""Files in nearly the right place, files that mean nothing, and files with unusual names."""

import pytest
from support import FEW_TESTS, REPO, SUM_PY

from judgepack.diagnostics import SpecError
from judgepack.programming_languages import BUILT_IN
from judgepack.workspace.folders import problem_ids
from judgepack.workspace.load import find_workspace, load_problem
from judgepack.workspace.sources import SOURCE_ENDINGS, program_files
from judgepack.workspace.strays import workspace_strays


def warnings(root, name="sum"):
    problem = load_problem(find_workspace(root), name)
    return {each.place.file: each.hint for each in (*workspace_strays(problem.workspace), *problem.warnings)}


@pytest.mark.parametrize(
    ("stray", "hint"),
    [
        ("problems/sum/5.in", "tests go in"),
        ("problems/sum/Tests/1.in", "tests go in"),
        ("problems/sum/data/secret/1.in", "tests go in"),
        ("problems/sum/sample/1.txt", "tests go in"),
        ("problems/sum/big ones/1.in.gz", "tests go in"),
        ("tests/sum/1.in", "tests go in"),
        ("problems/sum/samples/1.md", "NAME.LANG.md"),
        ("problems/sum/samples/2.en.md", "NAME.LANG.md"),
        ("problems/sum/samples/1.zh.md", "NAME.LANG.md"),
        ("problems/sum/statement_zh.md", "statement.LANG.md"),
        ("problems/sum/statment.zh.md", "statement.LANG.md"),
        ("problems/sum/Editorial.en.md.txt", "editorial.LANG.md"),
        ("problems/sum/problem.yml", "only problem.yaml"),
        ("problems/sum/down/tool.py", "attachments/"),
        ("problems/sum/checker.cpp", "under `checker`"),
        ("problems/sum/validators/val.py", "under `validators`"),
        ("problems/sum/std.cpp", "solutions go in"),
        ("problems/sum/accepted/a.py", "solutions go in"),
        ("solutions/sum/accepted/a.py", "solutions go in"),
        ("reference/Sum/accepted/a.py", "did you mean `sum`"),
        ("reference/accepted/a.py", "solutions go in"),
        ("reference/sum/accepted/b.cpp.txt", "name ends"),
        ("reference/sum/accepted/b", "name ends"),
        ("reference/sum/accepted/b.ccp", "name ends"),
        ("contest.yml", "named contest.yaml"),
        ("Contest.yaml.txt", "named contest.yaml"),
        ("problems/contest.yaml", "beside problems/"),
        ("template/style.typ", "templates/"),
        ("messages/de.yml", "LANG.yaml"),
        ("problems/sum - Copy/problem.yaml", "cannot be a problem's id"),
        ("problems/drafts/idea.txt", "no problem.yaml"),
    ],
)
def test_a_nearly_right_file_draws_one_warning(space, stray, hint):
    space.add_sum()
    space.write(stray, "int main() {}\n")
    ((place, said),) = warnings(space.root).items()
    assert stray.startswith(place) and hint in said


def test_ordinary_neighbours_draw_none(space):
    space.add_sum("tests: [{generator: gen.py}]\n")
    for name in ["gen.py", "draw.py", "README.md", "img/a.png", "frozen/1.in.gz", "samples/1.en.md", "samples/a.JPEG"]:
        space.write(f"problems/sum/{name}", "")
    for name in ["a.cbp", "a.py.save", "a", "input.txt", "obj/Debug/a.o", "cmake-build-debug/id.c", "../a.iml"]:
        space.write(f"reference/sum/accepted/{name}", "1\n")
    assert warnings(space.root) == {}
    assert [each.name for each in load_problem(find_workspace(space.root), "sum").solutions] == ["accepted/sum.py"]
    assert [name for name in problem_ids(REPO) if warnings(REPO, name)] == []


def test_a_problem_beside_problems_is_a_stray_but_another_tools_package_is_not(space):
    space.add_sum()
    space.write("product/problem.yaml", "")
    assert warnings(space.root) == {}
    space.write("product/samples/1.in", "")
    assert warnings(space.root) == {"product": "move it into problems/"}


def test_every_language_has_its_solutions_found(space):
    assert {"." + end.lower().split(".")[-1] for each in BUILT_IN for end in each.extensions} <= SOURCE_ENDINGS
    space.add_sum()
    space.write("contest.yaml", "languages: {awk: {extensions: awk, run: 'awk -f {main}'}}\n")
    space.write("reference/sum/accepted/a.awk", "")
    assert load_problem(find_workspace(space.root), "sum").solutions[0].name == "accepted/a.awk"


def test_a_problem_with_a_misnamed_spec_is_an_error_and_no_stray(space):
    space.add_sum()
    space.write("problems/other/problem.yml", "")
    assert problem_ids(space.root) == ["other", "sum"]
    with pytest.raises(SpecError, match=r"rename problem\.yml"):
        load_problem(find_workspace(space.root), "other")


def test_a_stray_folder_and_an_editors_file_stop_nothing(space):
    space.add_sum(FEW_TESTS)
    space.write("contest.yaml", "title: Cup\n")
    space.write("problems/sum - Copy/problem.yaml", "")
    space.write("reference/sum/accepted/a.code-workspace", "{}")
    said = space.run("build").text
    assert "problems/sum - Copy: this is not used" in said and "a.code-workspace: this is not used" in said
    assert (space.root / "out/contestants.zip").exists()


def test_chinese_names_and_python_packages_work(space):
    space.add_sum("tests: [{generator: 生成.py}]\n")
    space.write("generators/生成.py", "import 工具 as t, lib.deep.util\nprint(1)\nprint(t.x + lib.deep.util.y)\n")
    space.write("generators/工具.py", "x = 4\n")
    space.write("generators/lib/__init__.py", "")
    space.write("generators/lib/deep/util.py", "from . import more\nimport top\ny = more.y + top.y\n")
    space.write("generators/lib/deep/more.py", "y = 30\n")
    space.write("generators/top.py", "y = 200\n")
    space.write("problems/sum/tests/边界.in", "1\n7\n")
    space.write("reference/sum/accepted/公共.h", "#include <stdio.h>\n")
    body = 'int main() { int n, a, s = 0; scanf("%d", &n); while (n--) scanf("%d", &a), s += a; printf("%d\\n", s); }'
    space.write("reference/sum/accepted/标程.c", f'#include "公共.h"\n{body}\n')
    space.write("reference/sum/accepted/sum.py", "from parts import add\n")
    space.write("reference/sum/accepted/parts/add.py", SUM_PY)
    said = space.run("build").text
    assert "标程.c" in said and "parts" not in said
    assert list(space.files("out/sum/tests/*.ans").values()) == [b"6\n", b"7\n", b"234\n"]


def test_a_folder_that_is_no_package_gives_only_its_modules(space):
    script = space.write("problems/p/gen.py", "import tests\n")
    space.write("problems/p/tests/1.ans", "")
    assert list(program_files(script, find_workspace(space.root))) == ["gen.py"]
