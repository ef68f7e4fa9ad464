"""Learning to make the sound: lessons, and free play with the same live pictures."""
