"""What can be asked: prompts, pictures and spoken lines."""
