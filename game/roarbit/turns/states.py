"""Every state of a turn, and every way from one to another. An event that is not listed is an error."""

from enum import Enum, auto


class State(Enum):
    IDLE = auto()
    """Between turns."""
    PROMPTING = auto()
    LISTENING = auto()
    PICKING = auto()
    """The child is to tap the answer to a listening trial."""
    JUDGING = auto()
    """An adult is to give the verdict."""
    SAVING = auto()
    """The worker is scoring a try or writing to the log. Nothing is answered before it is on the disk."""
    RATING = auto()
    """The child is to say how their own try sounded."""
    REPLYING = auto()
    COMPARING = auto()
    """The child hears their last try beside the model."""
    PAUSED = auto()
    NO_MICROPHONE = auto()
    FAILED = auto()
    """A save did not work. Going on tries the same save again."""


class Event(Enum):
    BEGIN = auto()
    REPLAY = auto()
    LISTEN = auto()
    OFFER_PICTURES = auto()
    ASK_ADULT = auto()
    SILENCE = auto()
    """The first wait for an answer has run out."""
    WITHDRAW = auto()
    """The SLP wants another prompt, or another child."""
    SAVE = auto()
    NO_TRY = auto()
    """What was heard was a cough or a bump."""
    ASK_RATING = auto()
    REPLY = auto()
    GIVE_UP = auto()
    """The second wait has run out too."""
    DONE = auto()
    OVERRULE = auto()
    COMPARE = auto()
    PAUSE = auto()
    LOSE_MICROPHONE = auto()
    BREAK_DOWN = auto()
    """Listening has raised an error, or an adult must change something before the judge can hear."""
    FAIL = auto()
    RESUME = auto()
    RESUME_SAVING = auto()
    RESUME_RATING = auto()


_ANY_QUIET_MOMENT = {Event.OVERRULE: State.SAVING, Event.COMPARE: State.COMPARING, Event.PAUSE: State.PAUSED}
_BEFORE_THE_ANSWER = _ANY_QUIET_MOMENT | {Event.REPLAY: State.PROMPTING, Event.WITHDRAW: State.IDLE}

TRANSITIONS: dict[State, dict[Event, State]] = {
    State.IDLE: _ANY_QUIET_MOMENT | {Event.BEGIN: State.PROMPTING},
    State.PROMPTING: _BEFORE_THE_ANSWER
    | {Event.LISTEN: State.LISTENING, Event.OFFER_PICTURES: State.PICKING, Event.ASK_ADULT: State.JUDGING},
    State.LISTENING: _BEFORE_THE_ANSWER
    | {
        Event.SAVE: State.SAVING,
        Event.SILENCE: State.PROMPTING,
        Event.BREAK_DOWN: State.PAUSED,
        Event.LOSE_MICROPHONE: State.NO_MICROPHONE,
    },
    State.PICKING: {Event.SAVE: State.SAVING, Event.REPLAY: State.PROMPTING, Event.PAUSE: State.PAUSED},
    State.JUDGING: _BEFORE_THE_ANSWER | {Event.SAVE: State.SAVING},
    State.SAVING: {
        Event.NO_TRY: State.LISTENING,
        Event.ASK_RATING: State.RATING,
        Event.REPLY: State.REPLYING,
        Event.GIVE_UP: State.PAUSED,
        Event.LOSE_MICROPHONE: State.NO_MICROPHONE,
        Event.PAUSE: State.PAUSED,
        Event.FAIL: State.FAILED,
    },
    State.RATING: {Event.SAVE: State.SAVING, Event.PAUSE: State.PAUSED},
    State.REPLYING: _ANY_QUIET_MOMENT | {Event.DONE: State.IDLE},
    State.COMPARING: {Event.DONE: State.IDLE, Event.OVERRULE: State.SAVING, Event.PAUSE: State.PAUSED},
    State.PAUSED: {
        Event.RESUME: State.IDLE,
        Event.RESUME_SAVING: State.SAVING,
        Event.RESUME_RATING: State.RATING,
    },
    State.NO_MICROPHONE: {Event.RESUME: State.IDLE},
    State.FAILED: {Event.RESUME_SAVING: State.SAVING},
}

RESUME_EVENTS = {State.SAVING: Event.RESUME_SAVING, State.RATING: Event.RESUME_RATING}
"""The event that ends a pause begun in each of these states. Any other pause resumes between turns."""


def after(state: State, event: Event) -> State:
    if event not in TRANSITIONS[state]:
        raise ValueError(f"{event.name} cannot happen while {state.name}")
    return TRANSITIONS[state][event]
