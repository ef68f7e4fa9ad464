"""The screen for a problem with the records that a grown-up must put right."""

from collections.abc import Callable

from roarbit.errors import UserError
from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.grown_ups.sheet import Sheet, action_rect, write
from roarbit.play.shell.controls import Button, labelled
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, result_of
from roarbit.records import DamagedError, Records
from roarbit.turns.worker import Worker


class Problem(Sheet):
    title = "Roarbit needs a grown-up"

    def __init__(
        self,
        show: Show,
        worker: Worker,
        error: UserError,
        interrupted: Scene,
        go: Callable[[Scene], None],
        start_again: Callable[[], None],
    ) -> None:
        super().__init__(show)
        self.message = str(error)
        self.interrupted = interrupted
        self._worker = worker
        self._can_rescue = isinstance(error, DamagedError)
        self._go = go
        self._start_again = start_again

    def _try_again(self) -> None:
        self._worker.retry()
        self._go(self.interrupted)

    def _leave(self) -> None:
        self._worker.give_up()
        self._start_again()

    def play(self) -> Story[None]:
        yield from self.narrator.say("get_a_grown_up")

    def _rescue(self) -> Story[None]:
        from roarbit.records.storage.backup import rescue

        def job(records: Records) -> str:
            summary = rescue(records).summary
            return "All that could be read has been rescued." if records.pin.guards_children() else summary

        self._can_rescue, self.message = False, "Rescuing the records..."
        self.message = yield from result_of(self._worker.submit(job))

    def buttons(self) -> list[Button]:
        onward = (
            labelled("Rescue them", action_rect(0), lambda: setattr(self, "story", self._rescue()), fill="go")
            if self._can_rescue
            else labelled("Try again", action_rect(0), self._try_again, fill="go")
        )
        return [onward, labelled("Leave", action_rect(1), self._leave)]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        write(canvas, self.message, 150, size=30, tall=380)
