"""Says lines and models, and plays effects. Every line is also a caption."""

from roarbit.audio.speaker import Clip, Speaker, read_clip
from roarbit.play.shell.story import Story, until
from roarbit.practice import Prompt, Take, Twin, line_file, line_text, model_file
from roarbit.practice.content.speech import TWINS_SPEAKER, distortion_path
from roarbit.turns.player import Player
from roarbit.world.manner import Manner
from roarbit_assets import ROOT


class Narrator:
    def __init__(self, speaker: Speaker) -> None:
        self.manner = Manner.YOUNG
        self._speaker = speaker
        self._caption = ""

    @property
    def caption(self) -> str:
        return self._caption if self._speaker.speaking else ""

    @property
    def loudness(self) -> float:
        """The loudness of what is being said, from 0 to 1, for moving a mouth."""
        return self._speaker.loudness

    @staticmethod
    def take(take: Take) -> Clip | None:
        file = model_file(take.word, take.voice)
        return read_clip(file) if file else None

    @staticmethod
    def compared(word: Prompt, take: Take) -> Clip | None:
        """The clip for a listening trial that compares two takes, which differ only in the sound."""
        file = distortion_path(word, take.voice, take.subtlety)
        return read_clip(file) if file.is_file() else Narrator.take(take)

    def model(self, player: Player, word: Prompt | Twin) -> Clip | None:
        """The SLP's own recording of the word if there is one, or else the built-in one."""
        samples = player.recording(word)
        return self.take(Take(word)) if samples is None else Clip(samples).levelled()

    def as_alien(self, player: Player, word: Prompt | Twin, pitch: float) -> Clip | None:
        """A word at an alien's pitch. A twin word has its own speaker; any other uses the model."""
        clip = self.take(Take(word, TWINS_SPEAKER)) if isinstance(word, Twin) else self.model(player, word)
        return clip and clip.pitched(pitch)

    def start(self, clip: Clip, caption: str = "") -> None:
        self._speaker.say(clip)
        self._caption = caption

    def play(self, clip: Clip | None, caption: str = "") -> Story[None]:
        if clip:
            self.start(clip, caption)
            yield from until(lambda: not self._speaker.speaking)

    def say(self, *lines: str) -> Story[None]:
        for line in map(self.manner.line, lines):
            file = line_file(line)
            yield from self.play(read_clip(file) if file else None, line_text(line))

    def effect(self, name: str) -> None:
        self._speaker.effect(read_clip(ROOT / "effects" / f"{name}.flac"))

    def hush(self) -> None:
        self._speaker.hush()
