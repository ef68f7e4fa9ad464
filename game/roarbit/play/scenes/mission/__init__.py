"""A mission: prompt, listen, score, log, answer."""
