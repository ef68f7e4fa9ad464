"""How well results agree with what was expected of them. docs/accuracy.md defines each figure."""
