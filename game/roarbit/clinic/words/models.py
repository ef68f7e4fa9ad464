"""Gives the words of a stored list their spoken models."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from roarbit.clinic.words import synthesis
from roarbit.errors import UserError
from roarbit.practice import Prompt, model_file
from roarbit.records import Records
from roarbit.records.storage import clips
from roarbit_scoring.acoustics.samples import Floats

if TYPE_CHECKING:
    from roarbit_scoring import Scorer

_VOICE_SETTING = "voice_folder"


def unvoiced(prompts: Sequence[Prompt]) -> list[Prompt]:
    return [prompt for prompt in prompts if not (prompt.recording or model_file(prompt))]


def with_model(records: Records, word: Prompt, model: Floats) -> Prompt:
    return replace(word, recording=records.lists.add_media(clips.to_flac(model)))


def keep(records: Records, list_id: str, word: Prompt, model: Floats, *, is_edit: bool = True) -> None:
    """Stores the word's model, unless the word has been changed, recorded or removed since it was read."""
    with records.database.transaction():
        if word_list := records.lists.get(list_id):
            prompts = [
                with_model(records, each, model) if each == word else each for each in word_list.prompts
            ]
            records.lists.save(word_list.name, prompts, list_id, is_edit=is_edit)


def choose_voice(records: Records, folder: str) -> None:
    """Fetches, loads and remembers the voice. This is the only step that may open a connection."""
    found = synthesis.fetch_voice(folder)
    synthesis.load_voice(found)
    records.settings.put(_VOICE_SETTING, str(found))


def local_voice(records: Records) -> Path | None:
    """The folder of the chosen voice, or else of the usual one, if it is on this computer already."""
    if not synthesis.is_installed():
        return None
    chosen = records.settings.get(_VOICE_SETTING)
    return Path(chosen) if chosen and Path(chosen).is_dir() else synthesis.downloaded_voice()


def synthesise_for(records: Records, list_id: str, word: Prompt, scorer: "Scorer") -> bool:
    """Synthesises a model if the word has none, and says whether it now has one."""
    if not unvoiced([word]):
        return True
    if not (voice := local_voice(records)):
        raise UserError("There is no voice on this computer. Reload the page.")
    if (model := synthesis.synthesise(synthesis.load_voice(voice), word, scorer)) is not None:
        keep(records, list_id, word, model, is_edit=False)
    return model is not None
