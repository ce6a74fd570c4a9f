"""What makes a Hydro problem output-only, or gives it a grader."""

from __future__ import annotations

from collections.abc import Sequence

from judgepack.diagnostics import excerpt
from judgepack.formats.readers.graders import has_main, is_added, use_grader
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.tree import Tree

_SCRIPTS = ("compile.sh", "execute.sh")


def set_output_only(package: Package, is_zip: bool, file_names: str) -> None:
    package.keys["output_only"] = True
    if is_zip and not file_names:
        package.undecide("each input only names the file to hand in there; put the true inputs into tests/")
    elif not is_zip and len(package.cases) > 1:
        package.undecide("one text is handed in for all tests there, and here one for each; check the statement")


def add_extra_files(package: Package, data: Tree, names: Sequence[str], languages: Sequence[str]) -> None:
    """Those that are copied beside a solution. Only a script, or the solution's own `#include`, makes them count."""
    files = {file.name: file.take() for file in map(data.file, names) if file}
    scripts = {name: files.pop(name) for name in _SCRIPTS if name in files}
    is_exported = list(scripts) == ["compile.sh"] and is_added(scripts["compile.sh"])
    if missing := [name for name in names if name not in data.files]:
        package.undecide(f"the package lacks `{excerpt(missing[0])}`, which solutions get; set `grader`")
    elif files and (scripts or any(map(has_main, files.values()))):
        use_grader(package, files)
        if not scripts and any(has_main(text) for name, text in files.items() if not name.endswith((".h", ".hpp"))):
            package.undecide("a solution includes the grader's source there, and is linked with it here; check them")
    elif files:
        package.undecide("`user_extra_files` puts files beside every solution; make the problem work without them")
    if scripts and not is_exported:
        package.undecide(f"{next(iter(scripts))} builds or runs the solutions there, and not here; check `grader`")
    if languages and not is_exported:
        package.undecide("config.yaml sets `langs`, the languages allowed; set that on the judge, or allow all")
