"""Scores a target sound, such as /r/, in a spoken word. docs/scoring.md is the manual.

scorer = Scorer.load()
result = scorer.score(samples, "ring", rate_hz=48000, age=6)
"""

from typing import TYPE_CHECKING, Any

from roarbit_scoring.phonetics.lexicon import PromptError
from roarbit_scoring.results import Result, SoundScore, Verdict

if TYPE_CHECKING:
    from roarbit_scoring.scorer import Scorer

__all__ = ["PromptError", "Result", "Scorer", "SoundScore", "Verdict"]


def __getattr__(name: str) -> Any:
    """Imports `Scorer` on first use, so that programs that only read results do not wait for numba."""
    if name == "Scorer":
        from roarbit_scoring.scorer import Scorer

        return Scorer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
