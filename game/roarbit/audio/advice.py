"""What a grown-up can do about sound that does not work. Shared by the game and `roarbit doctor`."""

import sys

from roarbit.audio.listener import Microphone
from roarbit_scoring.results import Reason

_PERMISSION = {
    "darwin": "Open System Settings, Privacy & Security, Microphone, and allow Roarbit, or else Terminal.",
    "win32": "Open Settings, Privacy & security, Microphone, and let desktop apps use it.",
}

_FILTERS = {
    "darwin": "While Roarbit is open, choose Mic Mode in the menu bar, and set it to Standard.",
    "win32": "Open Settings, System, Sound, choose the microphone, and turn Audio enhancements off.",
}

HEADSET = "Use a wired headset with a microphone. It sits close to the mouth, and leaves the room out."
FOR_THE_JUDGE = {
    Reason.ECHO: "The room's echo blurs the voice. Sit nearer: about a forearm from the microphone.",
    Reason.NOISY: "Noise is covering the voice. Turn off the fan, tap or television, or close the door.",
    Reason.NARROW: (
        "This microphone cannot pick up hissing sounds, as with Bluetooth headsets. Choose another one."
    ),
    Reason.FILTERED: "The computer's noise filter is removing parts of the voice. "
    + _FILTERS.get(sys.platform, "Turn off noise suppression in the sound settings."),
    Reason.CLIPPED: "The voice is too loud for the microphone. Turn its level down in the sound settings.",
}
"""The one thing that would help most, for each reason why the judge cannot tell."""
NO_MICROPHONE = "Plug in a microphone or a headset, and close any other program that may be using it."
ONLY_ZEROS = (
    "The microphone sends no sound at all: it is muted, or Roarbit has no permission. "
    + _PERMISSION.get(sys.platform, "Unmute it, and turn it up in the sound settings.")
)
DENIED = f"Windows does not let Roarbit use the microphone. {_PERMISSION['win32']}"
NO_SPEAKER = (
    "Plug in speakers or headphones, and check the sound settings. A child needs to hear each word first."
)


def of(microphone: Microphone) -> str:
    """The advice for a microphone that the game cannot hear through."""
    return {Microphone.DENIED: DENIED, Microphone.MUTE: ONLY_ZEROS}.get(microphone, NO_MICROPHONE)
