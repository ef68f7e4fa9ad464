"""Every command as a user runs it, at the usual size and at ten times it. Cold means with no numba cache."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from roarbit.practice import built_in
from roarbit.records import Records
from tests.support.practised import practise
from tests.support.speech import wav_of


def timed(command, **environment):
    began = time.perf_counter()
    arguments = [sys.executable, "-m", "roarbit", *command.split()]
    process = subprocess.Popen(
        arguments, env=os.environ | environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    print(f"  {command:58} {time.perf_counter() - began:5.2f} s  {usage.ru_maxrss / 1e3:4.0f} MB")


def main():
    for scale in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            os.environ.update(ROARBIT_HOME=f"{folder}/home", ROARBIT_CODE="code")
            with Records.open() as records:
                practise(records, records.children.add("Mia", 7), days=7 * scale, tries=98)
            for word in ("ring", "wing"):
                wav_of(word, Path())
            Path("cases.csv").write_text(
                "file,word,expect\n" + "ring.wav,ring,good\nwing.wav,ring,error\n" * 150 * scale
            )
            Path("words.txt").write_text("\n".join(each.text for each in built_in("r")[40:][: 40 * scale]))
            print(f"{scale} weeks of practice, {300 * scale} recordings, {40 * scale} words")
            if scale == 1:
                print("  cold:")
                timed("score ring.wav --word ring", NUMBA_CACHE_DIR=f"{folder}/empty")
                for command in (
                    "--help",
                    *(f"score ring.wav --word ring --method {m}" for m in ("roarbit", "yeung")),
                ):
                    timed(command)
            for command in (
                *("score --list cases.csv", "evaluate cases.csv", "log --child Mia --json"),
                *("words import words.txt --name a", "words show a", "report --child Mia r.html"),
                *("export --child Mia week", "backup all"),
            ):
                timed(command)
            timed("import week", ROARBIT_HOME=f"{folder}/clinic")
            timed("restore all", ROARBIT_HOME=f"{folder}/new")


if __name__ == "__main__":
    main()
