"""A lesson: the mouth shows what to do, the ship shows how near it came, and the steps are small."""

from roarbit.audio.speaker import Clip
from roarbit.play.draw.alien import Mood
from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.motion import springy
from roarbit.play.draw.mouth.picture import MouthPicture, draw_mouth
from roarbit.play.draw.tries import draw_tries
from roarbit.play.draw.verdicts import draw_ear, draw_nearer, draw_verdict
from roarbit.play.scenes.lesson.biofeedback import MOUTH, Biofeedback
from roarbit.play.scenes.lesson.teachers import EAR, SAYING, Teachers
from roarbit.play.scenes.lesson.tour import Tour
from roarbit.play.scenes.turn_scene import Exits, TurnScene
from roarbit.play.shell.controls import Button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, wait
from roarbit.practice import Ask, Cue, Effort, Reply
from roarbit.practice.progress.guides import nearness_of
from roarbit.turns.engine import Seat, Turn, Turns
from roarbit.turns.states import Event, State
from roarbit_scoring.phonetics.mouth import Pose
from roarbit_scoring.results import Verdict

_LEAST_REPLY_S = 0.7


class LessonScene(TurnScene):
    backdrop = "rumble"
    ear = EAR

    def __init__(self, show: Show, turns: Turns, seat: Seat, exits: Exits) -> None:
        super().__init__(show, turns, seat, exits)
        self.tour = Tour(show, self.player.sound)
        self.biofeedback = Biofeedback(show, self.player)
        self.tries: list[Effort] = []
        self._teachers = Teachers(show, self.player)
        is_first = not self.player.coach.progress.lessons.blocks and not self.player.needs_adult
        self._to_explain = {"lesson.by_feel", *(["lesson.ship"] * is_first)}
        self._nearness: dict[int, tuple[str, float]] = {}
        """The prompt's text and the nearness of each judged try, by the try's number."""
        self._compared: Turn | None = None
        self._replied_s = 0.0

    def between(self) -> Story[None]:
        self._compared = None
        self._teachers.feel(Mood.CALM)
        yield from self.tour.play()
        if asks := self.seat.mission.offer():
            self._aim_at(asks[0])
            return self.turns.begin(self.seat, asks)
        self.turns.last = None
        self._teachers.feel(Mood.WAVING, hops=3)
        yield from self.narrator.say("lesson.done")
        return self.exits.finished()

    def _aim_at(self, ask: Ask) -> None:
        """The flag marks the best try at this prompt, since nearness differs from one prompt to another."""
        same = [near for text, near in self._nearness.values() if text == ask.prompt.text]
        self.biofeedback.sky.mark_best(max(same, default=None))
        self.biofeedback.sky.aim_at(self.player.picture(ask.prompt))

    def show_cue(self, cue: Cue | None) -> None:
        """Ignores None, so that the mouth stays on the screen between turns."""
        if cue:
            super().show_cue(cue)

    def say_prompt(self, turn: Turn) -> Story[None]:
        ask = turn.ask
        yield from self.tour.play()
        line = "lesson.ship" if ask.display else "lesson.by_feel"
        if line in self._to_explain and ask.held and not ask.lines:  # one new thing at a time
            self._to_explain.remove(line)
            yield from self.narrator.say(line)
        self.biofeedback.sky.begin()
        yield from self._say_model(ask)
        self.biofeedback.sky.begin()
        self._teachers.feel(Mood.LISTENING)

    def _say_model(self, ask: Ask) -> Story[None]:
        """The mouth starts with the voice, and the ship flies the way that the child's should."""
        self.naming, clip = ask, self.narrator.model(self.player, ask.prompt)
        if ask.cue:
            self.cue = ask.cue, self.clock.now_s
        if ask.held:
            yield from self.biofeedback.play(clip, self.seat.scorer.result(), model=True)
        else:
            self.biofeedback.sky.model.clear()
            yield from self.narrator.play(clip)
        self.naming = None

    def take(self, turn: Turn, reply: Reply) -> None:
        self._replied_s, self._compared = self.clock.now_s, None
        if reply.effort is None or not turn.attempt:
            return
        done, is_judged = self.seat.mission.done, Verdict(turn.attempt.standing).judged
        self.tries[done - 1 :] = [reply.effort]
        if is_judged:
            self._nearness[done] = turn.ask.prompt.text, nearness_of(turn.attempt)
        self._aim_at(turn.ask)
        self.biofeedback.sky.land(self._nearness[done][1] if is_judged else 0)

    def react(self, turn: Turn, reply: Reply) -> Story[None]:
        if reply.praise:
            self._teachers.feel(Mood.HAPPY, hops=2)
            self.biofeedback.sky.cheer()
        elif reply.effort is Effort.NEARER:
            self._teachers.feel(Mood.WAVING)
            self.show.particles.puffs(self.biofeedback.sky.ship_at, ink="calm")
        else:
            self._teachers.feel(Mood.PUZZLED if reply.effort is None else Mood.CALM)
        if not reply.lines:
            yield from wait(self.clock, _LEAST_REPLY_S)

    def play_beside_model(self, turn: Turn, line: str) -> Story[None]:
        self._compared = turn
        self._aim_at(turn.ask)
        self.biofeedback.sky.begin()
        yield from self.narrator.say("this_is_me")
        yield from self._say_model(turn.ask)
        yield from self.narrator.say(line)
        own = None if turn.samples is None else Clip(turn.samples).levelled()
        yield from self.biofeedback.play(own, self.seat.scorer.result(), model=False)
        yield from wait(self.clock, _LEAST_REPLY_S)

    def update(self) -> None:
        super().update()
        self.biofeedback.follow(self.turns.listener if self.turns.hearing else None)

    def buttons(self) -> list[Button]:
        if self.tour.wanted:
            return self.tour.buttons() + super().buttons()[:1]
        again = [self.tour.button(self.turns.replay_prompt)] * self.turns.can(Event.REPLAY)
        return self.replay_button(SAYING) + super().buttons() + again

    def draw(self, canvas: Canvas) -> None:
        if self.tour.wanted:
            self.tour.draw(canvas)
        else:
            self._draw_lesson(canvas)
        self._teachers.draw(canvas, modelling=self.naming is not None)
        self.draw_adult_note(canvas)

    def _draw_lesson(self, canvas: Canvas) -> None:
        turns, turn = self.turns, self._compared or self.turns.turn
        draw_tries(canvas, self.tries, self.seat.mission.length or 1)
        if self.cue:
            draw_mouth(canvas, self.clock, MOUTH, *self.cue)
        else:
            MouthPicture(MOUTH).draw(canvas, self.clock, Pose())
        self.biofeedback.draw(canvas, turn.ask.display if turn and turns.hearing else 1)
        if turn:
            self._teachers.draw_saying(canvas, turn.ask)
        if turns.hearing:
            draw_ear(canvas, self.clock, self.ear, turns.listener.loudness)
        elif turns.state is State.REPLYING and turn and turn.reply and not self._compared:
            self._draw_reply(canvas, turn.reply)

    def _draw_reply(self, canvas: Canvas, reply: Reply) -> None:
        zoom = self.clock.since(self._replied_s, 0.3, springy)
        if reply.effort is Effort.NEARER:
            draw_nearer(canvas, self.ear.center, self.ear.width, zoom=zoom)
        elif reply.verdict and reply.verdict.judged:
            draw_verdict(canvas, reply.verdict, self.ear.center, self.ear.width, zoom=zoom)
