"""`judgepack completion SHELL`, and the answers to that shell's questions."""

from __future__ import annotations

from argparse import Action, ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from argcomplete.completers import FilesCompleter
from argcomplete.finders import CompletionFinder
from argcomplete.shell_integration import shellcode

from judgepack.cli.terminal import Terminal
from judgepack.diagnostics import SpecError
from judgepack.workspace.folders import find_root, problem_ids
from judgepack.workspace.model import FORMATS


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=["bash", "zsh", "fish"])


def run(args: Namespace, terminal: Terminal) -> int:
    script = shellcode(["judgepack"], shell=args.shell)
    terminal.say(script)
    terminal.result({"ok": True, "script": script})
    return 0


def complete(parser: ArgumentParser) -> None:
    CompletionFinder()(parser, always_complete_options=False, default_completer=_ValueCompleter())


class _ValueCompleter(FilesCompleter):
    def __call__(self, prefix: str, **context: Any) -> list[str]:
        action: Action = context["action"]
        if action.dest == "format":
            return list(FORMATS)
        if action.metavar == "ID":
            with suppress(SpecError):
                return problem_ids(find_root(Path.cwd()))
            return []
        return list(super().__call__(prefix, **context))
