"""A therapist's pictures and recordings, made small and regular."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps

from roarbit.errors import UserError
from roarbit_scoring.acoustics.decoding import decode
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats, UnusableAudioError

MOST_UPLOAD_BYTES = 15_000_000
MOST_MEGAPIXELS = 50
LONGEST_MODEL_S = 10
_SIDE_PX = 384
_FRAME = RATE_HZ // 100
_MARGIN_FRAMES = 12
_QUIET = 0.003
_SPEECH_RANGE = 0.04  # frames within 28 dB of the loudest are speech


def picture_of_upload(data: bytes) -> bytes:
    """A small PNG, upright, and without the place and time that a phone stores in a photo."""
    if len(data) > MOST_UPLOAD_BYTES:
        raise UserError(f"A picture is at most {MOST_UPLOAD_BYTES // 10**6} MB.")
    too_large = UserError(f"A picture has at most {MOST_MEGAPIXELS} megapixels.")
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP", "BMP"))
            if opened.width * opened.height > MOST_MEGAPIXELS * 10**6:
                raise too_large
            opened.draft(None, (_SIDE_PX, _SIDE_PX))
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise UserError("The picture is damaged, or is not PNG, JPEG, GIF, WebP or BMP.") from error
    picture.thumbnail((_SIDE_PX, _SIDE_PX))
    picture.info.clear()
    file = io.BytesIO()
    picture.quantize(256).save(file, "PNG")
    return file.getvalue()


def model_of_upload(data: bytes) -> Floats:
    """A trimmed model from a sound file, or from what the browser recorded."""
    if len(data) > MOST_UPLOAD_BYTES:
        raise UserError(f"A recording is at most {MOST_UPLOAD_BYTES // 10**6} MB.")
    try:
        return trimmed_model(decode(data))
    except UnusableAudioError as error:
        raise UserError(f"The recording cannot be used ({error}).") from error


def trimmed_model(samples: Floats) -> Floats:
    """The samples without the silence around the word, and as loud as the game's own voices."""
    samples = samples - samples.mean()
    levels = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME).std(axis=1)
    if not len(levels) or levels.max() < _QUIET:
        raise UserError("The recording is silent. Check the microphone, and record it again.")
    speech = np.flatnonzero(levels > _SPEECH_RANGE * levels.max())
    word = samples[max(speech[0] - _MARGIN_FRAMES, 0) * _FRAME : (speech[-1] + _MARGIN_FRAMES) * _FRAME]
    if len(word) > LONGEST_MODEL_S * RATE_HZ:
        raise UserError(f"A model is at most {LONGEST_MODEL_S} seconds long.")
    return word * np.float32(0.8 / np.abs(word).max())
