"""A package's generators, as programs that print one test."""

from __future__ import annotations

import shlex

from judgepack.formats.readers.package import Package
from judgepack.formats.readers.programs import PackagedProgram, add_tool
from judgepack.programming_languages import language_name

_COMPILERS = {"c": "gcc -O2 -std=gnu17", "cpp": "g++ -O2 -std=gnu++20"}
_RUN = """\
#!/bin/sh
# Runs a generator that writes files, and prints the file that the first argument names.
set -e
here=$(dirname "$0")
wanted=$1
shift
{start} "$@" >.printed
if [ -f "$wanted" ]; then
    cat -- "$wanted"
elif [ -s .printed ]; then
    cat .printed
else
    echo "the generator wrote no file named $wanted" >&2
    exit 1
fi
"""


class Generators:
    """Adds each to the package once, however many tests it makes."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._names: dict[tuple[str, bool], str] = {}

    def command(self, program: PackagedProgram, arguments: list[str], writes: str = "") -> str | None:
        """`writes` is the file that holds the test, if it is not printed. None if that cannot be run here."""
        key = program.place.file, bool(writes)
        if key not in self._names:
            usable = _printing(program) if writes else program
            if usable is None or not usable.runnable:
                return None
            self._names[key] = add_tool(self._package, "generators", usable)
        return shlex.join([self._names[key], *([writes] if writes else []), *arguments])


def _printing(program: PackagedProgram) -> PackagedProgram | None:
    main = next((name for name in program.files if language_name(name)), "")
    language = language_name(main)
    if program.files.keys() & {"build", "run"}:
        return None
    if language == "python":
        scripts = {"run": _RUN.format(start=f'python3 "$here"/{shlex.quote(main)}')}
    elif language in _COMPILERS:
        build = f"#!/bin/sh\n{_COMPILERS[language]} -I. -o generator {shlex.quote(f'./{main}')} -lm\n"
        scripts = {"build": build, "run": _RUN.format(start='"$here/generator"')}
    else:
        return None
    files = {**program.files, **{name: text.encode() for name, text in scripts.items()}}
    return PackagedProgram(program.name, files, program.place, is_folder=True)
