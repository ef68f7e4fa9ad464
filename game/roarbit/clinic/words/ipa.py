"""SLPs write IPA; the scorer reads ARPAbet."""

import re

from roarbit.errors import UserError
from roarbit_scoring.phonetics.lexicon import VOWELS, WORD_BREAK

# Some IPA letters look like others; that is why the linter's check for look-alikes is off here.
# ruff: noqa: RUF001, RUF003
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
_R_DIPHTHONG = re.compile("([ɑɔɛ]|(?<![aeɔ])ɪ|(?<!a)ʊ)ɚ")  # many SLPs write "car" as kɑɚ
_ESPEAK = str.maketrans(
    {"r": "ɹ", "g": "ɡ", "ɝ": "ɜːɹ", "ɚ": "əɹ", "i": "iː", "u": "uː", "ɑ": "ɑː", "ɔ": "ɔː"}
)
KEYS = (*(ipa for ipa in _IPA.values() if not ipa.isascii()), "ˈ")
"""The symbols that a keyboard lacks."""


def to_ipa(pronunciation: str) -> str:
    return "".join(
        " " if phone == WORD_BREAK else _IPA.get(phone) or _IPA.get(phone.rstrip("012"), "?")
        for phone in pronunciation.split()
    )


def to_espeak(pronunciation: str) -> str:
    """IPA as eSpeak writes it, and so as Piper's voices read it."""
    marked = "".join(("ˈ" if phone[-1] == "1" else "") + to_ipa(phone) for phone in pronunciation.split())
    return marked.translate(_ESPEAK)


def typed_pronunciation(typed: str) -> str:
    """ARPAbet from ARPAbet or IPA. With no stress mark, each word's first full vowel is stressed."""
    typed = typed.strip().strip("/[]")
    parts = typed.split()
    if all(part.upper().rstrip("012") in (*_IPA, WORD_BREAK) for part in parts) and len(parts) != 1:
        return " ".join(parts)
    if typed.isascii() and (typed.isupper() or any(map(str.isdigit, typed))):
        return typed
    words = re.sub("[ːˌ.\u0361]", "", typed).replace("'", "ˈ").split()
    if all(word.lstrip("ˈ") in _ARPABET for word in words):  # one word, with a space after each sound
        words = ["".join(words)]
    return f" {WORD_BREAK} ".join(map(_word_of_ipa, words))


def _word_of_ipa(word: str) -> str:
    phones, stressed = [], "ˈ" not in word
    for symbol in _SYMBOL.findall(_R_DIPHTHONG.sub(r"\1r", word)):
        if symbol == "ˈ":
            stressed = True
        elif symbol not in _ARPABET:
            raise UserError(
                f'"{symbol}" is not an IPA symbol of English. "ring" is written rɪŋ, or R IH1 NG.'
            )
        elif (phone := _ARPABET[symbol]) in VOWELS:
            phones.append(phone + ("1" if stressed or phone == "ER" else "0"))
            stressed = False
        else:
            phones.append(phone)
    return " ".join(phones)
