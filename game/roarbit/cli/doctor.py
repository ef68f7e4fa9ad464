"""`roarbit doctor`."""

import argparse
import shutil
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from roarbit.errors import UserError

if TYPE_CHECKING:
    from roarbit.audio.checkup import CheckResult

_QUIET_S = 3.0
_LEAST_FREE_MB = 200


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("doctor", help="check the microphone, the speaker and the data folder")
    parser.set_defaults(run=_run)


def _check_records() -> Iterator["CheckResult"]:
    from roarbit.audio.checkup import CheckResult
    from roarbit.records import Records
    from roarbit.records.exchange.synced_places import trouble_with_data_folder
    from roarbit.records.storage.database import awaiting_rescue

    try:
        with Records.open() as records:
            folder = records.database.folder
            records.database.check()
    except UserError as error:
        yield CheckResult(False, str(error))
        return
    yield CheckResult(True, f"The data folder is {folder}.")
    if trouble := trouble_with_data_folder(folder):
        yield CheckResult(False, trouble)
    if awaiting_rescue(folder):
        yield CheckResult(
            False, "Damaged records have been kept aside. `roarbit restore` rescues what can be read."
        )
    if (free_mb := shutil.disk_usage(folder).free // 10**6) < _LEAST_FREE_MB:
        yield CheckResult(False, f"The disk has only {free_mb} MB left. Free some space.")


def _check_sound() -> Iterator["CheckResult"]:
    from roarbit.audio import advice, checkup
    from roarbit.audio.devices import open_microphone
    from roarbit.audio.echo import PlayedSounds
    from roarbit.audio.frames import Framer, MicrophoneDeniedError, NoMicrophoneError, SoundBlock
    from roarbit.audio.speaker import Speaker, read_clip
    from roarbit.play.shell.settings import Settings
    from roarbit.practice.content.speech import line_path
    from roarbit_scoring.acoustics.samples import RATE_HZ

    speaker = Speaker(PlayedSounds())
    found = "A speaker was found." if speaker.connected else f"No speaker was found. {advice.NO_SPEAKER}"
    yield checkup.CheckResult(speaker.connected, found)
    blocks: list[SoundBlock] = []
    try:
        source = open_microphone(Settings.load().microphone or None, blocks.append)
    except MicrophoneDeniedError:
        yield checkup.CheckResult(False, advice.DENIED)
        return
    except NoMicrophoneError:
        yield checkup.CheckResult(False, f"No microphone was found. {advice.NO_MICROPHONE}")
        return
    yield checkup.CheckResult(True, f'The microphone is "{source.name}". Please keep quiet for five seconds.')
    time.sleep(_QUIET_S)
    clip, played_s = read_clip(line_path("choose_planet")), time.monotonic()
    speaker.say(clip)
    time.sleep(clip.seconds * speaker.connected)
    source.close()
    framer = Framer(source.rate_hz)
    frames = [frame for block in blocks for frame in framer.cut(block)]
    yield from checkup.check_room(
        [frame for frame in frames if frame.at_s < played_s], source.rate_hz, played_s
    )
    if speaker.connected:
        yield checkup.check_echo(frames, source.rate_hz, clip.at_rate(RATE_HZ), played_s)


def _run(_: argparse.Namespace) -> None:
    problems = 0
    for findings in (_check_records(), _check_sound()):
        for is_fine, text in findings:
            print(f"{'ok     ' if is_fine else 'PROBLEM'}  {text}", flush=True)
            problems += not is_fine
    if problems:
        raise UserError("Put right what is marked PROBLEM, then run `roarbit doctor` again.")
