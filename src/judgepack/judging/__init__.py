"""From the facts of a run to verdicts and scores: checkers, interaction, subtasks and time."""
