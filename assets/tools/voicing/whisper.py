"""Whisper, made quick for short clips."""

import math
from functools import cache
from typing import Any

import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

# Whisper pads every clip to 30 s. A window of 8 s hears a word as well, in a seventh of the time.
_LEAST_WINDOW_S = 8
_TOKENS_A_SECOND = 7
_START = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")


@cache
def _load(size: str) -> tuple[WhisperForConditionalGeneration, WhisperProcessor]:
    torch.set_num_threads(1)
    name = f"openai/whisper-{size}"
    model = WhisperForConditionalGeneration.from_pretrained(name, dtype=torch.float32)
    return model.eval(), WhisperProcessor.from_pretrained(name)


@torch.inference_mode()
def transcribe(clips: list[Floats], size: str) -> list[str]:
    """What Whisper hears in each clip, given no hint of what was meant."""
    model, processor = _load(size)
    longest_s = max(map(len, clips)) / RATE_HZ
    window = max(_LEAST_WINDOW_S, math.ceil(longest_s) + 4) * RATE_HZ
    mels = processor.feature_extractor(clips, sampling_rate=RATE_HZ, max_length=window, return_tensors="pt")
    return _decode(model, processor.tokenizer, mels.input_features, longest_s)


def _decode(model: Any, tokenizer: Any, mels: torch.Tensor, longest_s: float) -> list[str]:
    encoded = _encode(model.model.encoder, mels)
    tokens = torch.tensor([tokenizer.convert_tokens_to_ids(list(_START))] * len(mels))
    latest, memory = tokens, None
    for _ in range(math.ceil(longest_s * _TOKENS_A_SECOND)):
        step = model(encoder_outputs=(encoded,), decoder_input_ids=latest, cache=memory)
        latest, memory = step.logits[:, -1:].argmax(-1), step.cache
        tokens = torch.cat([tokens, latest], dim=1)
        if (tokens == tokenizer.eos_token_id).any(dim=1).all():
            break
    return [tokenizer.decode(row[len(_START) :]).split("<|")[0].strip() for row in tokens]


def _encode(encoder: Any, mels: torch.Tensor) -> torch.Tensor:
    """The encoder's own forward pass, with its position table cut to the window."""
    gelu = torch.nn.functional.gelu
    hidden = gelu(encoder.conv2(gelu(encoder.conv1(mels)))).transpose(1, 2)
    hidden = hidden + encoder.embed_positions.weight[: hidden.shape[1]]
    for layer in encoder.layers:
        hidden = layer(hidden, None)
    return encoder.layer_norm(hidden)
