import shutil

import pytest
from constructors.recipes import RECIPES, opened, shrunk

from judgepack.progress import silent
from judgepack.workflows.inputs.suite import make_suite


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_gives_full_size_tests_and_shrinks_a_fault_to_the_least_input(name, space, need):
    recipe = RECIPES[name]
    recipe.install(space, size="600")
    if name == "testlib":
        shutil.copy(need("include/testlib.h"), space.root / "problems/p")
    with opened(space) as (engine, problem):
        suite = make_suite(engine, problem, silent)
        assert suite.diagnostics == []
        inputs = {test.input.path.read_bytes() for test in suite.tests}
        assert sum(int(data.split()[0]) >= 599 for data in inputs) >= 6
        assert shrunk(engine, problem, recipe.fault, seed=1)[1] in recipe.least
