"""What the child and the grown-up see and hear. `window` runs a `game.Game`, which shows scenes."""
