"""What to ask next and what to answer. The rules touch no screen, device, clock or database."""

from roarbit.practice.history import Kind, Try
from roarbit.practice.plan import Feedback, Goal, Plan, Tongue
from roarbit.practice.profile import Profile, taught_places
from roarbit.practice.prompts import Level, Prompt, Twin
from roarbit.practice.turns import Ask, Cue, Reply

__all__ = [
    "Ask",
    "Cue",
    "Feedback",
    "Goal",
    "Kind",
    "Level",
    "Plan",
    "Profile",
    "Prompt",
    "Reply",
    "Tongue",
    "Try",
    "Twin",
    "taught_places",
]
