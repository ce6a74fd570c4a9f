"""The table of programming languages, and a workspace's changes to it."""

from __future__ import annotations

import math
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

from judgepack.diagnostics import Place, SpecError, Undecided, nearest

PLACEHOLDERS = ("python", "flags", "sources", "main", "main_dir", "binary", "dir", "memory_mb", "stack_mb")


class UnknownLanguage(SpecError):
    """No language in the table has this source's extension."""


class NotInstalled(Undecided):
    """The language is known, but this machine lacks its compiler or runtime."""


@dataclass(frozen=True)
class Language:
    name: str
    extensions: tuple[str, ...]
    run: str
    compile: str = ""
    flags: str = ""
    time_factor: float = 1.0
    install: str = ""
    env: Mapping[str, str] = field(default_factory=dict)
    out_of_memory: tuple[bytes, ...] = ()
    """What its runtime prints when an allocation is refused."""
    runtime_memory: int = 0
    """Allowed beyond the memory limit, for a runtime that holds its heap to the limit itself."""
    utf8_only: bool = False
    """Its compiler refuses other bytes, even in a comment."""
    sanitizer_flags: str = ""
    jvm: bool = False


def _c_family(name: str, extensions: tuple[str, ...], compiler: str, standard: str) -> Language:
    return Language(
        name,
        extensions,
        compile=f"{compiler} {{flags}} -I{{main_dir}} -o {{binary}} {{sources}} -lm",
        run="{binary}",
        # Judges run on x86. The last two flags give its `char` and its rounding on ARM too.
        flags=f"-std={standard} -O2 -pipe -pthread -DONLINE_JUDGE -fsigned-char -ffp-contract=off",
        install=f"install {compiler}, for example with `apt install {compiler}`",
        out_of_memory=(b"std::bad_alloc",),
        sanitizer_flags="-g1 -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
        " -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
    )


def _python(name: str, extensions: tuple[str, ...], interpreter: str, install: str) -> Language:
    # Running the bytecode finds syntax errors first, and lets a comment in a legacy encoding pass.
    script = "import py_compile, sys; sys.exit(not py_compile.compile(*sys.argv[1:]))"
    return Language(
        name,
        extensions,
        compile=f"{interpreter} -I -S -c '{script}' {{main}} {{main}}.pyc",
        run=f"{interpreter} {{flags}} {{dir}}/{{main}}.pyc",
        install=install,
        out_of_memory=(b"MemoryError",),
        utf8_only=name == "pypy",
    )


def _jvm(name: str, extension: str, compile: str, classes: str, install: str) -> Language:
    return Language(
        name,
        (extension,),
        compile=compile,
        run="java -Xmx{memory_mb}m -Xss{stack_mb}m -XX:+UseSerialGC -XX:NewRatio=15 -XX:-UsePerfData"
        f" -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp {classes} {{main}}",
        install=install,
        out_of_memory=(b"java.lang.OutOfMemoryError",),
        runtime_memory=96 << 20,
        utf8_only=True,
        jvm=True,
    )


BUILT_IN = (
    _c_family("c", (".c",), "gcc", "gnu17"),
    _c_family("cpp", (".cpp", ".cc", ".cxx", ".c++", ".C"), "g++", "gnu++20"),
    _python("python", (".py", ".py3"), "{python}", ""),
    _python("pypy", (".pypy", ".pypy.py"), "pypy3", "install PyPy, for example with `apt install pypy3`"),
    _jvm(
        "java",
        ".java",
        "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -encoding UTF-8 -proc:none {flags}"
        " -d . {sources}",
        "{dir}",
        "install a JDK, for example with `apt install default-jdk-headless`",
    ),
    _jvm(
        "kotlin",
        ".kt",
        "kotlinc -J-Xmx1g -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData {flags} -include-runtime"
        " -d program.jar {sources}",
        "{dir}/program.jar",
        "install Kotlin, for example with `apt install kotlin`",
    ),
    Language(
        "rust",
        (".rs",),
        compile="rustc {flags} --crate-name program -o {binary} {main}",
        run="{binary}",
        flags="--edition 2021 -O",
        install="install Rust, for example with `apt install rustc`",
        env={"RUST_MIN_STACK": "{stack_mb}000000"},
        out_of_memory=(b"memory allocation of ",),
        utf8_only=True,
    ),
    Language(
        "go",
        (".go",),
        compile="go build {flags} -o {binary} {sources}",
        run="{binary}",
        install="install Go, for example with `apt install golang-go`",
        env={
            "GO111MODULE": "off",
            "GOTOOLCHAIN": "local",
            "CGO_ENABLED": "0",
            "GOMAXPROCS": "2",
            "GOMEMLIMIT": "{memory_mb}000000",
        },
        out_of_memory=(b"runtime: out of memory", b"runtime: cannot allocate memory"),
        utf8_only=True,
    ),
)

