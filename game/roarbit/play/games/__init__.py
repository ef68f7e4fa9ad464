"""How each mini-game looks and moves. Its rules are in `roarbit.world.games`."""
