"""From a sound file to frames of phone probabilities."""