SCRIPTS = Language("scripts", (), compile="./build", run="{dir}/run")
"""A folder that brings its own `build` and `run`, as ICPC packages may."""


HEADERS = frozenset({".h", ".hh", ".hpp", ".hxx", ".inc", ".ipp"})
FOREIGN_ENDINGS = frozenset(
    [
        ".py2",
        ".pas",
        ".pp",
        ".dpr",
        ".cs",
        ".d",
        ".hs",
        ".ml",
        ".js",
        ".ts",
        ".rb",
        ".pl",
        ".php",
        ".lua",
        ".sh",
        ".scala",
        ".swift",
        ".nim",
        ".zig",
        ".jl",
        ".r",
        ".dart",
        ".lisp",
        ".scm",
        ".rkt",
        ".clj",
        ".erl",
        ".ex",
        ".fs",
        ".vb",
        ".f90",
        ".m",
        ".asm",
    ]
)
"""Of languages that solutions are written in, but that are not in the table."""


def endings(*names: str) -> tuple[str, ...]:
    """The file endings of these built-in languages, or of all, the usual one of each first."""
    table = {language.name: language for language in BUILT_IN}
    return tuple(ending for name in names or table for ending in table[name].extensions)


def language_name(file_name: str) -> str:
    """That of the built-in language that a file is in; empty for any other file."""
    language = language_of(file_name, BUILT_IN)
    return language.name if language else ""


def language_table(changes: Mapping[str, Mapping[str, Any]]) -> dict[str, Language]:
    """The built-in languages under a workspace's changes. Changed ones come first, so they win a shared extension."""
    built_in = {language.name: language for language in BUILT_IN}
    table = {name: _changed(name, built_in.get(name), change) for name, change in changes.items()}
    return table | {name: language for name, language in built_in.items() if name not in table}


def language_of(name: str, languages: Iterable[Language]) -> Language | None:
    """The language with the longest extension that ends this file name."""
    matches = [(len(end), language) for language in languages for end in language.extensions if name.endswith(end)]
    if not matches and (suffix := PurePosixPath(name).suffix) != suffix.lower():
        return language_of(name.lower(), languages)
    return max(matches, key=lambda match: match[0])[1] if matches else None


def expand(template: str, values: Mapping[str, str | list[str]]) -> list[str]:
    """A command's words. Values are put in after splitting, so no file name is ever read as syntax."""
    words: list[str] = []
    for word in shlex.split(template):
        whole = values.get(word[1:-1]) if word.startswith("{") and word.endswith("}") else None
        words += whole if isinstance(whole, list) else [word.format_map(values)]
    return words


def _changed(name: str, base: Language | None, change: Mapping[str, Any]) -> Language:
    def fault(message: str, hint: str = "") -> SpecError:
        return SpecError(f"language `{name}`: {message}", Place("contest.yaml"), hint)

    fields = {key: value for key, value in change.items() if value is not None}
    if base is None and not (fields.get("extensions") and fields.get("run")):
        raise fault("a new language needs `extensions` and `run`", nearest(name, (known.name for known in BUILT_IN)))
    if "extensions" in fields:
        fields["extensions"] = tuple("." + extension.lstrip(".") for extension in fields["extensions"])
    if base and base.name in ("python", "pypy") and "run" in fields:
        # Bytecode from one interpreter is of no use to another.
        fields.setdefault("compile", "")
    try:
        fields["time_factor"] = float(fields.get("time_factor", 1))
    except ValueError:
        fields["time_factor"] = math.nan
    language = replace(base or Language(name, (), ""), **fields)
    try:
        shlex.split(language.flags)
        expand(language.compile, dict.fromkeys(PLACEHOLDERS, ""))
        if not expand(language.run, dict.fromkeys(PLACEHOLDERS, "")):
            raise fault("`run` is empty")
    except KeyError as error:
        raise fault(f"unknown placeholder {{{error.args[0]}}}", nearest(error.args[0], PLACEHOLDERS)) from None
    except (ValueError, IndexError, AttributeError) as error:
        raise fault(str(error), "quote as in a shell, and write a literal brace twice") from None
    if not 0 < language.time_factor < math.inf:
        raise fault("`time_factor` must be a positive number")
    return language
