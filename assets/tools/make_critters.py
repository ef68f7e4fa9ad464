"""Draws the little creatures whose names are the syllables. No two share a body and a colour."""

from roarbit.practice.content.pictures import CRITTERS
from roarbit_assets import ROOT

_INK = "#2a1b54"
_COLOURS = (
    "#ff8fb5",
    "#ffb454",
    "#ffe066",
    "#9be35a",
    "#4fe0c4",
    "#6fc8ff",
    "#8f9cff",
    "#c79bff",
    "#ff7a6b",
    "#dcd6f7",
)
_BODIES = (
    "M100 58 C146 58 168 90 168 124 C168 160 140 176 100 176 C60 176 32 160 32 124 C32 90 54 58 100 58Z",
    "M100 46 C118 70 164 100 164 136 C164 166 134 176 100 176 C66 176 36 166 36 136 C36 100 82 70 100 46Z",
    "M62 60 H138 Q160 60 160 84 V154 Q160 176 138 176 H62 Q40 176 40 154 V84 Q40 60 62 60Z",
    "M42 176 V116 C42 38 158 38 158 116 V176 "
    "Q144 160 129 176 Q114 160 100 176 Q86 160 71 176 Q56 160 42 176Z",
    "M100 54 L120 68 L146 64 L152 88 L174 102 L164 124 L170 148 L146 156 L132 178 H68 L54 156 "
    "L30 148 L36 124 L26 102 L48 88 L54 64 L80 68Z",
    "M64 78 C68 46 132 46 136 78 C176 72 190 116 166 132 C176 176 130 182 100 174 C70 182 24 176 34 132 "
    "C10 116 24 72 64 78Z",
)
_TOPS = (
    '<path d="M100 70 V32"/><circle cx="100" cy="24" r="11" fill="#ffd23f"/>',
    '<ellipse cx="66" cy="52" rx="14" ry="36" fill="{0}"/>'
    '<ellipse cx="134" cy="52" rx="14" ry="36" fill="{0}"/>',
    '<path d="M58 96 L44 34 L92 70Z M142 96 L156 34 L108 70Z" fill="#fff"/>',
    '<path d="M100 70 V40"/>'
    '<path d="M100 42 Q66 46 64 16 Q96 12 100 42 Q104 12 136 16 Q134 46 100 42Z" fill="#5fd36a"/>',
    '<path d="M88 76 L66 36 M112 76 L134 36"/><circle cx="62" cy="30" r="10" fill="#e2337a"/>'
    '<circle cx="138" cy="30" r="10" fill="#e2337a"/>',
    '<circle cx="52" cy="68" r="26" fill="{0}"/><circle cx="148" cy="68" r="26" fill="{0}"/>',
    '<path d="M50 118 Q4 112 8 64 Q44 70 60 100Z M150 118 Q196 112 192 64 Q156 70 140 100Z" fill="#d6f3ff"/>',
)
_EYES = (((78, 16), (122, 16)), ((100, 24),), ((70, 12), (100, 15), (130, 12)), ((80, 13), (118, 20)))
_MOUTHS = (
    '<path d="M82 144 Q100 162 118 144" stroke-width="4"/>',
    '<path d="M82 142 H118 Q116 162 100 162 Q84 162 82 142Z" fill="#6b1f4d" stroke-width="4"/>',
    '<path d="M94 148 v10 h12 v-10" fill="#fff" stroke-width="3"/>'
    '<path d="M80 143 Q100 154 120 143" stroke-width="4"/>',
)


def _eye(x: float, radius: float) -> str:
    return (
        f'<circle cx="{x}" cy="112" r="{radius}" fill="#fff" stroke-width="3.5"/>'
        f'<circle cx="{x}" cy="114" r="{radius / 2}" fill="{_INK}" stroke="none"/>'
        f'<circle cx="{x - radius / 5}" cy="110" r="{radius / 5}" fill="#fff" stroke="none"/>'
    )


def critter(number: int) -> str:
    colour = _COLOURS[(3 * number + number // 30) % len(_COLOURS)]
    parts = (
        _TOPS[number % len(_TOPS)].format(colour),
        *(f'<ellipse cx="{x}" cy="178" rx="18" ry="10" fill="{colour}"/>' for x in (72, 128)),
        f'<path d="{_BODIES[number % len(_BODIES)]}" fill="{colour}"/>',
        *(_eye(*eye) for eye in _EYES[number // 2 % len(_EYES)]),
        _MOUTHS[number // 4 % len(_MOUTHS)],
    )
    group = f'<g fill="none" stroke="{_INK}" stroke-width="5" stroke-linecap="round" stroke-linejoin="round">'
    lines = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200">',
        group,
        *parts,
        "</g>",
        "</svg>",
    )
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for each in range(CRITTERS):
        (ROOT / "words" / "characters" / f"critter-{each}.svg").write_text(critter(each), encoding="utf-8")
