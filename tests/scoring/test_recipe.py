"""The parts of the recipe that need no corpus. They need the `train` extra."""

import json

import numpy as np
import pytest
import soundfile

from roarbit_assets import ROOT
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.acoustics.spectra import log_mel
from roarbit_scoring.phonetics.phones import PHONES
from tests.support.speech import spoken


def test_the_scorer_gives_what_torch_gives(scorer):
    torch = pytest.importorskip("torch")
    from training.learning.network import MEASURE_CENTRES, MEASURE_GAIN, from_export

    path, samples = ROOT / "model" / "network.npz", spoken("brother", margin_s=0.05)
    samples += np.random.default_rng(0).normal(0, 0.01, len(samples))  # so that no silence is skipped
    with torch.no_grad():
        outputs = from_export(path)(torch.from_numpy(log_mel(samples, np.load(path)["filters"]))[None])[0]
    frames = scorer.network.frames(samples)
    off = np.abs(outputs[:, : len(PHONES)].softmax(1).numpy() - frames.phones).max(axis=1)
    assert off.mean() < 0.015  # the scorer rounds to 8 bits
    assert off.max() < 0.1
    measures = outputs[:, len(PHONES) :].numpy() / MEASURE_GAIN + MEASURE_CENTRES
    pitch, *formants = np.abs(measures - frames.measures)[frames.speech > 0.5].T
    assert np.median(pitch) < 0.02  # it means nothing in a voiceless frame
    assert np.max(formants) < 0.02


_MARKED = {"u1": {"words": [{"text": "RING", "ref-phones": "R IH0 NG", "phones": ["{R} IH0 NG"]}]}}
_LEARNER = {"wav.scp": "u1 WAVE/u1.wav", "utt2spk": "u1 0001", "spk2gender": "0001 f", "spk2age": "0001 6"}


@pytest.mark.parametrize(
    ("corpus", "sound", "texts", "speaker", "age"),
    [
        (
            "librispeech",
            "dev/19/7/19-7-1.flac",
            {"SPEAKERS.TXT": ";ID |SEX\n19 | F | dev", "dev/19/7/19-7.trans.txt": "19-7-1 RING"},
            "19",
            None,
        ),
        (
            "speechocean762",
            "WAVE/u1.wav",
            {"resource/scores-detail.json": json.dumps(_MARKED)}
            | {f"train/{name}": text for name, text in _LEARNER.items()},
            "0001",
            6,
        ),
        (
            "eccc",
            "confusionWavs/T_5.wav",
            {"confusionCorpus_v1.2.csv": "ID,Speaker,Target,Target-Arpabet\n5,s1,ring,! R IH NG"},
            "s1",
            None,
        ),
        (
            "an4",
            "wav/a/fash/an1-fash-b.sph",
            {"etc/an4_train.transcription": "<s> RING </s> (an1-fash-b)"},
            "fash",
            None,
        ),
    ],
)
def test_a_published_corpus_becomes_a_manifest_with_phone_times(tmp_path, corpus, sound, texts, speaker, age):
    from training.corpora.manifest import write_manifest

    folder = tmp_path / corpus
    for name, text in {sound: "", **texts}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    soundfile.write(folder / sound, spoken("ring"), RATE_HZ, format="NIST" if corpus == "an4" else None)
    write_manifest(tmp_path / "work", tmp_path)
    row = json.loads((tmp_path / "work" / "manifest.jsonl").read_text())
    symbols, starts, ends = zip(*row["words"][0]["phones"], strict=True)
    assert (row["speaker"], row["age"], symbols) == (f"{corpus}-{speaker}", age, ("R", "IH", "NG"))
    assert 0.25 < starts[0] < starts[1] < starts[2] < ends[2] < len(spoken("ring")) / RATE_HZ - 0.2
