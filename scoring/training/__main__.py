"""`python -m training STEP WORK`, run in this folder's parent."""

import argparse
from importlib import import_module
from pathlib import Path

from roarbit_scoring.phonetics.sounds import sound_names

parser = argparse.ArgumentParser(prog="python -m training")
steps = parser.add_subparsers(required=True)


def step(name: str, function: str, about: str, *, by_sound: bool = False) -> argparse.ArgumentParser:
    command = steps.add_parser(name, help=about)
    command.add_argument("work", type=Path, help="a folder for everything that the recipe makes")
    command.set_defaults(function=function)
    if by_sound:
        command.add_argument("--sounds", nargs="+", choices=sound_names(), default=sound_names())
    return command


step("manifest", "corpora.manifest.write_manifest", "list and align the published corpora").add_argument(
    "corpora", type=Path
)
step("make", "recipe.make", "make the whole model, or go on making it").add_argument(
    "speech", type=Path, help="a folder with manifest.jsonl, rooms and held"
)
step("fit", "recipe.fit_sounds", "fit sounds to the installed network", by_sound=True)
for command in (
    step("sets", "sets.cases.write_sets", "cut sets of clips", by_sound=True),
    step("measure", "measuring.verdicts.measure", "measure the verdicts on those sets", by_sound=True),
):
    command.add_argument("--role", choices=["calibration", "report"], default="report")
step("nearness", "measuring.nearness.measure", "measure nearness and the meter")
step("voices", "measuring.voices.measure", "measure the flag for another voice")
step("adaptation", "measuring.adaptation.measure", "simulate SLPs' ratings")

if __name__ == "__main__":
    options = vars(parser.parse_args())
    module, function = options.pop("function").rsplit(".", 1)
    getattr(import_module(f"training.{module}"), function)(**options)
