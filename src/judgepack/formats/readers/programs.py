"""A package's programs, copied with the files that they need."""

from __future__ import annotations

import ast
import posixpath
import re
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from judgepack.diagnostics import Place, excerpt
from judgepack.formats.names import free_name
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.tree import File, Tree, Unreadable
from judgepack.programming_languages import BUILT_IN, HEADERS, language_name, language_of
from judgepack.workspace.model import Folder
from judgepack.workspace.sources import TESTLIB

_INCLUDE = re.compile(rb'^(?:\xef\xbb\xbf)?[ \t]*#[ \t]*include[ \t]*["<]([\w./+-]+)[">]', re.MULTILINE)
_IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w, \t]+))", re.MULTILINE)
_PYTHON_2_FUNCTIONS = {"raw_input", "xrange", "unichr", "long"}
_NOT_SOURCES = HEADERS | {
    ".template",
    ".disabled",
    "",
    ".md",
    ".txt",
    ".exe",
    ".o",
    ".out",
    ".class",
    ".jar",
    ".in",
    ".ans",
    ".yaml",
    ".pdf",
}
_CONVERSION_SECONDS = 10


@dataclass(frozen=True)
class PackagedProgram:
    name: str
    """Of its main file, or of its folder."""
    files: Mapping[str, bytes]
    place: Place
    is_folder: bool = False

    @property
    def main(self) -> bytes:
        """Its first source file."""
        return next((text for name, text in self.files.items() if language_of(name, BUILT_IN)), b"")

    @property
    def runnable(self) -> bool:
        """Its language is one that judgepack knows without being told."""
        return any(language_of(name, BUILT_IN) or name in ("build", "run") for name in self.files)

    def mentions(self, pattern: bytes) -> bool:
        return any(re.search(pattern, text) for name, text in self.files.items() if not name.endswith(TESTLIB))

    def renamed(self, name: str) -> PackagedProgram:
        files = {name if old == self.name and not self.is_folder else old: text for old, text in self.files.items()}
        return replace(self, name=name, files=files)


def is_program(entry: File | Tree) -> bool:
    return isinstance(entry, Tree) or entry.suffix not in _NOT_SOURCES


def read_program(entry: File | Tree, *libraries: Tree, python_2: bool = False) -> PackagedProgram:
    """A folder whole, or a file with the headers and Python modules that it names, from `libraries`."""
    sources = entry.files if isinstance(entry, Tree) else {entry.name: entry}
    files = {name: file.take() for name, file in sources.items()}
    names = list(files)
    for name in names:  # Grows as it is read.
        for written in _needed(name, files[name]):
            header = posixpath.normpath(posixpath.join(posixpath.dirname(name), written))
            found = next(filter(None, (library.file(header) for library in libraries)), None)
            if found and header not in files:
                files[header] = found.take()
                names.append(header)
    program = PackagedProgram(entry.name, files, Place(entry.path), isinstance(entry, Tree))
    scripts = [text for name, text in files.items() if name.endswith(".py")]
    if files.keys() & {"build", "run"} or not (scripts and (python_2 or any(map(_is_python_2, scripts)))):
        return program
    # Under its own ending it is never run as Python 3, where `/` means something else.
    renamed = {re.sub(r"\.py$", ".py2", name): text for name, text in files.items()}
    return replace(program, name=re.sub(r"\.py$", ".py2", program.name), files=renamed)


def read_if_whole(package: Package, entry: File | Tree, *libraries: Tree) -> PackagedProgram | None:
    """For a solution or an input validator, without which the problem is judged the same."""
    try:
        return read_program(entry, *libraries)
    except Unreadable as error:
        package.warn(f"{excerpt(entry.name)} is left out: {error.diagnostic.message}", error.diagnostic.place)
        return None


def _needed(name: str, source: bytes) -> list[str]:
    if not name.endswith(".py"):
        return [header.decode() for header in _INCLUDE.findall(source)]
    statements = (package or modules for package, modules in _IMPORT.findall(source))
    return [f"{module}.py" for modules in statements for module in modules.decode().replace(",", " ").split()]


