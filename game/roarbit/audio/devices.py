"""Real microphones: PortAudio through sounddevice, or SDL's capture where PortAudio is missing.

Opening and closing may block. The callbacks run on the driver's thread, and only copy.
"""

import threading
import time
from types import ModuleType
from typing import Any

import numpy as np

from roarbit.audio.frames import Block, Deliver, NoMicrophoneError, Source

_BLOCK_S = 0.01
_BUFFER_S = 0.12
"""How long the callback may be kept waiting, on a busy computer, before samples are lost."""
_DEVICE_LIST = threading.Lock()
"""Opening a microphone rebuilds the list that another thread may be reading."""


def _portaudio() -> ModuleType | None:
    try:
        import sounddevice
    except OSError:
        return None
    return sounddevice


def microphone_names() -> list[str]:
    with _DEVICE_LIST:
        if sounddevice := _portaudio():
            return list(dict.fromkeys(device["name"] for device in _inputs(sounddevice)))
        return _sdl_names()


def open_microphone(name: str | None, deliver: Deliver) -> Source:
    """The microphone of that name, or the system's own choice if it is None or not plugged in."""
    with _DEVICE_LIST:
        sounddevice = _portaudio()
        return _PortAudioSource(sounddevice, name, deliver) if sounddevice else _SdlSource(name, deliver)


def _inputs(sounddevice: ModuleType) -> list[dict[str, Any]]:
    return [device for device in sounddevice.query_devices() if device["max_input_channels"]]


class _PortAudioSource:
    _opened_before = False

    def __init__(self, sounddevice: ModuleType, name: str | None, deliver: Deliver) -> None:
        def copy(samples: np.ndarray, _count: int, _times: object, status: Any) -> None:
            deliver(Block(samples.copy(), time.monotonic(), bool(status.input_overflow)))

        try:
            if _PortAudioSource._opened_before:
                # PortAudio lists devices once. This is sounddevice's only way to see a new one.
                sounddevice._terminate()
                sounddevice._initialize()
            _PortAudioSource._opened_before = True
            named = [device for device in _inputs(sounddevice) if device["name"] == name]
            device = named[0] if named else sounddevice.query_devices(kind="input")
            self.name: str = device["name"]
            self.rate_hz: float = device["default_samplerate"]
            self._stream = sounddevice.InputStream(
                device=device["index"],
                samplerate=self.rate_hz,
                channels=min(2, device["max_input_channels"]),
                dtype="float32",
                blocksize=round(self.rate_hz * _BLOCK_S),
                latency=_BUFFER_S,
                callback=copy,
            )
            self._stream.start()
        except (sounddevice.PortAudioError, ValueError) as error:
            raise NoMicrophoneError(str(error)) from error

    def close(self) -> None:
        self._stream.close(ignore_errors=True)


def _sdl_names() -> list[str]:
    from pygame._sdl2 import audio, sdl2

    try:
        sdl2.init_subsystem(sdl2.INIT_AUDIO)
        return audio.get_audio_device_names(True)
    except sdl2.error:
        return []


class _SdlSource:
    rate_hz: float = 48_000
    """SDL converts from the device's own rate."""

    def __init__(self, name: str | None, deliver: Deliver) -> None:
        from pygame._sdl2 import audio, sdl2

        def copy(_device: object, chunk: memoryview) -> None:
            deliver(Block(np.frombuffer(chunk, np.float32).reshape(-1, 2).copy(), time.monotonic()))

        names = _sdl_names()
        if not names:
            raise NoMicrophoneError("SDL lists no microphone")
        self.name = name if name in names else names[0]
        try:
            self._device = audio.AudioDevice(
                devicename=self.name,
                iscapture=True,
                frequency=int(self.rate_hz),
                audioformat=audio.AUDIO_F32,
                numchannels=2,
                chunksize=512,
                allowed_changes=0,
                callback=copy,
            )
        except sdl2.error as error:
            raise NoMicrophoneError(str(error)) from error
        self._device.pause(0)

    def close(self) -> None:
        self._device.close()
