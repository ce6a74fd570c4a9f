"""Hydro has no graders, but lets a problem replace the command that compiles a solution."""

from __future__ import annotations

import shlex

from judgepack.diagnostics import Rejected
from judgepack.formats import graders
from judgepack.formats.draft import Draft

_KEYS = {"c": ["c"], "cpp": ["cc", "cc.cc17o2", "cc.cc20o2"], "java": ["java"], "python": ["py.py3"]}
_HYDROS_OWN = ("foo", "foo.c", "foo.cc", "foo.py", "compile.sh", "execute.sh", "config.yaml")
_SCRIPT = """\
#!/bin/bash
# {mark}: compiles a solution with the grader.
set -e
case "$HYDRO_LANG" in
{cases}*) echo "this problem has no grader for $HYDRO_LANG" >&2; exit 1 ;;
esac
"""


def add_grader(draft: Draft, folder: str) -> dict[str, object]:
    """Returns the keys of config.yaml."""
    files: dict[str, bytes] = {}
    cases = ""
    languages = graders.kept_languages(draft, *_KEYS)
    for language in languages:
        own, commands = _compiling(draft, language)
        files |= own
        cases += "".join(f"{keys}) {command} ;;\n" for keys, command in commands.items())
    for name in files:
        if "/" in name or name in _HYDROS_OWN or f"{folder}/{name}" in draft.files:
            raise Rejected(f"Hydro cannot keep the grader's file {name} under that name", hint="rename it")
    files["compile.sh"] = _SCRIPT.format(mark=graders.MARK, cases=cases).encode()
    draft.add_all(folder, files)
    draft.remark("note", "on Hydro a running solution can read the grader's source, so keep no secret in it")
    return {"user_extra_files": list(files), "langs": [key for language in languages for key in _KEYS[language]]}


def _compiling(draft: Draft, language: str) -> tuple[dict[str, bytes], dict[str, str]]:
    """The files that it takes, and for Hydro's keys the command that leaves what Hydro then runs."""
    solution = shlex.quote(graders.grader_of(draft).solution_name(language))
    if language == "python":
        files = graders.files_of(draft, language)
        main, *helpers = (shlex.quote(name) for name in files)
        renaming = f"mv foo.py {solution}" + ("" if main == "__main__.py" else f"; cp {main} __main__.py")
        zipping = " ".join(["python3 -m zipfile -c foo __main__.py", solution, *helpers])
        return files, {"py.py3": f"python3 -m py_compile foo.py; {renaming}; {zipping}"}
    if language == "java":
        # The solution arrives as Main.java, in place of any such file of ours.
        files = {
            name.replace("Main.java", "Main.java.txt"): text for name, text in graders.with_java_main(draft).items()
        }
        renaming = f"mv Main.java {solution}; cp Main.java.txt Main.java"
        return files, {"java": f"{renaming}; javac -encoding utf8 ./*.java; jar cf Main.jar ./*.class"}
    files = {f"grader.{language}": graders.one_source(draft, language), **graders.headers_of(draft)}
    if language == "c":
        return files, {"c": "gcc -O2 -o foo foo.c grader.c -lm"}
    command = "g++ -O2 -std={} -I/include -o foo foo.cc grader.cpp"
    return files, {"cc.cc20*": command.format("gnu++20"), "cc | cc.*": command.format("gnu++17")}
