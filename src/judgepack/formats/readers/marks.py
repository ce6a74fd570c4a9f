"""What a layout is recognised by, and the layouts that are recognised only to be named."""

from __future__ import annotations

import codecs
import re

from judgepack.formats.readers.tree import MAX_LOADED, File, Tree


def holds(file: File | None, pattern: bytes) -> bool:
    if file is None or file.fault or file.size > MAX_LOADED:
        return False
    return re.search(pattern, file.read().removeprefix(codecs.BOM_UTF8)) is not None


def unread_layout(tree: Tree) -> str:
    """The tool whose problem this folder is, or nothing."""
    beside_programs = bool(tree.folder("prog").files) and bool(
        tree.folder("in", "doc").files or tree.file("config.yml")
    )
    marked = {
        "TPS": tree.file("problem.json") and tree.file("subtasks.json", "solutions.json", "gen/data", "tests/mapping"),
        "sinol (SIO2)": beside_programs or holds(tree.file("config.yml"), rb"(?m)^sinol_\w+\s*:"),
        "pisek": holds(tree.file("config"), rb"(?m)^\[(?:task|tests|test\d+|subtask\d+)\]"),
        "rbx": tree.file("problem.rbx.yml"),
        "Library Checker": holds(tree.file("info.toml"), rb"\[\[tests\]\]|\btimelimit\b"),
        "task-maker with task.toml": tree.file("task.toml")
        and tree.file("gen/gen.toml")
        and not tree.file("task.yaml"),
        "Vijos (config.ini)": holds(tree.file("config.ini", "Config.ini"), rb"\A\s*\d+\s+[^|\n]+\|")
        and not tree.file("config.yaml", "config.yml", "problem.yaml"),
        "old DOMjudge (tests beside domjudge-problem.ini)": tree.file("domjudge-problem.ini")
        and any(file.suffix == ".in" for file in tree.own_files)
        and not tree.folder("data").files,
        "Terry": tree.file("task.yaml") and tree.folder("managers").files,
    }
    return next((tool for tool, mark in marked.items() if mark), "")
