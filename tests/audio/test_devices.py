"""Other systems' sound devices, behind a stand-in for sounddevice."""

import sys
from types import SimpleNamespace

import pytest

from roarbit.audio import devices
from roarbit.audio.frames import MicrophoneDeniedError, NoMicrophoneError

LAPTOP, HEADSET = "Microphone Array (Realtek Audio)", "Headset (USB)"


class PortAudioError(Exception):
    pass


class Windows:
    """Lists devices only when it is started, once for each of two host APIs."""

    PortAudioError = PortAudioError
    default = SimpleNamespace(hostapi=0)
    _lib = SimpleNamespace(eStreamOptionRaw="raw")
    has_raw_mode = True

    def __init__(self):
        self.plugged_in = ["Microsoft Sound Mapper - Input", "Stereo Mix (Realtek Audio)", LAPTOP]
        self.usual = LAPTOP
        self.start_fails = self.refusal = None
        self._initialized = 0
        self._initialize()

    def _initialize(self):
        if self.start_fails:
            raise PortAudioError("Error initializing PortAudio", -9999)
        self._initialized += 1
        self._names = [(0, name[:31]) for name in self.plugged_in] + [(1, name) for name in self.plugged_in]

    def _terminate(self):
        if not self._initialized:
            raise PortAudioError("PortAudio not initialized", -10000)
        self._initialized -= 1

    def query_devices(self):
        about = {"max_input_channels": 2, "default_samplerate": 44_100.0}
        return [
            {"index": at, "hostapi": api, "name": name, **about} for at, (api, name) in enumerate(self._names)
        ]

    def query_hostapis(self, api):
        usual = self._names.index((0, self.usual[:31]))
        return {"name": ("MME", "Windows WASAPI")[api], "default_input_device": usual}

    def WasapiSettings(self, auto_convert):
        return SimpleNamespace(_streaminfo=SimpleNamespace(streamOption=None))

    def InputStream(self, **options):
        if options["extra_settings"] and not self.has_raw_mode:
            raise PortAudioError("Error opening InputStream", -9996)
        if self.refusal:
            raise PortAudioError("Error opening InputStream", self.refusal)
        self.options = options
        return SimpleNamespace(start=lambda: None)


@pytest.fixture
def system(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", system := Windows())
    monkeypatch.setattr(devices, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(devices, "_plugged_in", lambda: list(system.plugged_in))
    return system


def opened(name=None):
    return devices.open_microphone(name, print)


def test_each_microphone_is_listed_once_and_the_computers_own_sound_is_never_used(system):
    assert devices.microphone_names() == [LAPTOP[:31]]
    system.usual = "Stereo Mix (Realtek Audio)"
    assert opened().name == LAPTOP[:31]


def test_a_headset_plugged_in_later_is_noticed_listed_and_chosen(system):
    source = opened()
    assert not source.is_outdated()
    system.plugged_in.append(HEADSET)
    system.usual = HEADSET
    assert source.is_outdated()
    assert opened().name == HEADSET
    assert devices.microphone_names() == [LAPTOP[:31], HEADSET]
    assert opened(LAPTOP).name == LAPTOP[:31]


@pytest.mark.parametrize(("code", "is_denied"), [(-9999, True), (-9985, False)])
def test_windows_privacy_setting_is_told_from_a_busy_microphone(system, code, is_denied):
    system.refusal = code
    with pytest.raises(NoMicrophoneError) as raised:
        opened()
    assert (raised.type is MicrophoneDeniedError) == is_denied


def test_windows_microphone_is_opened_unfiltered_if_its_driver_can(system):
    opened()
    assert system._names[system.options["device"]] == (1, LAPTOP)
    assert system.options["extra_settings"]._streaminfo.streamOption == "raw"
    system.has_raw_mode = False
    opened()
    assert (system._names[system.options["device"]], system.options["extra_settings"]) == (
        (0, LAPTOP[:31]),
        None,
    )


def test_one_failed_restart_does_not_defeat_the_next(system):
    opened()
    system.start_fails = True
    with pytest.raises(NoMicrophoneError):
        opened()
    assert devices.microphone_names() == []
    system.start_fails = False
    assert opened().name == LAPTOP[:31]


def test_coreaudio_is_not_asked_for_a_long_buffer(system):
    devices.sys.platform = "darwin"
    opened()
    assert system.options["latency"] == "low"


def test_sdl_stands_in_when_importing_sounddevice_raises(monkeypatch, tmp_path):
    (tmp_path / "sounddevice.py").write_text("class PortAudioError(Exception): pass\nraise PortAudioError")
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(devices, "_SdlSource", lambda *_: "SDL")
    assert opened() == "SDL"


def test_two_microphones_whose_names_begin_alike_are_both_offered(system):
    system.plugged_in.append(LAPTOP[:31] + " 2)")
    system._initialize()
    first, second = devices.microphone_names()
    assert (opened(first).name, opened(second).name) == (first, second)
    assert first != second
