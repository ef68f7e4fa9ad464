"""Every screen except the mini-games, which are in `roarbit.play.games`."""
