"""`python -m training STEP WORK`, run in this folder's parent."""

import argparse
from importlib import import_module
from pathlib import Path

parser = argparse.ArgumentParser(prog="python -m training")
steps = parser.add_subparsers(required=True)


def step(name: str, function: str, about: str) -> argparse.ArgumentParser:
    command = steps.add_parser(name, help=about)
    command.add_argument("work", type=Path, help="a folder for everything that the recipe makes")
    command.set_defaults(function=function)
    return command


step("prepare", "corpus.prepare", "decode and measure the recordings").add_argument("manifest", type=Path)
train = step("train", "train.train", "train the frame network, or resume")
train.add_argument("--stage", type=int, required=True)
train.add_argument("--steps", type=int, required=True)
step("realign", "realign.realign", "tighten the phone times").add_argument("--stage", type=int, required=True)
step("sets", "sets.write_sets", "cut evaluation sets").add_argument("role", choices=["calibration", "report"])
step("ship", "ship.ship", "make exemplars, calibrate and install").add_argument(
    "--stage", type=int, required=True
)
step("fold", "folds.fold", "measure on learners, by a network trained without them").add_argument(
    "number", type=int, choices=[0, 1]
)
step("voices", "studies.other_voices", "measure the flag for another voice")
step("adaptation", "studies.adaptation", "simulate SLPs' ratings")

if __name__ == "__main__":
    options = vars(parser.parse_args())
    module, function = options.pop("function").split(".")
    getattr(import_module(f"training.{module}"), function)(**options)
