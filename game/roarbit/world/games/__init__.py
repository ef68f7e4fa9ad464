"""Each mini-game as a pure state, so that a screen, a bot and a test all play the same rules."""
