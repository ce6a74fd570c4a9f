"""A reader who meets a type's name can find its one definition."""

import ast
from collections import defaultdict

from support import REPO


def defined_names(module):
    for node in module.body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            yield node.targets[0].id


def test_no_type_is_defined_twice():
    places = defaultdict(list)
    for path in (REPO / "src").rglob("*.py"):
        for name in defined_names(ast.parse(path.read_text())):
            if (name := name.lstrip("_"))[:1].isupper() and not name.isupper():
                places[name].append(path.name)
    assert len(places) > 300
    assert {name: files for name, files in places.items() if len(files) > 1} == {}
