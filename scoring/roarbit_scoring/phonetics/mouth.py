"""How the mouth looks for a sound: `sounds/poses.toml`, and the `mouth.toml` in the sound's folder.

Places are (x, y) on a side section 400 wide and 370 high that faces right, with y growing downwards:

    the back wall of the throat   x = 62          the hard palate's top   (214, 120)
    the uvula                     (98, 184)       behind the ridge        (266, 136)
    the soft palate               (128, 138)      the ridge               (286, 158)
    the upper teeth's edge        (318, 203)      the lower teeth's edge  (308, 205 + 36 jaw)

`python assets/tools/show_mouths.py sheet.png` draws every pose.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Part = Literal["tip", "middle", "back", "root", "sides", "lips", "teeth", "ridge", "groove", "throat"]
Share = Annotated[float, Meta(ge=0, le=1)]
Place = tuple[float, float]


class Pose(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are the mouth at rest. The tongue's surface runs through its five places, in order."""

    root: Place = (108, 280)
    back: Place = (136, 204)
    middle: Place = (204, 184)
    blade: Place = (262, 200)
    tip: Place = (292, 220)
    jaw: Share = 0.3
    """0 with the teeth together, as for s; 1 wide open, as for ah."""
    rounding: Share = 0
    """How far the lips are pushed out: 0.6 for sh, 1 for w."""
    smile: Share = 0
    bite: Share = 0
    """1 with the lower lip under the upper teeth, as for f."""
    closed: Share = 0
    """1 with the lips together, as for p."""
    nasal: Share = 0
    """1 with the way to the nose open, as for ng."""
    groove: Share = 0
    """1 with a channel down the middle of the tongue, as for s."""
    sides: Share = 0.4
    """1 with the tongue's sides against the upper back teeth; 0 with a gap there, as for l."""
    air: Literal["none", "flow", "hiss", "pop", "sides"] = "none"
    """`hiss` is a thin, quick stream. `pop` is held back, and bursts out as the tongue lets go."""
    voiced: bool = False


class Mouth(Struct, frozen=True, forbid_unknown_fields=True):
    parts: tuple[Part, ...]
    """The parts that the lesson's tour of the mouth points out."""
    poses: dict[str, Pose]
    """The poses, by the names that guides and `Teaching.tongues` use. "rest" need not be given."""

    def pose(self, name: str) -> Pose:
        return Pose() if name == "rest" else self.poses[name]
