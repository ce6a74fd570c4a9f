"""`clean`: delete the cache and what builds wrote, and nothing else."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from judgepack.diagnostics import SpecError
from judgepack.engine.housekeeping import remove_cache
from judgepack.engine.store import system_errors
from judgepack.progress import silent
from judgepack.workflows.freezing.record import adopt_files
from judgepack.workflows.outputs.folder import Outputs
from judgepack.workflows.outputs.locking import locked_outputs
from judgepack.workspace.folders import entries, problem_ids
from judgepack.workspace.model import Workspace


def clean(root: Path, outputs: bool) -> int:
    """Returns the bytes freed in the cache. No YAML is read, so a broken spec is no obstacle."""
    for problem in problem_ids(root):
        # What is deleted here may be the only copy of frozen tests.
        with suppress(SpecError), system_errors():
            adopt_files(Workspace(root), problem)
    freed = remove_cache(Workspace(root))
    if outputs and (root / "out").is_dir():
        with locked_outputs(root, silent):
            for folder in (*filter(Path.is_dir, entries(root / "out")), root / "out"):
                Outputs(folder).erase()
    return freed
