"""Real microphones: PortAudio through sounddevice, or SDL's capture where PortAudio is missing.

Opening and closing may block. The callbacks run on the driver's thread, and only copy.
"""

import re
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from types import ModuleType
from typing import Any

import numpy as np
import pygame

from roarbit.audio.frames import AudioSource, Deliver, MicrophoneDeniedError, NoMicrophoneError, SoundBlock

_BLOCK_S = 0.01
_BUFFER_S = 0.12
"""How long the callback may be kept waiting, on a busy computer, before samples are lost."""
_SHORTER_BUFFERS = {"darwin": "low", "linux": 0.06}
"""Shorter, because CoreAudio delivers in bursts as long as the buffer, and PulseAudio a third as long."""
_HOST_ERROR = -9999
"""PortAudio's `paUnanticipatedHostError`, which is all that it says of Windows' privacy setting."""
_LONGEST_NAME = 31
"""Windows' default host API cuts names short."""
_NOT_A_MICROPHONE = re.compile(
    r"st[eé]r[eé]o ?mix|(mixage|mezcla|mixagem|missaggio) e?st[eé]r[eé]o"
    r"|what u hear|sound ?mapper|^monitor of",
    re.IGNORECASE,
)
"""Matches inputs that record the computer's own sound, or are only an alias of another input."""
_DEVICE_LIST_LOCK = threading.Lock()
"""Opening a microphone rebuilds the list that another thread may be reading."""


def _portaudio() -> ModuleType | None:
    try:
        import sounddevice
    except Exception:  # sounddevice's PortAudioError cannot be named if the import has failed
        return None
    return sounddevice


def microphone_names() -> list[str]:
    """The microphones as of the last time one was opened. The listener reopens when any is plugged in."""
    with _DEVICE_LIST_LOCK:
        if sounddevice := _portaudio():
            return [device["name"] for device in _inputs(sounddevice)]
        return _sdl_names()


def open_microphone(name: str | None, deliver: Deliver) -> AudioSource:
    """The microphone of that name, or the system's own choice if it is None or not plugged in."""
    with _DEVICE_LIST_LOCK:
        sounddevice = _portaudio()
        return _PortAudioSource(sounddevice, name, deliver) if sounddevice else _SdlSource(name, deliver)


def _inputs(sounddevice: ModuleType) -> list[dict[str, Any]]:
    """The default host API's microphones, with equal names numbered. Windows lists each in all four APIs."""
    if not sounddevice._initialized:
        return []
    inputs, seen = [], Counter[str]()
    for device in sounddevice.query_devices():
        name, is_listed = device["name"], device["hostapi"] == sounddevice.default.hostapi
        if device["max_input_channels"] and is_listed and not _NOT_A_MICROPHONE.search(name):
            seen[name] += 1
            inputs.append(device | {"name": f"{name} #{seen[name]}"} if seen[name] > 1 else device)
    return inputs


def _in_raw_mode(sounddevice: ModuleType, device: dict[str, Any]) -> tuple[dict[str, Any], object] | None:
    """The device and settings for this microphone in WASAPI's raw mode, which skips Windows' noise filter."""
    matches = [
        each
        for each in sounddevice.query_devices()
        if each["max_input_channels"]
        and each["name"][:_LONGEST_NAME] == device["name"]
        and "WASAPI" in sounddevice.query_hostapis(each["hostapi"])["name"]
    ]
    if len(matches) != 1:
        return None
    settings = sounddevice.WasapiSettings(auto_convert=True)
    settings._streaminfo.streamOption = sounddevice._lib.eStreamOptionRaw  # sounddevice has no option for it
    return matches[0], settings


class _Device:
    hears_speaker = True

    def __init__(self) -> None:
        self._plugged_in = _plugged_in()

    def is_outdated(self) -> bool:
        with _DEVICE_LIST_LOCK:
            return _plugged_in() != self._plugged_in


class _PortAudioSource(_Device):
    _opened_before = False

    def __init__(self, sounddevice: ModuleType, name: str | None, deliver: Deliver) -> None:
        def copy(samples: np.ndarray, _count: int, _times: object, status: Any) -> None:
            deliver(SoundBlock(samples.copy(), time.monotonic(), bool(status.input_overflow)))

        super().__init__()
        try:
            device = self._choose(sounddevice, name)
        except sounddevice.PortAudioError as error:
            raise NoMicrophoneError(str(error)) from error
        self.name: str = device["name"]

        def start(device: dict[str, Any], settings: object = None) -> None:
            self.rate_hz: float = device["default_samplerate"]
            self._stream = sounddevice.InputStream(
                device=device["index"],
                samplerate=self.rate_hz,
                channels=min(2, device["max_input_channels"]),
                dtype="float32",
                blocksize=round(self.rate_hz * _BLOCK_S),
                latency=_SHORTER_BUFFERS.get(sys.platform, _BUFFER_S),
                extra_settings=settings,
                callback=copy,
            )
            self._stream.start()

        if unfiltered := _in_raw_mode(sounddevice, device):
            with suppress(sounddevice.PortAudioError):  # not every driver has a raw mode
                return start(*unfiltered)
        try:
            start(device)
        except (sounddevice.PortAudioError, ValueError) as error:
            denied = sys.platform == "win32" and error.args[1:2] == (_HOST_ERROR,)
            raise (MicrophoneDeniedError if denied else NoMicrophoneError)(str(error)) from error

    @classmethod
    def _choose(cls, sounddevice: ModuleType, name: str | None) -> dict[str, Any]:
        # PortAudio lists devices once. Starting it again is sounddevice's only way to see a new one.
        if cls._opened_before and sounddevice._initialized:
            sounddevice._terminate()
        cls._opened_before = True
        if not sounddevice._initialized:
            sounddevice._initialize()
        if not (inputs := _inputs(sounddevice)):
            raise NoMicrophoneError("PortAudio lists no microphone")
        usual = sounddevice.query_hostapis(sounddevice.default.hostapi)["default_input_device"]
        cut = name and name[:_LONGEST_NAME]
        return max(
            inputs, key=lambda each: (each["name"] == name, each["name"] == cut, each["index"] == usual)
        )

    def close(self) -> None:
        self._stream.close(ignore_errors=True)


def _plugged_in() -> list[str]:
    """The microphones that SDL lists. Unlike PortAudio's, its list is updated while a stream is open."""
    from pygame._sdl2 import audio, sdl2

    try:
        return audio.get_audio_device_names(True) if pygame.mixer.get_init() else []
    except sdl2.error:
        return []


def _sdl_names() -> list[str]:
    from pygame._sdl2 import audio, sdl2

    try:
        sdl2.init_subsystem(sdl2.INIT_AUDIO)
        return [name for name in audio.get_audio_device_names(True) if not _NOT_A_MICROPHONE.search(name)]
    except sdl2.error:
        return []


class _SdlSource(_Device):
    rate_hz: float = 48_000
    """SDL converts from the device's own rate."""

    def __init__(self, name: str | None, deliver: Deliver) -> None:
        from pygame._sdl2 import audio, sdl2

        def copy(_device: object, chunk: memoryview) -> None:
            deliver(SoundBlock(np.frombuffer(chunk, np.float32).reshape(-1, 2).copy(), time.monotonic()))

        super().__init__()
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
