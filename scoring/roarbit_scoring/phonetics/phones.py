"""The classes that the frame network tells apart."""

from roarbit_scoring.phonetics.lexicon import CONSONANTS, VOWELS

SILENCE = "SIL"  # also any noise
CODA_R = "RC"  # r with no vowel after it; R is the r before a vowel
WEAK_R = "RX"  # an r before a vowel whose F3 is too high
PLAIN_ER = "EE"  # er, or a coda r, without r-colour
LATERAL = "SX"  # a slushy s, z, sh or ch, with the air going over the sides of the tongue

OMITTED, DISTORTED = "-", "~"  # in a transcription, for a phone that was left out or said unclearly

PHONES = (SILENCE, *VOWELS, *CONSONANTS, CODA_R, WEAK_R, PLAIN_ER, LATERAL)
PHONE_INDEX = {phone: index for index, phone in enumerate(PHONES)}


def classes_of(symbols: list[str]) -> list[str]:
    """The network's class for each ARPAbet symbol of one word."""
    bare = [symbol.rstrip("012") for symbol in symbols]
    return [
        CODA_R if phone == "R" and at > 0 and (at + 1 == len(bare) or bare[at + 1] in CONSONANTS) else phone
        for at, phone in enumerate(bare)
    ]
