"""From ARPAbet to the phonemes that the Piper voices were trained on.

Both voices are American, but were trained on eSpeak's British transcriptions, in which "car" is kˈɑː and
"tiger" is tˈaɪɡə. They put the r back by themselves, most of the time.
"""

# ruff: noqa: RUF001, RUF002

import re
from functools import cache

from piper.phonemize_espeak import EspeakPhonemizer

from roarbit_scoring.phonetics.lexicon import WORD_BREAK, pronunciations, words_of

_CONSONANTS = {
    **{"CH": "tʃ", "DH": "ð", "G": "ɡ", "HH": "h", "JH": "dʒ", "NG": "ŋ", "R": "ɹ"},
    **{"SH": "ʃ", "TH": "θ", "Y": "j", "ZH": "ʒ", WORD_BREAK: " "},
}
_VOWELS = {
    **{"AA": "ɒ", "AE": "a", "AH": "ʌ", "AO": "ɔː", "AW": "aʊ", "AY": "aɪ", "EH": "ɛ", "ER": "ɜː"},
    **{"EY": "eɪ", "IH": "ɪ", "IY": "iː", "OW": "əʊ", "OY": "ɔɪ", "UH": "ʊ", "UW": "uː"},
}
_UNSTRESSED = {"AH0": "ə", "ER0": "ə", "IY0": "i"}
_BEFORE_R = {"AA": "ɑː", "AY": "aɪə", "EH": "eə", "IH": "iə", "IY": "iə"}
_STRESS = {"0": "", "1": "ˈ", "2": "ˌ"}


def spell(pronunciation: str, *, write_r: bool) -> list[str]:
    """The phonemes of each symbol. An r with no vowel after it is left to the voice unless `write_r`."""
    symbols = [*pronunciation.split(), WORD_BREAK, WORD_BREAK]
    spelled = []
    for at, symbol in enumerate(symbols[:-2]):
        before_vowel = _is_vowel(symbols[at + 1])
        if not _is_vowel(symbol):
            silent = symbol == "R" and at > 0 and not before_vowel and not write_r
            spelled.append("" if silent else _CONSONANTS.get(symbol, symbol.lower()))
            continue
        name = symbol[:-1]
        vowel = _UNSTRESSED.get(symbol, _VOWELS[name])
        if symbols[at + 1] == "R" and not _is_vowel(symbols[at + 2]):
            vowel = _BEFORE_R.get(name, vowel)
        elif name == "AO" and symbols[at + 1] not in ("R", "L"):
            vowel = _VOWELS["AA"]  # or "saw" would become "sore"
        spelled.append(
            _STRESS[symbol[-1]] + vowel + ("ɹ" if name == "ER" and (before_vowel or write_r) else "")
        )
    return spelled


def spell_text(text: str) -> list[str]:
    """The phonemes of each sentence. Words in -a are spelled our way, or "Wanda" would become "Wander"."""
    sentences = _espeak(text if text[-1] in ".?!" else text + ".")
    for word in words_of(text):
        if re.fullmatch(".{3,}as?", word):
            ours = re.sub("[əɒ](z?)$", r"ʌ\1", "".join(spell(pronunciations(word)[0], write_r=False)))
            sentences = [re.sub(f"{_espeak(word)[0]}ɹ?", ours, each) for each in sentences]
    return sentences


_phonemizer = cache(EspeakPhonemizer)


def _espeak(text: str) -> list[str]:
    return ["".join(sentence) for sentence in _phonemizer().phonemize("en", text)]


def _is_vowel(symbol: str) -> bool:
    return symbol[-1].isdigit()
