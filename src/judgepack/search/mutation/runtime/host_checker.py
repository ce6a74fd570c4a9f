"""Loads a Python checker's script once, and forks it for each output, which is ten times quicker than starting it.

A request is the sizes of the input and the output, as 32-bit integers, and then the input, the output and the answer.
The reply is `right`, `wrong`, or nothing for any other ruling. It imports nothing of judgepack.
"""

from __future__ import annotations

import gc
import os
import struct
import sys
from functools import cache
from pathlib import Path
from typing import Any

ACCEPTED, REJECTED = 42, 43


def loaded() -> tuple[dict[str, Any], str]:
    """The script's names, with its library imported and its modules compiled; and its last line, which starts it."""
    definitions, start = Path(__file__).with_name("checker.txt").read_text("utf-8").rstrip().rsplit("\n", 1)
    names: dict[str, Any] = {"__name__": "driver", "compile": cache(compile)}
    exec(definitions, names)
    sources = names["SOURCES"]
    sys.meta_path.insert(0, names["Embedded"](sources, ""))
    for name, text in sources.items():
        names["compile"](text, name + ".py", "exec", dont_inherit=True)
        if name.startswith("judgepack."):
            __import__(name)
    del sys.meta_path[0]
    gc.freeze()
    return names, start


def ruling(names: dict[str, Any], start: str, request: bytes) -> bytes:
    input_size, output_size = struct.unpack_from("=2i", request)
    output_at, answer_at = 8 + input_size, 8 + input_size + output_size
    files = {"input": request[8:output_at], "output": request[output_at:answer_at], "answer": request[answer_at:]}
    for stale in [*Path("feedback").iterdir(), *map(Path, files)]:
        stale.unlink(missing_ok=True)
    for name, content in files.items():
        Path(name).write_bytes(content)
    if not (child := os.fork()):
        try:
            os.dup2(os.open("output", os.O_RDONLY), 0)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            sys.argv[1:] = ["input", "answer", "feedback/"]
            exec(start, names)
        finally:
            os._exit(1)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if code == ACCEPTED and not any(Path("feedback").glob("score*")):
        return b"right"
    return b"wrong" if code == REJECTED else b""


def serve() -> None:
    names, start = loaded()
    os.mkdir("feedback")
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    while length := requests.readline():
        reply = ruling(names, start, requests.read(int(length)))
        replies.write(b"%d\n%b" % (len(reply), reply))
        replies.flush()


if __name__ == "__main__":
    serve()
