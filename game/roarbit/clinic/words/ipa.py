"""SLPs write IPA; the scorer reads ARPAbet."""

import re

from roarbit.errors import UserError
from roarbit_scoring.lexicon import VOWELS, WORD_BREAK

# Some IPA letters look like others; that is why the linter's check for look-alikes is off here.
# ruff: noqa: RUF001
_IPA = {
    **{"AA": "ɑ", "AE": "æ", "AH": "ʌ", "AH0": "ə", "AO": "ɔ", "AW": "aʊ", "AY": "aɪ", "EH": "ɛ"},
    **{"ER": "ɝ", "ER0": "ɚ", "EY": "eɪ", "IH": "ɪ", "IY": "i", "OW": "oʊ", "OY": "ɔɪ", "UH": "ʊ", "UW": "u"},
    **{"CH": "tʃ", "DH": "ð", "HH": "h", "JH": "dʒ", "NG": "ŋ", "SH": "ʃ", "TH": "θ", "Y": "j", "ZH": "ʒ"},
    **{letter: letter.lower() for letter in "BDFGKLMNPRSTVWZ"},
}
_ARPABET = {ipa: phone for phone, ipa in _IPA.items()} | {
    **{"ɹ": "R", "ɡ": "G", "ɜr": "ER", "ɜɹ": "ER", "ər": "ER0", "əɹ": "ER0", "e": "EY", "o": "OW", "a": "AA"},
    **{"ɒ": "AA", "əʊ": "OW", "ɾ": "T", "ɫ": "L", "ʧ": "CH", "ʤ": "JH", " ": WORD_BREAK},
}
_SYMBOL = re.compile("|".join(sorted(_ARPABET, key=len, reverse=True)) + "|.")
KEYS = (*(ipa for ipa in _IPA.values() if not ipa.isascii()), "ˈ")
"""The symbols that a keyboard lacks."""


def to_ipa(pronunciation: str) -> str:
    return "".join(
        " " if phone == WORD_BREAK else _IPA.get(phone) or _IPA.get(phone.rstrip("012"), "?")
        for phone in pronunciation.split()
    )


def typed_pronunciation(typed: str) -> str:
    """ARPAbet from ARPAbet or IPA. With no stress mark, each word's first full vowel is stressed."""
    typed = " ".join(typed.strip().strip("/[]").split())
    if typed.isascii() and (typed.isupper() or any(map(str.isdigit, typed)) or not typed):
        return typed
    return f" {WORD_BREAK} ".join(
        map(_word_of_ipa, re.sub("[ːˌ.\u0361]", "", typed).replace("'", "ˈ").split())
    )


def _word_of_ipa(word: str) -> str:
    phones, stressed = [], "ˈ" not in word
    for symbol in _SYMBOL.findall(word):
        if symbol == "ˈ":
            stressed = True
        elif symbol not in _ARPABET:
            raise UserError(
                f'"{symbol}" is not an IPA symbol of English. "ring" is written rɪŋ, or R IH1 NG.'
            )
        elif (phone := _ARPABET[symbol]) in VOWELS:
            phones.append(phone + ("1" if stressed else "0"))
            stressed = False
        else:
            phones.append(phone)
    return " ".join(phones)
