"""Builds the manifest: every recording at 16 kHz, with its words, and phone times by our network."""

import json
import re
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from roarbit_assets import ROOT
from roarbit_scoring.acoustics.network import Network
from roarbit_scoring.acoustics.samples import LONGEST_S, RATE_HZ, Floats, to_mono
from roarbit_scoring.phonetics.lexicon import lookup, words_of
from training.corpora.layouts import LAYOUTS, CorpusRecording
from training.corpus import Phone, Word
from training.learning.realign import time_phones

_MOST_OF_A_SPEAKER = {"librispeech": 40}  # so that no corpus drowns the rest
_ONLY_REPORTED = "gcompris"  # its licence is share-alike


def _report_speakers(speakers: set[str]) -> set[str]:
    """The speakers who are only reported on: a fifth of each corpus, and at least one of several."""
    ranked = sorted(speakers, key=lambda speaker: zlib.crc32(speaker.encode()))
    return set(ranked[: max(len(ranked) // 5, len(ranked) > 1)])


def _words(entry: CorpusRecording, samples: Floats, network: Network) -> list[dict[str, Any]] | None:
    """The manifest's entry for each word, with phone times; None if the dictionary lacks a word."""
    texts = words_of(entry.text)
    said = (
        [entry.phones] if entry.phones else [re.sub(r"\d", "", "".join(lookup(text)[:1])) for text in texts]
    )
    if not all(said) or len(said) != len(texts):
        return None
    words = [
        Word(text, [Phone(symbol, 0, np.inf) for symbol in each.split()], [])
        for text, each in zip(texts, said, strict=True)
    ]
    if words:
        time_phones(words, samples, network)
    return [
        {
            "text": word.text,
            "phones": [[each.symbol, round(each.start_s, 2), round(each.end_s, 2)] for each in word.phones],
            "phone_ratings": entry.expert_marks.get(at, []),
        }
        for at, word in enumerate(words)
    ]


def write_manifest(work: Path, corpora: Path) -> None:
    """`corpora` has each unpacked download in a folder of the corpus's name. Any may be left out."""
    network, rows = Network(ROOT / "model" / "network.npz"), []
    for corpus in filter(lambda name: (corpora / name).is_dir(), LAYOUTS):
        entries = list(LAYOUTS[corpus](corpora / corpus))
        counts = dict.fromkeys((entry.speaker for entry in entries), 0)
        reported = set(counts) if corpus == _ONLY_REPORTED else _report_speakers(set(counts))
        (work / "audio" / corpus).mkdir(parents=True, exist_ok=True)
        for number, entry in enumerate(entries):
            if counts[entry.speaker] == _MOST_OF_A_SPEAKER.get(corpus):
                continue
            sound, rate_hz = soundfile.read(entry.path, dtype="float32", always_2d=True)
            samples = to_mono(sound[: LONGEST_S * rate_hz, 0], rate_hz)
            if len(sound) <= LONGEST_S * rate_hz and (words := _words(entry, samples, network)) is not None:
                counts[entry.speaker] += 1
                file, split = f"audio/{corpus}/{number}.flac", "dev" if entry.speaker in reported else "train"
                soundfile.write(work / file, samples.clip(-1, 1), RATE_HZ)
                who = {
                    "speaker": f"{corpus}-{entry.speaker}",
                    "split": split,
                    "age": entry.age,
                    "sex": entry.sex,
                }
                rows.append({"file": file, "corpus": corpus, **who, "words": words})
        print(f"{corpus}: {sum(counts.values())} recordings of {len(counts)} speakers")
    (work / "manifest.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
