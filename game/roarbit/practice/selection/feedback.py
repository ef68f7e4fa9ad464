"""What to answer to one try. Outside lessons most answers are a sound and a picture, to keep up the pace."""

from dataclasses import replace

from roarbit.practice.asks import GROWN_UP, SWEEP, Ask, Effort, Kind, Reply
from roarbit.practice.content.speech import Wordings
from roarbit.practice.plan import Feedback
from roarbit.practice.progress.attempts import Attempt
from roarbit.practice.progress.summary import Progress
from roarbit.practice.selection.cueing import FADED_FROM, FADING_FROM
from roarbit.practice.selection.shaping import Shaping
from roarbit_scoring.phonetics.sounds import teaching_of
from roarbit_scoring.results import Verdict

_SPOKEN_REPLY_EVERY = 4


class Replies:
    """The replies of one mission. It remembers what it has said, so as not to repeat itself."""

    def __init__(self, wordings: Wordings, *, in_lesson: bool) -> None:
        self._say = wordings.next
        self._in_lesson = in_lesson
        self._last_claim = ""

    def to(self, ask: Ask, attempt: Attempt, progress: Progress, shaping: Shaping) -> Reply:
        """The reply to a judged try, which `progress` already holds."""
        verdict = Verdict(attempt.standing)
        good = verdict == Verdict.GOOD
        if ask.kind == Kind.PROBE:
            return Reply(None, (self._say("teach.thanks"),), Effort.TRIED)
        if ask.kind == Kind.LISTENING:
            line = self._say("teach.heard" if good else "teach.misheard")
            return Reply(verdict, (line,), Effort.GOOD if good else Effort.TRIED)
        if ask.cue and attempt.counts:
            return self._in_shaping(ask, verdict, progress, shaping)

        def occasional_line() -> tuple[str, ...]:
            return () if progress.turn % _SPOKEN_REPLY_EVERY else (self._say(f"teach.{verdict}"),)

        if good:
            lines = ("teach.rate_better",) if attempt.self_rating is False else occasional_line()
            return Reply(verdict, lines, Effort.GOOD, praise=True)
        effort = Effort.NEARER if verdict == Verdict.CLOSE and not ask.cue else Effort.TRIED
        twin = ask.prompt.twin_for(attempt.heard) if verdict == Verdict.NOT_YET else None
        reply = Reply(verdict, (), effort, twin=twin)
        if attempt.self_rating is not None:
            return replace(
                reply, lines=("teach.rate_not_yet" if attempt.self_rating else "teach.rate_agreed",)
            )
        if (
            ask.feedback == Feedback.CUES
            and not ask.cued
            and attempt.counts
            and teaching_of(attempt.sound).causes
        ):
            return self._with_cue(reply, shaping.cueing.choose(), progress, shaping)
        return replace(reply, lines=occasional_line())

    def _in_shaping(self, ask: Ask, verdict: Verdict, progress: Progress, shaping: Shaping) -> Reply:
        block = None if ask.game == SWEEP else progress.lessons.block
        is_over = block is not None and block.is_over
        reply = Reply(verdict, (), Effort.TRIED, ends_block=bool(block and is_over and block.gains))
        if verdict == Verdict.GOOD:
            return replace(reply, lines=(self._say("teach.good"),), effort=Effort.GOOD, praise=True)
        if progress.misses.came_nearer:
            reply = replace(reply, lines=(self._say("teach.nearer"),), effort=Effort.NEARER)
        if not (block and is_over):
            cue = shaping.cue_for_the_miss() if block else shaping.cueing.choose()
            return self._with_cue(reply, cue, progress, shaping)
        # Another route comes next, so this is no time for a new cue.
        standing, fitting = progress.misses.cue, shaping.cueing.fitting()
        cue = standing if standing in fitting else next(iter(fitting))
        return self._with_cue(reply, cue, progress, shaping, is_last_of_block=True)

    def _with_cue(
        self, reply: Reply, cue: str, progress: Progress, shaping: Shaping, *, is_last_of_block: bool = False
    ) -> Reply:
        """Adds a cue, naming the error only if that is news. As tries improve, less and less is said."""
        cueing, misses = shaping.cueing, progress.misses
        guide, shown, is_new = cueing.guide_of(cue), cueing.correction(cue), cue != misses.cue
        reply = replace(reply, cue=shown)
        if misses.share_good >= FADED_FROM and misses.run == 1:
            return reply
        is_brief = is_last_of_block or misses.share_good >= FADING_FROM or bool(reply.lines)
        parts = () if is_last_of_block else cueing.parts_to_meet(guide)
        told = (*parts, self._say(guide.line, first=is_new, brief=is_brief))
        if shown.claim and not is_brief and (shown.claim != self._last_claim or (is_new and self._in_lesson)):
            self._last_claim, told = shown.claim, (shown.claim, *told)
        if cue == GROWN_UP and is_new and (likely := cueing.likely_cause):
            return replace(reply, lines=(*reply.lines, *told[-1:]), by_hand=likely.by_hand)
        return replace(reply, lines=(*reply.lines, *told))
