"""Checks on values that come from a form or a file."""

from roarbit.errors import UserError


def check_whole(value: object, name: str, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise UserError(f"{name} must be a whole number from {least} to {most}.")


def check_flag(value: object, name: str) -> None:
    if not isinstance(value, bool):
        raise UserError(f"{name} must be yes or no.")
