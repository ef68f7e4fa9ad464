"""The error that a user, not a programmer, can put right."""


class UserError(Exception):
    """The message is one or two plain sentences, and is shown with no traceback."""
