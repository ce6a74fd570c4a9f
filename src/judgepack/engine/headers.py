"""<bits/stdc++.h>: a stand-in for compilers that lack it, and a precompiled one for GCC.

The precompiled one is kept for each user, and made once it has been wanted often enough to pay.
"""

from __future__ import annotations

import fcntl
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from judgepack.engine.store import is_sealed, seal

HEADER = "bits/stdc++.h"
USES_TO_PAY = 6
"""Making it takes about as long as it saves in this many compilations."""
KEPT = 4
"""Each takes over 100 MB."""
# A macro or pragma before the include may change what the header means, so such a program reads it as text.
_BLANK = rb"(?:\s++|//[^\n]*+|/\*(?:[^*]|\*(?!/))*+\*/)*+"
_INCLUDED_FIRST = re.compile(rb"(?:\xef\xbb\xbf)?" + _BLANK + rb'#\s*include\s*[<"]bits/stdc\+\+\.h[>"]')


def stand_in() -> bytes:
    return Path(__file__).with_name("standard_library.hpp").read_bytes()


def starts_with_header(source: bytes) -> bool:
    return _INCLUDED_FIRST.match(source) is not None


def precompiled(shared_cache: Path, key: str, make: Callable[[Path], None]) -> Path | None:
    """A folder to put on the include path. `make` writes the compiled header to the path given, if it can."""
    folder = shared_cache / f"headers-{key[:16]}"
    compiled = folder / f"{HEADER}.gch"
    with suppress(OSError):
        if not is_sealed(compiled):
            _count_use(folder, compiled, make)
        if is_sealed(compiled):
            seal(compiled)
            return folder
    return None


def _count_use(folder: Path, compiled: Path, make: Callable[[Path], None]) -> None:
    compiled.parent.mkdir(parents=True, exist_ok=True)
    with (folder / "uses").open("ab", buffering=0) as tally:
        # While one thread or process makes it, the others go on without.
        fcntl.flock(tally, fcntl.LOCK_EX | fcntl.LOCK_NB)
        tally.write(b".")
        if tally.tell() < USES_TO_PAY or is_sealed(compiled):
            return
        tally.truncate(0)
        _prune(folder.parent)
        draft = folder / "draft"
        try:
            make(draft)
            # The compiler reads this for a second include, or when it will not use the compiled one.
            (folder / HEADER).write_text(f"#include_next <{HEADER}>\n")
            seal(draft)
            draft.replace(compiled)
        finally:
            draft.unlink(missing_ok=True)


def _prune(shared_cache: Path) -> None:
    newest_first = sorted(shared_cache.glob(f"headers-*/{HEADER}.gch"), key=lambda path: -path.stat().st_atime)
    for path in newest_first[KEPT - 1 :]:
        # Its folder stays: a running engine's permission to read is tied to that very folder.
        path.unlink(missing_ok=True)
