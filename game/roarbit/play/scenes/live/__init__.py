"""An SLP's live session: who takes part, their turns in a mini-game, and how each did."""