def _is_python_2(source: bytes) -> bool:
    if shebang := re.match(rb"#!.*(?:python|pypy)([23])", source):
        return shebang[1] == b"2"
    try:
        with warnings.catch_warnings(action="ignore"):
            parts = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return re.search(rb"(?m)(?:^|:)\s*print\b[ \t]*[^(\s]|\bexcept \w+, \w+:|\braw_input\b", source) is not None
    called = {part.func.id for part in parts if isinstance(part, ast.Call) and isinstance(part.func, ast.Name)}
    own = {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}
    own |= {part.name for part in parts if isinstance(part, ast.FunctionDef)}
    return bool(_PYTHON_2_FUNCTIONS & (called - own))


def add_solution(package: Package, folder: Folder, program: PackagedProgram) -> str:
    """Returns its name under reference/ID/."""
    name = f"{folder}/{_add(package.solutions, folder, program)}"
    if not program.runnable:
        package.unrunnable.append(name)
    return name


def name_reference(package: Package, preferred: str = "") -> None:
    """Where answers are yet to be made. Unless one is named, all accepted solutions must print the same bytes."""
    accepted = [f"accepted/{path.split('/')[1]}" for path in package.solutions if path.startswith("accepted/")]
    usable = [name for name in accepted if name not in package.unrunnable and PurePosixPath(name).suffix not in HEADERS]
    if usable and not all(case.answer for case in package.cases):
        in_cpp = [name for name in usable if language_name(name) == "cpp"]
        package.keys["reference"] = preferred if preferred in usable else (in_cpp or usable)[0]


def add_tool(package: Package, folder: str, program: PackagedProgram) -> str:
    """Puts a checker, validator or generator into problems/ID/FOLDER/, and returns what problem.yaml calls it."""
    names = [posixpath.basename(path) for path in program.files]
    if len(names) == 1 and program.main:
        program = PackagedProgram(names[0], {names[0]: program.main}, program.place)
    if program.mentions(rb"(?m)^[ \t]*#[ \t]*include.*testlib\.h") and TESTLIB not in names:
        package.note(f"this needs {TESTLIB}, which the package lacks", program.place, "put a copy into checkers/")
    if program.name.endswith(".py") and re.search(rb"(?m)^def (?:check|check_case|interact)\(", program.main):
        # With such a function and no sign of an exit code, it would be taken to use judgepack's own API.
        program = replace(program, files={program.name: program.main + b"\n# It accepts with exit(42).\n"})
    return _add(package.files, folder, program)


def add_validator(package: Package, program: PackagedProgram) -> str | None:
    """None when it cannot be run. It is kept all the same."""
    name = add_tool(package, "validators", program)
    if program.name.endswith(".ctd"):
        return _from_checktestdata(package, program)
    if not program.runnable:
        package.warn("this validator is kept but not used: its language is not known here", program.place)
    return name if program.runnable else None


def _from_checktestdata(package: Package, program: PackagedProgram) -> str | None:
    """By the converter that Kattis's and BAPC's tools use. It folds constants, which can take any time."""
    with tempfile.TemporaryDirectory(prefix="judgepack-") as folder:
        script, converted = Path(folder, "script.ctd"), Path(folder, "script.py")
        script.write_bytes(program.files[program.name].removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n"))
        command = [sys.executable, "-P", "-m", "checktestdata", str(script), "--convert", str(converted)]
        try:
            fault = subprocess.run(command, capture_output=True, timeout=_CONVERSION_SECONDS).stderr.strip()
        except subprocess.TimeoutExpired:
            fault = b"it takes too long"
        if not converted.exists():
            package.warn(f"this validator is kept but not used: {excerpt(fault, 200)}", program.place)
            return None
        name = f"{PurePosixPath(program.name).stem}_ctd.py"
        return add_tool(package, "validators", PackagedProgram(name, {name: converted.read_bytes()}, program.place))


def _add(store: dict[str, bytes], folder: str, program: PackagedProgram) -> str:
    taken = [path.split("/")[1] for path in store if path.startswith(f"{folder}/")]
    clashes = any(
        name != program.name and store.get(f"{folder}/{name}", text) != text for name, text in program.files.items()
    )
    sources = [name for name in program.files if "/" in name or PurePosixPath(name).suffix not in HEADERS]
    # Beside a solution, a second source would pass for a solution of its own.
    loose = folder in list(Folder) and len(sources) > 1
    if program.is_folder or clashes or loose:
        name = free_name(program.name.replace(".", "_"), taken)
        store |= {f"{folder}/{name}/{inner}": text for inner, text in program.files.items()}
    else:
        name = free_name(program.name, taken)
        store |= {f"{folder}/{inner}": text for inner, text in program.renamed(name).files.items()}
    return name
