"""The encrypted wrapping of an exchange file. docs/formats.md gives the layout."""

import hashlib
import os
import re
import secrets
import struct
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt
from cryptography.hazmat.primitives.keywrap import InvalidUnwrap, aes_key_unwrap, aes_key_wrap

from roarbit import paths
from roarbit.errors import UserError
from roarbit.records.storage import database
from roarbit.records.storage.errors import CodeError

MAGIC = b"ROARBIT\0"
VERSION = len(database.MIGRATIONS)
"""A file holds rows of the database, and so has its version."""
MOST_BYTES = 100_000_000
MOST_CODES = 8

_HEAD = struct.Struct(">8sHB")
_SLOT = struct.Struct("16s40s")
_NONCE_BYTES = 12
_DIGEST_BYTES = 32
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # nothing that is easily misread
NEWER = "The file is from a newer Roarbit. Update Roarbit, then import it again."


class IncompleteError(UserError):
    def __init__(self) -> None:
        super().__init__(
            "The file is damaged or cut short, so nothing was imported. Ask for it to be sent again."
        )


class Key(NamedTuple):
    """A code and its salt. The salt stays the same from file to file, and so says which code to use."""

    salt: str
    code: str

    @classmethod
    def new(cls, code: str | None = None) -> "Key":
        groups = ("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(3))
        return cls(secrets.token_hex(16), code or "-".join(groups))

    def derive(self) -> bytes:
        plain = re.sub(r"[\s\-\u2010-\u2015]", "", unicodedata.normalize("NFKC", self.code)).upper()
        if not plain:
            raise CodeError("The code is empty.")
        return Scrypt(bytes.fromhex(self.salt), 32, n=2**15, r=8, p=1).derive(plain.encode(errors="replace"))


class Opened(NamedTuple):
    contents: bytes
    version: int
    key: Key


def salts_of(file: Path) -> set[str]:
    """The salts in an exchange file's header, which say which codes open it. A child's files share them."""
    start = paths.first_bytes(file, _HEAD.size + MOST_CODES * _SLOT.size)
    places = range(_HEAD.size, len(start), _SLOT.size)
    return {start[at : at + 16].hex() for at in places}


def _checksum_matches(file: bytes) -> bool:
    sealed = memoryview(file)[:-_DIGEST_BYTES]
    return len(sealed) >= _HEAD.size and hashlib.sha256(sealed).digest() == file[-_DIGEST_BYTES:]


def digest_of(file: bytes) -> str | None:
    """The checksum that ends the file and identifies it. None if the file is damaged or cut short."""
    return file[-_DIGEST_BYTES:].hex() if _checksum_matches(file) else None


def seal(contents: bytes, keys: Sequence[Key]) -> bytes:
    """Encrypts `contents` into a file that any one of the keys opens."""
    secret, nonce = AESGCM.generate_key(256), os.urandom(_NONCE_BYTES)
    slots = (_SLOT.pack(bytes.fromhex(key.salt), aes_key_wrap(key.derive(), secret)) for key in keys)
    header = _HEAD.pack(MAGIC, VERSION, len(keys)) + b"".join(slots) + nonce
    sealed = header + AESGCM(secret).encrypt(nonce, contents, header)
    return sealed + hashlib.sha256(sealed).digest()


def unseal(file: bytes, known: Mapping[str, str], code: str | None) -> Opened:
    """Decrypts a file. `known` codes, by salt, are tried first, so a wrong `code` matters only if needed."""
    if file.startswith(database.MAGIC):
        raise UserError("This is a backup, not a file from home or from a clinic. Restore it instead.")
    if len(file) > MOST_BYTES:
        raise UserError(f"The file is larger than {MOST_BYTES // 10**6} MB, the most for a Roarbit file.")
    if not file.startswith(MAGIC):
        raise UserError("This is not a file that Roarbit exported.")
    if not _checksum_matches(file):
        raise IncompleteError
    sealed = memoryview(file)[:-_DIGEST_BYTES]
    _, version, count = _HEAD.unpack_from(file)
    if version > VERSION:
        raise UserError(NEWER)
    nonce_at = _HEAD.size + count * _SLOT.size
    body_at = nonce_at + _NONCE_BYTES
    if version < 1 or not 0 < count <= MOST_CODES or len(sealed) < body_at:
        raise IncompleteError
    slots = [(salt.hex(), wrapped) for salt, wrapped in _SLOT.iter_unpack(file[_HEAD.size : nonce_at])]
    candidates = [(Key(salt, known[salt]), wrapped) for salt, wrapped in slots if salt in known]
    candidates += [(Key(salt, code), wrapped) for salt, wrapped in slots if code]
    for key, wrapped in candidates:
        try:
            cipher = AESGCM(aes_key_unwrap(key.derive(), wrapped))
            return Opened(
                cipher.decrypt(file[nonce_at:body_at], sealed[body_at:], file[:body_at]), version, key
            )
        except InvalidUnwrap:
            continue
        except InvalidTag:
            raise IncompleteError from None
    raise CodeError(
        "That code does not open this file." if code else "This file needs its code: ask whoever sent it."
    )
