"""Writes out what is not spelled as it is said: numbers, money, times, signs and titles."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

_MOST_DIGITS = 12  # a longer number is said a digit at a time
_NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)|\d+"
_MONEY = {"$": ("dollar", "cent", "cents"), "£": ("pound", "penny", "pence"), "€": ("euro", "cent", "cents")}
_SIGNS = {"&": "and", "+": "plus", "=": "equals", "@": "at", "%": "percent", "\u00d7": "times"}
_TITLES = {"dr": "doctor", "st": "saint", "mt": "mount", "prof": "professor", "capt": "captain"}
_STREETS = {"dr": "drive", "st": "street", "rd": "road", "ave": "avenue", "blvd": "boulevard"}
_SHORTENED = {"mr": "mister", "jr": "junior", "sr": "senior", "vs": "versus", "sgt": "sergeant"}
_PARTS = {"2": ("half", "halves"), "4": ("quarter", "quarters")}


@cache
def _rules() -> Any:
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language("en")


def _number(digits: str, purpose: str = "CARDINAL") -> str:
    from unicode_rbnf import FormatPurpose

    digits = digits.replace(",", "")
    if len(digits) > _MOST_DIGITS or (len(digits) > 1 and digits[0] == "0"):
        return " ".join(map(_number, digits))
    return _rules().format_number(int(digits), FormatPurpose[purpose]).text


def _counted(digits: str, one: str, many: str) -> str:
    return f"{_number(digits.lstrip('0') or '0')} {one if digits.lstrip('0') == '1' else many}"


def _money(found: re.Match[str]) -> str:
    unit, small, smalls = _MONEY[found[1]]
    whole, cents = found[2] or "0", (found[3] or "").ljust(2, "0")
    parts = [_counted(whole, unit, unit + "s")] if whole.strip("0") or cents == "00" else []
    return " and ".join(parts + [_counted(cents, small, smalls)] * (cents != "00"))


def _time(found: re.Match[str]) -> str:
    hour, minutes, half = found.groups()
    if minutes in (None, "00"):
        past = "" if half else "o'clock"
    else:
        past = f"oh {_number(minutes[1])}" if minutes[0] == "0" else _number(minutes)
    said_half = {"a": "ay em", "p": "pee em"}.get((half or "").lower(), "")
    return f"{_number(hour.lstrip('0') or '0')} {past} {said_half}"


def _fraction(found: re.Match[str]) -> str:
    whole, top, bottom = found.groups()
    part = _number(bottom, "ORDINAL")
    fraction = _counted(top, *_PARTS.get(bottom, (part, part + "s")))
    return f"{_number(whole)} and {re.sub('^one ', 'a ', fraction)}" if whole else fraction


def _plain(digits: str) -> str:
    return _number(digits, "YEAR" if re.fullmatch(r"(1[5-9]|20)\d\d", digits) else "CARDINAL")


def _plural(said: str) -> str:
    return said[:-1] + "ies" if said.endswith("y") else said + ("es" if said.endswith("x") else "s")


def _title_or_street(found: re.Match[str]) -> str:
    """ "Dr. Brown" is a doctor, and "Elm Dr." a drive. Alone and with no stop, "dr" is only letters."""
    short, before, after = found[1].casefold(), found.string[: found.start()], found.string[found.end() :]
    follows_name = re.search(r"(\d\w*|\w [A-Z]\w*) $", before) and not re.match(r" [A-Z]", after)
    is_last = not re.match(r" *\w", after)
    if is_last and not before.strip():
        return (_TITLES.get(short) or _STREETS[short]) if found[0].endswith(".") else short
    if is_last or follows_name:
        return _STREETS.get(short) or _TITLES[short]
    return _TITLES.get(short) or _STREETS[short]


_WRITTEN: list[tuple[str, Callable[[re.Match[str]], str]]] = [
    (rf"(?i)\b({'|'.join(_TITLES | _STREETS)})\b(?!')\.?", _title_or_street),
    (rf"([$£€]) ?(?=\.?\d)({_NUMBER})?(?:\.(\d\d?)(?!\d))?", _money),
    (r"(\d+) ?¢", lambda found: _counted(found[1], "cent", "cents")),
    (r"(?i)\b([012]?\d)(?::([0-5]\d)(?!\d)|(?= ?[ap]\.?m\b))(?: ?([ap])\.?m\b)?", _time),
    (r"(?<![\d/])(?:(\d+) )?([1-9])[/\u2044]([2-9]|10)(?![\d/])", _fraction),
    (rf"(?i)({_NUMBER})(?:st|nd|rd|th)\b", lambda found: _number(found[1], "ORDINAL")),
    (r"(\d+)'?s\b", lambda found: _plural(_plain(found[1]))),
    (r"(?i)(?:#|\bno\.) ?(?=\d)", lambda _: "number"),
    (r"(?<![\d-])(\d+)[-\u2013](?=\d+(?![\d-]))", lambda found: f"{_plain(found[1])} to"),
    (r"(?<=\d)\.(\d+)", lambda found: " ".join(["point", *map(_number, found[1])])),
    (_NUMBER, lambda found: _plain(found[0])),
    (r"°", lambda _: "degrees"),
    (f"[{''.join(_SIGNS)}]", lambda found: _SIGNS[found[0]]),
    (r"(?i)\bw/(o\b)?(?![a-z])", lambda found: "without" if found[1] else "with"),
    (rf"(?i)\b({'|'.join(_SHORTENED)})\b(?!')\.?", lambda found: _SHORTENED[found[1].casefold()]),
]
_APOSTROPHE = re.compile("(?<=\\w)[`\u00b4\u02bc\u02b9\u2018\u2019\u2032](?=\\w)")
_FRACTION_SIGN = re.compile("(?=[\u00bc-\u00be\u2150-\u215e])")
_PREFIX = re.compile(r"(?i)(?<![\w-])(re|pre)-(?=[a-z]{3})")


def with_plain_apostrophes(text: str) -> str:
    """Keyboards and word processors put several marks where an apostrophe is meant."""
    return _APOSTROPHE.sub("'", text)


def _replaced(text: str, pattern: str, said: Callable[[re.Match[str]], str]) -> str:
    return re.sub(pattern, lambda found: f" {said(found)} ", text)


def written_out(text: str) -> str:
    """Turns "Dr. Brown's 3rd $5" into "doctor Brown's third five dollars", with extra spaces."""
    text = unicodedata.normalize("NFKC", _FRACTION_SIGN.sub(" ", with_plain_apostrophes(text)))
    text = " ".join(text.split())
    for pattern, said in _WRITTEN:
        text = _replaced(text, pattern, said)
    return _PREFIX.sub(r"\1", text)
