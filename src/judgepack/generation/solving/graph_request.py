"""What the solver is to build for one list of edges."""

from __future__ import annotations

from dataclasses import dataclass

from judgepack.language.edge_counts import is_forest
from judgepack.properties.parts import Demand


@dataclass(frozen=True)
class GraphRequest:
    """What all the properties of one edge list ask for together."""

    demand: Demand
    directed: bool
    strong: bool
    ascending: bool
    asks: bool = False
    """Whether the last vertex should be reachable from the first, and far from it."""
    heaviest: int = 1

    @property
    def is_tree(self) -> bool:
        return Demand.TREE in self.demand

    @property
    def is_forest(self) -> bool:
        return is_forest(self.demand, self.directed)
