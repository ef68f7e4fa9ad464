"""The error that a user, not a programmer, can put right."""


class UserError(Exception):
    """Its message is one or two plain sentences, shown with no traceback."""
