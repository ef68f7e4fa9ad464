"""Checks on values that come from a form or a file."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from roarbit.errors import UserError


def check_whole(value: object, name: str, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise UserError(f"{name} must be a whole number from {least} to {most}.")


def check_flag(value: object, name: str) -> None:
    if not isinstance(value, bool):
        raise UserError(f"{name} must be yes or no.")


def known_fields(values: object, kind: type[Any], name: str) -> dict[str, Any]:
    """A copy of `values`, all of whose keys are fields of the dataclass `kind`."""
    if not isinstance(values, Mapping):
        raise UserError(f"The {name} is damaged.")
    for key in values.keys() - {field.name for field in fields(kind)}:
        raise UserError(f'The {name} has a setting that this Roarbit does not know: "{str(key)[:40]}".')
    return dict(values)
