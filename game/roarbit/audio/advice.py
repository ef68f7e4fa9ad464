"""What a grown-up can do about sound that does not work. The game and `roarbit doctor` both say it."""

import sys

from roarbit.audio.listener import Microphone

_PERMISSION = {
    "darwin": "Open System Settings, Privacy & Security, Microphone, and allow Terminal or Python.",
    "win32": "Open Settings, Privacy & security, Microphone, and let desktop apps use it.",
}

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
    """For a microphone that the game cannot hear through."""
    return {Microphone.DENIED: DENIED, Microphone.MUTE: ONLY_ZEROS}.get(microphone, NO_MICROPHONE)
