"""The parts of the recipe that need no corpus. Those that compare with the training code need torch."""

import json

import numpy as np
import pytest
import soundfile

from roarbit_assets import ROOT
from roarbit_scoring.acoustics.layers import load_weights, save_weights
from roarbit_scoring.acoustics.network import Network
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.acoustics.spectra import log_mel
from roarbit_scoring.phonetics.phones import PHONES
from roarbit_scoring.phonetics.transcription import transcribe
from roarbit_scoring.verdict.hearing import hear
from roarbit_scoring.verdict.judge import PromptJudge
from tests.support.speech import spoken


def test_the_shipped_network_gives_what_the_training_code_gives(scorer):
    torch = pytest.importorskip("torch")
    from training.learning.network import forward

    weights = {
        name: torch.from_numpy(each) for name, each in load_weights(ROOT / "model" / "network.npz").items()
    }
    mel = log_mel(spoken("brother", margin_s=0.2))
    logits, measures = forward(weights, torch.from_numpy(mel)[None])[0, :, : len(PHONES) + 4].hsplit(
        [len(PHONES)]
    )
    frames = scorer.network.read(mel)
    assert np.abs(logits.softmax(1).numpy() - frames.phones).max() < 0.005
    assert np.abs(measures.numpy() - frames.measures).max() < 0.002


def test_the_shipped_judge_of_the_prompt_gives_what_the_training_code_gives(scorer):
    torch = pytest.importorskip("torch")
    from training.judging.prompt_judge import prompt_logits

    path, layers = ROOT / "model" / "prompt_judge.npz", torch.nn.ModuleDict()
    weights = {name: torch.from_numpy(each.T) for name, each in load_weights(path).items()}
    for name in {each.partition(".")[0] for each in weights}:
        layers[name] = torch.nn.Linear(*weights[f"{name}.weight"].shape[::-1])
    layers.load_state_dict(weights)
    for asked in ("rock", "rocket", "tiger"):
        match = hear(scorer.aligner, scorer.listen(spoken("rock")), transcribe(asked, "r")).match
        logits = prompt_logits(layers, [match.phones], torch.from_numpy(match.whole)[None])
        assert PromptJudge(path)(match) == pytest.approx(logits[0].softmax(0).tolist(), abs=0.002)


def test_storing_weights_in_8_bits_hardly_changes_what_is_heard(scorer, tmp_path):
    rng, shipped = np.random.default_rng(0), load_weights(ROOT / "model" / "network.npz")
    finer = {name: each * rng.uniform(0.98, 1.02, each.shape).astype("f") for name, each in shipped.items()}
    np.savez(tmp_path / "exact.npz", **finer)
    save_weights(tmp_path / "rounded.npz", finer)
    exact, rounded = (
        Network(tmp_path / f"{name}.npz").frames(spoken("brother")) for name in ("exact", "rounded")
    )
    assert 0 < np.abs(exact.phones - rounded.phones).max() < 0.03
    assert np.abs(exact.measures - rounded.measures)[exact.speech > 0.5].max() < 0.02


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
