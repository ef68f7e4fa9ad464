"""Where each corpus keeps its recordings, its words and its speakers."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

_HILLENBRAND_WORDS = {"ae": "had", "ah": "hod", "aw": "hawed", "eh": "head", "er": "heard", "ei": "hayed"}
_HILLENBRAND_WORDS |= {"ih": "hid", "iy": "heed", "oa": "hoed", "oo": "hood", "uh": "hud", "uw": "who'd"}
_BRITISH_PHONES = {"AX": "AH", "OH": "AA", "ER": "EE", "IA": "IH AH", "EA": "EH AH", "UA": "UH AH"}
_COMMANDS = ("right", "left", "yes", "stop", "go")


class CorpusRecording(NamedTuple):
    path: Path
    speaker: str
    text: str = ""
    sex: str | None = None
    age: int | None = None
    phones: str = ""
    """The phones of a single word that is not said as the dictionary has it."""
    expert_marks: Mapping[int, list[str]] = {}
    """The experts' marks for each word, by the word's index."""


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def _pairs(path: Path) -> dict[str, str]:
    return dict(line.split(maxsplit=1) for line in _lines(path) if line)


def _rows(path: Path) -> Iterator[dict[str, str]]:
    return csv.DictReader(_lines(path))


def _librispeech(folder: Path) -> Iterator[CorpusRecording]:
    cells = [line.split("|") for line in _lines(folder / "SPEAKERS.TXT") if not line.startswith(";")]
    sexes = {row[0].strip(): row[1].strip().lower() for row in cells}
    for transcript in sorted(folder.rglob("*.trans.txt")):
        for name, text in _pairs(transcript).items():
            speaker = name.partition("-")[0]
            yield CorpusRecording(transcript.with_name(f"{name}.flac"), speaker, text, sexes[speaker])


def _speechocean762(folder: Path) -> Iterator[CorpusRecording]:
    files, speakers, sexes, ages = (
        _pairs(folder / "train" / name) for name in ("wav.scp", "utt2spk", "spk2gender", "spk2age")
    )
    scores = json.loads((folder / "resource" / "scores-detail.json").read_bytes())
    for name, file in files.items():
        who, words = speakers[name], scores[name]["words"]
        marks = {at: word["phones"] for at, word in enumerate(words) if "R" in word["ref-phones"]}
        yield CorpusRecording(
            folder / file,
            who,
            " ".join(word["text"] for word in words),
            sexes[who],
            int(ages[who]),
            expert_marks=marks,
        )


def _hillenbrand(folder: Path) -> Iterator[CorpusRecording]:
    for path in sorted(folder.rglob("[mwbg][0-9][0-9]??.wav")):
        group, word = path.stem[0], _HILLENBRAND_WORDS[path.stem[3:]]
        yield CorpusRecording(
            path, path.stem[:3], word, "m" if group in "mb" else "f", 11 if group in "bg" else None
        )


def _eccc(folder: Path) -> Iterator[CorpusRecording]:
    """The first channel of each file is the word without its noise."""
    for row in _rows(next(folder.glob("confusionCorpus*.csv"))):
        phones = " ".join(
            _BRITISH_PHONES.get(each, each) for each in re.findall("[A-Z]+", row["Target-Arpabet"])
        )
        phones = re.sub(r" R$", "", phones)  # a British final r is said only before a vowel
        yield CorpusRecording(
            folder / "confusionWavs" / f"T_{row['ID']}.wav", row["Speaker"], row["Target"], phones=phones
        )


def _an4(folder: Path) -> Iterator[CorpusRecording]:
    paths = {path.stem: path for path in (folder / "wav").rglob("*.sph")}
    for transcription in sorted((folder / "etc").glob("*.transcription")):
        for line in _lines(transcription):
            text, _, name = re.sub("</?s>", "", line).rstrip(") ").rpartition("(")
            speaker = name.split("-")[1]
            yield CorpusRecording(paths[name], speaker, text, speaker[0])


def _speech_commands(folder: Path) -> Iterator[CorpusRecording]:
    for word in _COMMANDS:
        for path in sorted((folder / word).glob("*_nohash_0.wav")):
            yield CorpusRecording(path, path.stem.partition("_")[0], word)


def _mrt(folder: Path) -> Iterator[CorpusRecording]:
    """`words.txt` is the test's table: 50 lines of six words."""
    table = [line.split() for line in _lines(folder / "words.txt")]
    for path in sorted(folder.rglob("??_b*_w?.wav")):
        speaker, batch, word = path.stem.split("_")
        yield CorpusRecording(
            path,
            speaker,
            f"please select the word {table[int(batch[1:]) - 1][int(word[1:]) - 1]}",
            speaker[0].lower(),
        )


def _tsp(folder: Path) -> Iterator[CorpusRecording]:
    """Each file's header says what was read, and by whom."""
    for path in sorted(folder.rglob("[FMC]?[0-9][0-9]_[0-9][0-9].wav")):
        header = path.read_bytes()[:1024].decode("latin-1")
        if text := re.search(r'text: "([^"]+)"', header):
            age = re.search(r"age (\d+)", header)
            yield CorpusRecording(
                path, path.stem[:2], text[1], "f" if "Female" in header else "m", int(age[1]) if age else None
            )


def _wake_words(folder: Path) -> Iterator[CorpusRecording]:
    for path in sorted((folder / "audio").glob("*/*")):
        yield CorpusRecording(path, "all", path.parent.name.replace("snowboy", "snow boy"))


def _noise(folder: Path) -> Iterator[CorpusRecording]:
    """Household sounds, and the ESC-10 part of ESC-50, which is the part with an open licence."""
    for row in _rows(folder / "meta" / "esc50.csv"):
        if row["esc10"] == "True":
            yield CorpusRecording(folder / "audio" / row["filename"], f"esc10-{row['fold']}")
    for number, path in enumerate(sorted(folder.glob("home/*"))):
        yield CorpusRecording(path, f"home-{number % 5}")


def _single_words(folder: Path) -> Iterator[CorpusRecording]:
    """A folder for each voice, whose name starts with f or m, with a file for each word."""
    for path in sorted(folder.glob("[fm]*/*")):
        yield CorpusRecording(path, path.parent.name, path.stem, path.parent.name[0])


LAYOUTS: dict[str, Callable[[Path], Iterator[CorpusRecording]]] = {
    "librispeech": _librispeech,
    "speechocean762": _speechocean762,
    "hillenbrand": _hillenbrand,
    "eccc": _eccc,
    "an4": _an4,
    "speech-commands": _speech_commands,
    "mrt": _mrt,
    "tsp": _tsp,
    "wake-words": _wake_words,
    "robotutor": _single_words,
    "gcompris": _single_words,
    "noise": _noise,
}
