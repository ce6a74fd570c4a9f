"""A problem's grader, in the shapes that judges take."""

from __future__ import annotations

from pathlib import PurePosixPath

from judgepack.diagnostics import Rejected
from judgepack.engine.model import CompileError
from judgepack.formats.draft import Draft, listed
from judgepack.judging.adapters.cpp import one_file
from judgepack.judging.source import ToolSource
from judgepack.programming_languages import language_name
from judgepack.workspace.graders import LANGUAGE_TITLES, Grader
from judgepack.workspace.model import Tool

MARK = "Written by judgepack"
"""In the first line of whatever is added to a grader, by which `import` knows it."""
END_OF_ALIAS = "sys.meta_path.append(SolutionFinder())\n"

_ALIAS = f"""\
# {MARK}: the grader imports the solution as {{module}}, whatever this judge calls its file.
import importlib.machinery
import os
import sys


class SolutionFinder:
    def find_spec(self, name, *_):
        return importlib.machinery.ModuleSpec(name, self) if name == {{module!a}} else None

    def create_module(self, spec):
        return importlib.import_module({{handed_in}})

    def exec_module(self, module):
        pass


{END_OF_ALIAS}"""
_JAVA_MAIN = f"""\
// {MARK}: the judge starts the class Main.
public class Main {{{{
    public static void main(String[] arguments) throws Throwable {{{{
        {{}}.main(arguments);
    }}}}
}}}}
"""


def grader_of(draft: Draft) -> Grader:
    assert draft.problem.grader
    return draft.problem.grader


def kept_languages(draft: Draft, *possible: str) -> list[str]:
    """Those of the grader's that the judge can link. Nobody must be able to submit in another."""
    languages = grader_of(draft).languages
    kept = [language for language in languages if language in possible]
    if not kept:
        raise Rejected(f"the judge cannot take this grader, which is in {titles(languages)}")
    if lost := [language for language in languages if language not in kept]:
        draft.remark("warning", f"the judge cannot take the grader in {titles(lost)}, so nobody can use that language")
    return kept


def titles(languages: tuple[str, ...] | list[str]) -> str:
    return listed(LANGUAGE_TITLES[language] for language in languages)


def files_of(draft: Draft, language: str) -> dict[str, bytes]:
    """The one that starts comes first."""
    return {name: path.read_bytes() for name, path in grader_of(draft).files(language).items()}


def headers_of(draft: Draft) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in grader_of(draft).headers.items()}


def only_header(draft: Draft) -> tuple[str, bytes]:
    """For a judge that wants exactly one."""
    headers = headers_of(draft) or {"grader.h": b"\n"}
    if len(headers) > 1:
        raise Rejected(f"the judge gives a solution one header, and there are {listed(headers)}", hint="join them")
    return next(iter(headers.items()))


def one_source(draft: Draft, language: str) -> bytes:
    """A grader in C or C++ with all its units, and the headers that solutions do not get, in one file."""
    grader, headers = grader_of(draft), headers_of(draft)
    own = {name: text for name, text in files_of(draft, language).items() if name not in headers}
    main = next(iter(own))
    source = one_file(ToolSource(Tool(grader.files(language)[main], "icpc"), main, "checker", own), keep_testlib=False)
    if sum(language_name(name) == language for name in own) > 1:
        try:
            draft.engine.compile({main: source, **headers}, main=main, flags=("-c",), stranger=draft.problem.imported)
        except CompileError as error:
            raise Rejected(f"the judge takes a grader of one source, and this cannot be one:\n{error.log}") from None
    return source


def python_alias(draft: Draft, handed_in: str) -> bytes:
    """Lines to put before a Python grader. `handed_in` is an expression for the name of the solution's module."""
    module = PurePosixPath(grader_of(draft).solution_name("python")).stem
    return _ALIAS.format(module=module, handed_in=handed_in).encode()


def with_java_main(draft: Draft) -> dict[str, bytes]:
    files = files_of(draft, "java")
    if "Main.java" in list(files)[1:] or grader_of(draft).solution_name("java") == "Main.java":
        raise Rejected("the judge starts the class Main, which here is not the grader", hint="rename that class")
    return {"Main.java": _JAVA_MAIN.format(PurePosixPath(next(iter(files))).stem).encode()} | files
