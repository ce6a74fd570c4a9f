"""Random data for generators: the same bytes from the same seed, on every machine. See docs/generators.md."""

from judgepack.shapes.output import line, ragged, rows, write, write_rows
from judgepack.shapes.rng import Impossible, Rng

__all__ = ["Impossible", "Rng", "line", "ragged", "rows", "write", "write_rows"]
