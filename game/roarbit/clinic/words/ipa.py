"""Converts between IPA, which SLPs write, and ARPAbet, which the scorer reads."""

import re
import unicodedata

from roarbit.clinic.words.pairs import known_pronunciations
from roarbit.errors import UserError
from roarbit.practice.content.prompts import user_errors
from roarbit_scoring.phonetics.lexicon import VOWELS, WORD_BREAK, parse_pronunciation, words_of

# Some IPA letters look like others; that is why the linter's check for look-alikes is off here.
# ruff: noqa: RUF001, RUF003
_IPA = {
    **{"AA": "ɑ", "AE": "æ", "AH": "ʌ", "AH0": "ə", "AO": "ɔ", "AW": "aʊ", "AY": "aɪ", "EH": "ɛ"},
    **{"ER": "ɝ", "ER0": "ɚ", "EY": "eɪ", "IH": "ɪ", "IY": "i", "OW": "oʊ", "OY": "ɔɪ", "UH": "ʊ", "UW": "u"},
    **{"CH": "tʃ", "DH": "ð", "HH": "h", "JH": "dʒ", "NG": "ŋ", "SH": "ʃ", "TH": "θ", "Y": "j", "ZH": "ʒ"},
    **{letter: letter.lower() for letter in "BDFGKLMNPRSTVWZ"},
}
# What each symbol may stand for, the likeliest first.
# Traditions differ: /red/ is "red" in one, and "raid" in another.
_MEANINGS = {ipa: [phone] for phone, ipa in _IPA.items()} | {
    **{"ɻ": ["R"], "ɡ": ["G"], "ɫ": ["L"], "ʍ": ["W"], "ʧ": ["CH"], "ʤ": ["JH"]},
    **{"tʃ": ["CH", "T SH"], "ɾ": ["T", "D"], "t̬": ["T", "D"], "ʔ": ["T"], "y": ["Y"]},
    **{"l̩": ["AH0 L", "L"], "n̩": ["AH0 N", "N"], "m̩": ["AH0 M", "M"], "r̩": ["ER0"]},
    **{"e": ["EY", "EH"], "o": ["OW", "AO"], "a": ["AA", "AE"], "i": ["IY", "IH"], "u": ["UW", "UH"]},
    **{"ɑ": ["AA", "AO"], "ɔ": ["AO", "AA"], "ɒ": ["AA", "AO"], "ɛ": ["EH", "AE"], "æ": ["AE", "EH"]},
    **{"ə": ["AH0", "IH0"], "ɪ": ["IH", "AH0", "IY"], "ɐ": ["AH"], "ᵻ": ["IH0", "AH0"], "ɨ": ["IH0", "AH0"]},
    **{"əʊ": ["OW"], "ou": ["OW"], "ei": ["EY"], "ai": ["AY"], "ɑɪ": ["AY"], "au": ["AW"], "ɑʊ": ["AW"]},
    **{
        "ɔi": ["OY"],
        "oɪ": ["OY"],
        "ɜ": ["ER"],
        "ɜr": ["ER"],
        "ɝr": ["ER"],
        "ɚr": ["ER0"],
        "ər": ["ER0", "AH0 R"],
    },
    **{"ir": ["IH R", "IY R"], "er": ["EH R", "EY R"], "or": ["AO R", "OW R"], "ur": ["UH R", "UW R"]},
    **{"aɪr": ["AY ER0", "AY R"], "aʊr": ["AW ER0", "AW R"], "aɪər": ["AY ER0", "AY R"]},
    **{"aɪɚ": ["AY ER0", "AY R"], "aʊɚ": ["AW ER0", "AW R"], "aʊər": ["AW ER0", "AW R"]},
}
# Many SLPs write "car" as kɑɚ, and dictionaries "ear" as ɪər.
_MEANINGS |= {
    vowel + colour: [
        *_MEANINGS.get(f"{vowel}r", [f"{phone} R" for phone in _MEANINGS[vowel]]),
        f"{_MEANINGS[vowel][0]} ER0",
    ]
    for vowel in "ɑaɔoɛeɪiʊu"
    for colour in ("ɚ", "ər")
}
_SAME_SYMBOLS = {"ɜ˞": "ɝ", "ə˞": "ɚ", "˞": "r", "ɹ": "r", "ε": "ɛ", "ǝ": "ə", "'": "ˈ", "’": "ˈ", "(r)": "r"}
_IGNORED = "[ː:ˑˌ,.ʰ\u0361\u035c\u032f\u031a\u0303\u200d-]"
_SYMBOL = re.compile("|".join(sorted(_MEANINGS, key=len, reverse=True)) + "|.")
_EXAMPLE = '"ring" is written /rɪŋ/, or R IH1 NG.'
KEYS = (*(ipa for ipa in _IPA.values() if not ipa.isascii()), "ˈ")
"""The symbols that a keyboard lacks."""


def to_ipa(pronunciation: str) -> str:
    """ARPAbet as IPA. The stress is marked only where the IPA would be read back wrongly without it."""
    return " ".join(_word_in_ipa(word.split()) for word in pronunciation.split(WORD_BREAK))


def _word_in_ipa(phones: list[str]) -> str:
    symbols = [_IPA.get(phone) or _IPA.get(phone.rstrip("012"), "?") for phone in phones]
    stressed = next((at for at, phone in enumerate(phones) if phone.endswith("1")), 0)
    if any(phone[-1].isdigit() and phone not in ("AH0", "ER0") for phone in phones[:stressed]):
        symbols.insert(stressed - (not phones[stressed - 1][-1].isdigit()), "ˈ")
    return "".join(symbols)


