"""Checks on records that come from a file. Each raises `ValueError` with the name of the bad field."""

import json
import math
import re
import struct
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from roarbit.errors import UserError
from roarbit.practice import Kind, Level, Plan, Prompt
from roarbit.practice.progress.attempts import Attempt, Judge, LeftOut
from roarbit.records import names
from roarbit.records.storage.documents import Document
from roarbit.records.tables.children import OLDEST, YOUNGEST
from roarbit.records.tables.judgements import Judgement
from roarbit.records.tables.lists import LARGEST_PICTURE_PX, MOST_WORDS, media_id
from roarbit_scoring.phonetics.sounds import sound_names
from roarbit_scoring.results import Verdict

Check = Callable[[Any], object]

_LAST_MS = 253_000_000_000_000  # in the year 9987
_SURROGATE = re.compile("[\ud800-\udfff]")


def _text(longest: int) -> Check:
    return lambda value: type(value) is str and len(value) <= longest and not _SURROGATE.search(value)


def _like(pattern: str) -> Check:
    matches = re.compile(pattern).fullmatch
    return lambda value: type(value) is str and matches(value)


def _whole(least: int, most: int) -> Check:
    return lambda value: type(value) is int and least <= value <= most


def _number(least: float, most: float) -> Check:
    return lambda value: type(value) in (int, float) and least <= value <= most


def _one_of(choices: Iterable[str]) -> Check:
    known = frozenset(choices)
    return lambda value: type(value) is str and value in known


def _optional(check: Check) -> Check:
    return lambda value: value is None or check(value)


def _each(check: Check, most: int) -> Check:
    return lambda values: type(values) is list and len(values) <= most and all(map(check, values))


def _fields(checks: Mapping[str, Check]) -> Check:
    def check(given: Any) -> bool:
        if type(given) is not dict or given.keys() != checks.keys():
            raise ValueError("fields")
        for name, passes in checks.items():
            if not passes(given[name]):
                raise ValueError(name)
        return True

    return check


def _flag(value: Any) -> bool:
    return value in (0, 1)


def _name(value: Any) -> bool:
    return type(value) is str and names.tidy_name(value, "A name") == value


is_id = _like(r"[A-Za-z0-9_-]{1,64}")
_ms = _whole(-_LAST_MS // 100, _LAST_MS)
_seconds = _number(0, _LAST_MS)
_measure = _number(-1e9, 1e9)
_hz = _optional(_measure)
_count = _whole(0, 10**6)
_verdict = _one_of(Verdict)

_attempt = _fields(
    {
        "id": is_id,
        "child": is_id,
        "session": is_id,
        "order_ms": _ms,
        "at_ms": _ms,
        "offset_min": _whole(-1439, 1439),
        "spent_ms": _whole(0, 3_600_000),
        "age": _optional(_whole(YOUNGEST, OLDEST)),
        "kind": _one_of(Kind),
        "sound": _one_of(sound_names()),
        "word": _text(2000),
        "pronunciation": _text(2000),
        "taught": _like(r"([0-9]{1,3} ){0,300}[0-9]{0,3}"),
        "level": _one_of(Level),
        "context": _text(40),
        "cued": _flag,
        "strictness": _whole(-1, 1),
        "judge": _one_of((Judge.SCORER, Judge.GROWN_UP)),
        "verdict": _verdict,
        "score": _optional(_measure),
        "heard": _optional(_text(40)),
        "f3_hz": _hz,
        "scorer_version": _text(200),
        "other_voice": _flag,
    }
)
_real = _number(-math.inf, math.inf)
_sound = _fields(
    {
        "context": _text(40),
        "taught": _flag,
        "score": _measure,
        "verdict": _verdict,
        "heard": _text(40),
        "start_s": _measure,
        "end_s": _measure,
        "f2_hz": _hz,
        "f3_hz": _hz,
        "evidence": lambda given: (
            type(given) is dict and len(given) <= 100 and all(map(_real, given.values()))
        ),
    }
)
_details = _fields(
    {"reason": _optional(_text(500)), "sounds": _each(_sound, 300), "voice": _each(_measure, 512)}
)
_judgement = _fields(
    {
        "id": is_id,
        "child": is_id,
        "attempt": is_id,
        "stamp": _ms,
        "kind": _one_of(("overrule", "self_rating", "rating", "sampled_rating", "put_back", *LeftOut)),
        "verdict": _optional(_verdict),
        "rating": _optional(_number(0, 1)),
    }
)
_PROFILE = {
    "name": _name,
    "age": _fields({"years": _whole(YOUNGEST, OLDEST), "at": _seconds}),
    "gfta_retest": lambda value: type(value) is bool,
    "rhotic": lambda value: type(value) is bool,
    "resumed_at": _seconds,
}
_refit = _fields(
    {"adaptation": _text(10**7), "day": _like(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")}
    | dict.fromkeys(
        ("ratings", "agreed_before", "agreed_after", "false_praise_before", "false_praise_after"), _count
    )
)
_BODIES: dict[str, Check] = {
    "plan": lambda body: all(map(is_id, Plan.from_dict(body).lists)),
    "list": _optional(_fields({"name": _name, "words": _each(Prompt.from_dict, MOST_WORDS)})),
    "adaptation": _each(_refit, 2),
    "state": lambda _: True,
}
_document = _fields(
    {
        "kind": _one_of(("profile", *_BODIES)),
        "child": lambda value: value == "" or is_id(value),
        "key": _text(200),
        "stamp": _ms,
        "body": lambda value: type(value) is str,
    }
)


def attempt(given: Any) -> Attempt:
    _attempt(given)
    return Attempt(**given).unjudged()


def details(body: Any) -> str:
    if type(body) is not str or not body.isascii():
        raise ValueError("details")
    _details(json.loads(body))
    return body


def judgement(given: Any) -> Judgement:
    _judgement(given)
    return Judgement(**given)


def document(given: Any) -> Document:
    _document(given)
    found = Document(**given)
    check = _PROFILE.get(found.key) if found.kind == "profile" else _BODIES[found.kind]
    is_list = found.kind == "list"
    try:
        body = json.loads(found.body)
        json.dumps(body, ensure_ascii=False).encode()  # refuses half a surrogate pair, which is not text
        if check and check(body) and is_list == (found.child == "") and (not is_list or is_id(found.key)):
            return found._replace(body=json.dumps(body))
    except UserError as error:
        raise ValueError(str(error).rstrip(".")) from error
    raise ValueError(found.kind)


def recording(clip: Any) -> bytes:
    if type(clip) is not bytes or not clip.startswith((b"OggS", b"fLaC")):
        raise ValueError("recording")
    return clip


def media(id_: Any, data: Any) -> bytes:
    if type(data) is not bytes or id_ != media_id(data):
        raise ValueError("media")
    if data.startswith(b"\x89PNG") and len(data) > 24:
        if max(struct.unpack_from(">II", data, 16)) > LARGEST_PICTURE_PX:
            raise ValueError("picture size")
        return data
    return recording(data)
