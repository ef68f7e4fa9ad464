"""The words in which therapists head their columns and sections, and write notes beside them."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from roarbit.clinic.words.pairs import sound_count
from roarbit_scoring.phonetics.sounds import teaching_of


class Role(StrEnum):
    """What a column holds. The values are those of `roarbit words import --columns`."""

    WORDS = "words"
    TWINS = "twins"
    PRONUNCIATIONS = "ipa"
    SKIP = "skip"


class Label(NamedTuple):
    """A cell that may be a heading."""

    role: Role
    is_sure: bool
    """False if the cell may as well be a word to practise, as "picture", "air" and "word" are."""
    is_spelling: bool = False
    """Whether the cell is a spelling of the sound, such as BR or "air"."""
    names_the_words: bool = False


_PRONUNCIATIONS = r"pronunciations?|pronounced|arpabet|ipa|phonetics?|phonemic|phonemes|transcriptions?|said"
_TWINS = r"twins?|pairs?|contrast\w*|foils?|errors?|substitut\w+|partners?"
_PROMPTS = (
    r"words?|phrases?|sentences?|targets?|prompts?|stimul(us|i)|items?|terms?|vocab\w*|spelling|carrier"
    r"|twisters"
)
_USES = r"homework|practi[cs]e|review|lists?"
_GROUPS = (
    r"initial|medial|final|beginning|middle|end|ending|start|blends?|clusters?|(pre|post|inter)?vocalic|pre|post"
    r"|(un)?stressed|(multi|mono|bi|poly)syllabic|multi|isolation|onset|coda|controlled|colou?red|mixed|recurrent"
    r"|consonantal|nouns|verbs|adjectives|challenge|bonus|easy|medium|hard(er|est)?|short|long"
    r"|front|back|vowels?|consonants?|cv|vc|cvc|ccvc|cvcv"
    r"|(mon|tues|wednes|thurs|fri|satur|sun)day|minimal|probes?|sets?|groups?"
)
_ASIDES = (
    r"notes?|comments?|remarks|positions?|contexts?|levels?|category|types?|pictures?|images?|photos?|emoji"
    r"|syllables?|dates?|scores?|accuracy|(in)?correct|percent|trials?|try|tries|attempts?|no|num|number|id"
    r"|sounds?|phoneme|cues?|cueing|names?|child|client|student|patient|weeks?|days?|sessions?|done|totals?"
    r"|definitions?|meanings?|hints?|tags?|data|results?|response|production|baseline|mastered|status|goals?"
    r"|directions|instructions|tips?|signature|initials|therapist|clinician|slp|parent|teacher|grade|age|page"
    r"|count|difficulty|frequency|reps|repetitions|link|audio|source|unit|lesson|step|part|column|check|who"
)
_FILLERS = r"with|and|of|the|in|at|for|to|as|by|before|after|example|tongue|one|two|three|four|[a-z]"
_JARGON = (
    r"(pre|post|inter)?vocalic|medial|blends|clusters|words|phrases|sentences|syllables|targets|\w+syllabic"
    r"|ipa|arpabet|transcription|pronunciation|stimul(us|i)"
)
_TITLE = re.compile(
    rf"(?i)\b({_JARGON}|articulation|word list|worksheet|minimal pairs?)\b|(?<!\w)/[a-z]/(?!\w)"
    r"|^(week|list|set|level|day|unit|lesson|session|page|step|part|group) #?\d"
)
_OF_A_SENTENCE = re.compile(
    r"\b(?i:the|my|your|our|his|her|we|you|he|she|they|is|are|was|has|have|to|two|three|four)\b|\b(a|an|I)\b"
)
_FIRST_TITLE = re.compile(
    r"(?i)\b(lists?|week\w*|homework|practi[cs]e|session|therapy|speech|sheet|export\w*)\b"
)
_INSTRUCTION = re.compile(
    r"(?i)\b(say|read|repeat|practi[cs]e|circle|colou?r|use|try|mark|check|listen|remember)\b.*"
    r"\b(each|every|these|the following|your( \w+)?) "
    r"(words?|sentences?|phrases?|one|pictures?|sounds?|tongue)\b"
    r"|^(say|repeat|practi[cs]e)\b.*\b(\d+|two|three|five|ten) ?(times|x|minutes)\b"
)
# Among sentences to practice, "Try your red one." is one of them, and only these are directions.
_PLAIN_DIRECTION = re.compile(r"(?i)(say|read|repeat|practi[cs]e)\b.*\b(each|these|following|times)\b|\w+:")
_PERSON = re.compile(r"(Client|Student|Child|Name|Clinician|Therapist|SLP)( [Nn]ame)?")
_SMALL_PRINT = re.compile(
    r"(?i)^#(?!\d)|\u00a9|^(copyright|dear (parents?|family|families))\b|https?://"
    r"|\bwww\.|^(created|made) by\b|^\(.*\)$"
)
_DATE = re.compile(
    r"(?i)\d{1,4}([-/.])\d\d?\1\d{1,4}( [\d:]+)?"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (\d\d?\w{0,2},? )?\d{4}"
)


def is_sentence(text: str) -> bool:
    text = text.strip().rstrip("\"\u201d'")
    return text.endswith(("!", "?")) or (text.endswith(".") and bool(re.search(r"\w[,;]? \w", text)))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def _is_letters_alone(word: str) -> bool:
    """True for BR or "str", but not for a sound to hold, such as "rrr" or "grr"."""
    return bool(re.fullmatch(r"[b-df-hj-np-tv-xz]{1,3}", word)) and not re.search(r"(.)\1", word)


def _is_spelling(word: str, sound: str) -> bool:
    around_a_vowel = rf"[aeiou]{{1,2}}({teaching_of(sound).letters})[el]?"
    return _is_letters_alone(word) or (bool(re.fullmatch(around_a_vowel, word)) and word[-2] != word[-1])


@lru_cache(20_000)
def label_of(cell: str, sound: str) -> Label | None:
    """The cell read as a heading. None unless it is made only of words that headings use."""
    if cell in ("#", "%", "+/-"):
        return Label(Role.SKIP, is_sure=True)
    if re.match(r"(?i)(notes|comments) \w+ \w", cell):
        return Label(Role.SKIP, is_sure=True)
    plain = re.sub(r"\([^()]*\)|(?<=\d)(st|nd|rd|th|s)\b| as in .*", " ", cell.casefold())
    slashed = re.findall(r"(?<!\w)/[^\W\d]{1,3}/(?!\w)", plain)
    if slashed and re.fullmatch(r"\W*/[^\Wa\u0251\u025b\u026a]\w\w/\W*", plain):
        return None  # a whole word in IPA
    words = re.findall(r"[^\W\d_]+(?:'\w+)?", re.sub(r"(?<!\w)/[^\W\d]{1,3}/(?!\w)", " x ", plain))
    if not words or is_sentence(cell):
        return None

    def among(pattern: str) -> list[str]:
        return [word for word in words if re.fullmatch(pattern, word)]

    spellings = [word for word in words if _is_spelling(word, sound)]
    telling = among(f"{_PRONUNCIATIONS}|{_TWINS}|{_PROMPTS}|{_USES}|{_GROUPS}|{_ASIDES}")
    if not set(words) <= {*spellings, *telling, *among(_FILLERS)}:
        return None
    letters = list(filter(_is_letters_alone, spellings))
    if not telling:
        if len(spellings) < len(words) or re.search(r"\d", plain):
            return None
        is_marked = bool(letters or re.search(r"^[-_]|[-_:]$| as in ", cell))
        return Label(Role.WORDS, is_marked, is_spelling=True)
    # "Hard word" and "the front" are phrases; "R words", "Week 2" and "Target word" are not.
    is_sure = bool(
        among(_JARGON)
        or letters
        or cell.endswith(":")
        or re.search(r"[a-z] #?\d", plain)
        or not sound_count(" ".join(words), sound)
        or (len(words) > 1 and len(telling) + len(spellings) == len(words) and cell[0].isupper())
    )
    if among(_PRONUNCIATIONS):
        return Label(Role.PRONUNCIATIONS, is_sure)
    if among(_TWINS):
        return Label(Role.TWINS, is_sure)
    is_numbered = re.search(
        r"(\d|one|two|three|four)\W*syll|^(week|day|level|unit|lesson|step|part) \d", plain
    )
    if re.fullmatch(_ASIDES, telling[-1]) and not (is_numbered or letters or among(_GROUPS)):
        return Label(Role.SKIP, is_sure)
    return Label(Role.WORDS, is_sure, names_the_words=bool(among(_PROMPTS)) and not among(_GROUPS))


def names_words(heading: str, sound: str) -> bool:
    """Whether a heading names the prompts, as "Word" does. An unknown column beside it may hold notes."""
    label = label_of(heading, sound)
    return bool(label and label.names_the_words)


def names_sentences(heading: str) -> bool:
    """Whether commas under this heading are punctuation."""
    return bool(re.search(r"(?i)sentence|phrase|twister", heading)) and "word" not in heading.casefold()


def names_notes(heading: str) -> bool:
    return bool(re.fullmatch(r"(?i)\W*(\w+ )?(notes?|comments?|directions|instructions|tips)\W*", heading))


def is_heading(text: str, sound: str) -> bool:
    """Whether the text names what follows, wherever in a sheet it stands."""
    if label := label_of(text, sound):
        return label.is_sure
    if re.search(r"\w:$", text):
        return True
    return " " in text and not reads_as_speech(text) and bool(_TITLE.search(re.sub(r"\(.*\)|:.*", "", text)))


def reads_as_speech(text: str) -> bool:
    """Whether the text reads as a sentence, as "We practise every Friday" does despite its title word."""
    is_marked = re.search(r"\b[B-HJ-Z]\b|/\w/|^\w+ #?\d+\b.", text) or text.istitle() or text.isupper()
    title_words = _TITLE.findall(text) + _FIRST_TITLE.findall(text)
    return is_sentence(text) or bool(_OF_A_SENTENCE.search(text) and not is_marked and len(title_words) < 2)


def is_note(text: str, sound: str) -> bool:
    """Whether the text is meant for the grown-ups: "Name: Ryan", "Say each word five times."."""
    name, colon, _ = text.partition(":")
    label = label_of(name, sound) if colon else None
    return bool(
        (label and label.role is Role.SKIP)
        or _SMALL_PRINT.search(text)
        or _INSTRUCTION.search(text)
        or (is_sentence(text) and re.search(r" /[^\W\d]/|% accuracy", text))
        or is_date(text)
    )


def is_note_row(texts: Sequence[str], sound: str, section: str = "") -> bool:
    """Whether a row's filled cells, under the heading `section`, are a note, a form's field or a total."""
    first, label = texts[0], label_of(texts[0], sound)
    if len(texts) > 1:
        is_person = len(texts) == 2 and _PERSON.fullmatch(first) and not names_words(texts[1], sound)
        is_field = label and label.role is Role.SKIP and re.search(r"(?i):$|^totals?\b", first)
        return bool(is_person or is_field) or (is_note(first, sound) and not is_date(first) and first != "#")
    if names_sentences(section) and is_sentence(first):
        return bool(_PLAIN_DIRECTION.match(first)) and is_note(first, sound)
    return is_note(first, sound) or (names_notes(section) and " " in first and not label)


def is_title(text: str) -> bool:
    """Whether the text would be a title if it stood above all the words."""
    return " " in text and not reads_as_speech(text) and bool(_FIRST_TITLE.search(text) or _DATE.search(text))
