"""What to ask next and what to answer. The rules touch no screen, device, clock or database."""

from roarbit.practice.asks import Ask, Cue, Effort, Kind, Reply, Take
from roarbit.practice.content.catalogue import built_in, gfta_words, holds_gfta_word, probe_words
from roarbit.practice.content.pictures import picture_file
from roarbit.practice.content.prompts import WORD_LEVELS, Level, Prompt, Twin
from roarbit.practice.content.speech import line_file, line_text, model_file
from roarbit.practice.content.wording import (
    make_prompt,
    pronunciations,
    suggest_picture,
    suggest_twins,
    syllables_in,
)
from roarbit.practice.plan import Feedback, Goal, Plan, Support
from roarbit.practice.profile import Profile, taught_places
from roarbit.practice.progress.attempts import Attempt, Judge
from roarbit.practice.selection.coach import Coach
from roarbit.practice.selection.mission import Focus, Mission

__all__ = [
    "WORD_LEVELS",
    "Ask",
    "Attempt",
    "Coach",
    "Cue",
    "Effort",
    "Feedback",
    "Focus",
    "Goal",
    "Judge",
    "Kind",
    "Level",
    "Mission",
    "Plan",
    "Profile",
    "Prompt",
    "Reply",
    "Support",
    "Take",
    "Twin",
    "built_in",
    "gfta_words",
    "holds_gfta_word",
    "line_file",
    "line_text",
    "make_prompt",
    "model_file",
    "picture_file",
    "probe_words",
    "pronunciations",
    "suggest_picture",
    "suggest_twins",
    "syllables_in",
    "taught_places",
]