def _is_arpabet(typed: str) -> bool:
    parts = typed.replace(WORD_BREAK, " ").split()
    if not (typed.isascii() and all(part.upper().rstrip("012") in _IPA for part in parts)):
        return False
    return typed.isupper() or any(part.upper().rstrip("012") in VOWELS for part in parts[1:])


def is_pronunciation(cell: str, word: str = "") -> bool:
    """Whether the cell is plainly IPA or ARPAbet or, in plain letters, the IPA of `word`."""
    typed = cell.strip("/[]() ")
    is_beside_its_word = re.match(r"[\x20-\x7e]*\w ?[(/\[]", cell)  # read (rɛd)
    if re.fullmatch(r"/[^/]+/", cell) or (
        re.search("[\u0250-\u02af\u02c8\u02d0æðŋθ]", typed) and not is_beside_its_word
    ):
        return True
    if " " in typed and _is_arpabet(typed):
        return True
    return bool(word) and typed.isalpha() and _from_dictionary(_meanings(typed), word) is not None


def typed_pronunciation(typed: str, text: str) -> str:
    """ARPAbet from ARPAbet, IPA or a word that sounds the same. "" if nothing was typed.

    IPA that fits what the dictionary has for `text` takes the dictionary's sounds and stress.
    """
    is_marked = typed.strip().startswith(("/", "["))
    typed = re.split(r"/\s*(?:,|or|~)?\s*/", typed.strip())[0]  # the first of several
    typed = re.sub(r"^\((.*)\)$", r"\1", typed).strip("/[]\\ ")
    if not typed:
        return ""
    if _is_arpabet(typed) or (typed.isascii() and any(map(str.isdigit, typed))):
        with user_errors():
            return parse_pronunciation(typed)
    parts, words = typed.split(), words_of(text)
    if len(words) == 1 or (len(parts) != len(words) and all(part.lstrip("ˈ") in _MEANINGS for part in parts)):
        parts = [
            "".join(parts) if is_marked or not typed.isascii() or len(parts[0]) == 1 else "-".join(parts)
        ]
    spellings = words if len(parts) == len(words) else [text if len(parts) == 1 else ""] * len(parts)
    return f" {WORD_BREAK} ".join(_word(*each, is_marked) for each in zip(parts, spellings, strict=True))


def _word(typed: str, spelling: str, is_marked: bool) -> str:
    meanings = _meanings(typed)
    if known := _from_dictionary(meanings, spelling):
        return known
    if typed.isascii() and not is_marked:
        if alike := _sounding_like(typed):
            return alike
        # Plain letters may be IPA or English spelling, which sound nothing alike.
        raise UserError(f'"{typed}" is not IPA, ARPAbet or a word that Roarbit knows. {_EXAMPLE}')
    if unknown := [symbol for symbol, phones in meanings if not phones and symbol != "ˈ"]:
        raise UserError(f'"{unknown[0]}" is not an IPA symbol of English. {_EXAMPLE}')
    return _as_written(meanings)


def _sounding_like(typed: str) -> str | None:
    """ARPAbet from a sound-alike such as "reed", or "ROO-bee", whose capitals have the stress."""
    parts = [part for part in typed.split("-") if part]
    found = [known_pronunciations(part) for part in parts]
    if not parts or not all(found):
        return None
    stressed = next((at for at, part in enumerate(parts) if part.isupper()), 0)
    return " ".join(
        each[0] if at == stressed else re.sub(r"\d", "0", each[0]) for at, each in enumerate(found)
    )


def _meanings(typed: str) -> list[tuple[str, list[str]]]:
    """Each symbol, with the phones that it may stand for."""
    typed = unicodedata.normalize("NFC", typed).lower()
    for written, same in _SAME_SYMBOLS.items():
        typed = typed.replace(written, same)
    return [(symbol, _MEANINGS.get(symbol, [])) for symbol in _SYMBOL.findall(re.sub(_IGNORED, "", typed))]


def _as_written(meanings: list[tuple[str, list[str]]]) -> str:
    """ARPAbet from each symbol's likeliest phones.

    With no stress mark, the first full vowel is stressed or, failing that, the first of any kind.
    """
    phones = [phone for symbol, each in meanings for phone in (each[0] if each else symbol).split()]
    vowels = [at for at, phone in enumerate(phones) if phone.rstrip("0") in VOWELS]
    if "ˈ" in phones:
        stressed = [at for at in vowels if at > phones.index("ˈ")][:1]
    else:
        stressed = ([at for at in vowels if phones[at] in VOWELS] or vowels)[:1]
    for at in vowels:
        phones[at] = phones[at].rstrip("0") + ("1" if at in stressed or phones[at] == "ER" else "0")
    return " ".join(phone for phone in phones if phone != "ˈ")


def _from_dictionary(meanings: list[tuple[str, list[str]]], spelling: str) -> str | None:
    """The dictionary's pronunciation that the symbols can stand for, and that is most like them."""
    sounds = [each for symbol, each in meanings if symbol != "ˈ"]
    if not (spelling and sounds and all(sounds)):
        return None
    pattern = "".join(f"(?:{'|'.join(each)}) " for each in sounds).replace("0", "")
    written = _as_written(meanings)

    def stress(phones: str) -> int:
        return "".join(re.findall(r"\d", phones)).find("1")

    def bare(phones: str) -> str:
        return re.sub(r"\d|\| ", "", phones)

    fits = [each for each in known_pronunciations(spelling) if re.fullmatch(pattern, bare(each) + " ")]
    if len(sounds) < len(meanings):
        fits = [each for each in fits if stress(each) == stress(written)]

    def differences(phones: str) -> tuple[bool, bool]:
        """IH0 and AH0 count as the same: people write either, and the usual form has a recorded model."""
        one, other = (bare(each.replace("IH0", "AH0")) for each in (phones, written))
        return one != other, stress(phones) != stress(written)

    return min(fits, key=differences, default=None)
