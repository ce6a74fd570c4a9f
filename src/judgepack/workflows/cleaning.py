"""`clean`: delete the cache and what builds wrote, and nothing else."""

from __future__ import annotations

from pathlib import Path

from judgepack.engine.housekeeping import clean
from judgepack.progress import silent
from judgepack.workflows.incremental import locked_outputs
from judgepack.workflows.outputs import Outputs
from judgepack.workspace.folders import entries
from judgepack.workspace.model import Workspace


def clean_workspace(root: Path, outputs: bool) -> int:
    """Returns the bytes freed in the cache. No YAML is read, so a broken spec is no obstacle."""
    freed = clean(Workspace(root))
    if outputs and (root / "out").is_dir():
        with locked_outputs(root, silent):
            for folder in (*filter(Path.is_dir, entries(root / "out")), root / "out"):
                Outputs(folder).erase()
    return freed
