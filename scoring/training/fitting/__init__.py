"""Fits all that stands on the network: exemplars, word identity and the regressions."""
