"""`roarbit ARGUMENTS`, unchanged, printing a JSON line whenever what the child sees changes."""

import json
import sys
import time

from roarbit.cli.main import main
from roarbit.play.shell.window import Window

draw_frame, shown = Window.frame, {}


def watched_frame(window, shell):
    draw_frame(window, shell)
    scene = shell.scene
    board, carried = getattr(scene, "board", None), getattr(getattr(scene, "activity", None), "carried", None)
    now = {
        "scene": type(scene).__name__,
        "word": board and board.ask and board.ask.prompt.text,
        "listening": hasattr(scene, "turns") and scene.turns.hearing,
        "verdict": board and board.verdict,
        "metered": None if shell.listener.meter is None else float(shell.listener.latest.sum()),
        "carried": carried and [carried[0].name, carried[1].text],
    }
    if now != shown:
        shown.update(now)
        print(json.dumps(now | {"at_s": time.monotonic()}), flush=True)


Window.frame = watched_frame
sys.exit(main())
