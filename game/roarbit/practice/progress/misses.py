"""What has been going wrong for a child, and what they have been told about it."""

from collections import Counter, defaultdict, deque

from roarbit.practice.asks import GROWN_UP, Kind
from roarbit.practice.progress.attempts import Attempt, Judge
from roarbit.practice.progress.guides import nearness_of
from roarbit_scoring.phonetics.sounds import teaching_of
from roarbit_scoring.phonetics.teaching import Cause
from roarbit_scoring.results import Verdict

_RECENT = 10
_NEARER_BY = 3.0
_KNOWN_FROM = 3


class Misses:
    """Follows the spoken tries that count, which are given in order to `add`."""

    def __init__(self, sound: str) -> None:
        self.cause: Cause | None = None
        """The cause of the latest try, if it was a miss and the cause is believed."""
        self.cause_changed = False
        """Whether `cause` differs from the last one that was believed."""
        self.came_nearer = False
        """Whether the latest try was a miss that beat most of the child's earlier ones at the same prompt."""
        self.cue = ""
        """The cue under which the latest try was made."""
        self.tries_without_gain = 0
        """Tries in a row under that cue with no gain."""
        self.run = 0
        """Tries in a row with no good one."""
        self.run_in_lessons = 0
        """As `run`, for shaping tries alone, since good practice in one context says nothing of another."""
        self.cues_given: Counter[str] = Counter()
        self.helped_on: str | None = None
        """The last day on which a grown-up was asked to help, or the SLP was there."""
        self._causes = teaching_of(sound).causes
        self._last_cause: Cause | None = None
        self._latest: deque[tuple[bool, str]] = deque(maxlen=_RECENT)
        self._nearness: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=_RECENT))

    def add(self, attempt: Attempt) -> None:
        good, nearness = attempt.standing == Verdict.GOOD, nearness_of(attempt)
        heard = None if good else self._causes.get(attempt.cause)
        self.cause = None if heard and self._is_likely_misheard(heard) else heard
        self.cause_changed = self.cause is not None and self.cause is not self._last_cause
        self._last_cause = self.cause or self._last_cause
        before = sorted(self._nearness[attempt.pronunciation])
        self.came_nearer = (
            self._is_on_the_way(attempt, heard)
            and len(before) >= 2
            and nearness >= before[len(before) * 3 // 4] + _NEARER_BY
        )
        self._nearness[attempt.pronunciation].append(nearness)
        self._latest.append((good, heard.name if heard else ""))
        self.tries_without_gain = (
            0 if good or self.came_nearer else 1 + self.tries_without_gain * (attempt.cue == self.cue)
        )
        self.cue, self.run = attempt.cue, 0 if good else self.run + 1
        if attempt.kind == Kind.SHAPING:
            self.run_in_lessons = 0 if good else self.run_in_lessons + 1
        self.cues_given[attempt.cue] += 1
        if attempt.cue == GROWN_UP or attempt.is_live:
            self.helped_on = attempt.day

    def _is_likely_misheard(self, cause: Cause) -> bool:
        """One odd try from a child whose error is known is more likely misheard than a new error."""
        counts = Counter(name for _, name in self._latest if name)
        return not cause.is_near and not counts[cause.name] and max(counts.values(), default=0) >= _KNOWN_FROM

    def _is_on_the_way(self, attempt: Attempt, heard: Cause | None) -> bool:
        """Whether a miss was nearly right. The judge's `close` may be a plain error, half heard."""
        if attempt.standing_judge != Judge.SCORER:
            return attempt.standing == Verdict.CLOSE
        if heard:
            return heard.is_near
        near = [each.signs.heard for each in self._causes.values() if each.is_near and each.signs]
        return attempt.standing == Verdict.CLOSE and any(attempt.heard in each for each in near)

    @property
    def usual_cause(self) -> Cause | None:
        """The commonest known cause among the latest misses."""
        counts = Counter(name for _, name in reversed(self._latest) if name)
        return next((self._causes[name] for name, _ in counts.most_common(1)), None)

    @property
    def share_good(self) -> float:
        """The share of the latest tries that were good."""
        return sum(good for good, _ in self._latest) / _RECENT
