"""What the networks learn from: real speech, given errors, other voices and rooms."""
