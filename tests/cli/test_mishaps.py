import subprocess
import sys

from roarbit import mishaps, paths

_FAULTY = """
import sys, threading
from roarbit import mishaps
from roarbit.cli import log, main, play

def fail(*_):
    name = "Mia Okafor"
    try:
        open(f"/nowhere/{name}.wav")
    except OSError as error:
        raise KeyError(name) from error

def in_a_thread(_):
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()

play._run, log._run = fail, in_a_thread
mishaps.show_in_a_window = lambda message: print("In a window:", message)
sys.exit(main.start())
"""


def run(*arguments):
    return subprocess.run([sys.executable, "-c", _FAULTY, *arguments], capture_output=True, text=True)


def test_a_fault_in_the_game_is_told_plainly_and_logged_without_the_childs_name():
    ended = run("play", "--child", "Mia Okafor")
    logged = (paths.data_dir() / mishaps.LOG_NAME).read_text()
    assert ended.returncode == 1
    assert ended.stdout.startswith("In a window: Roarbit has met a fault of its own.")
    assert mishaps.LOG_NAME in ended.stderr and "Traceback" not in ended.stderr
    assert all(word in logged for word in ("FileNotFoundError", "KeyError", "roarbit.cli.main:", "in fail"))
    assert "Mia" not in logged and "/" not in logged


def test_a_fault_in_a_thread_is_logged_too():
    assert "fault of its own" in run("log", "--child", "Mia").stderr
    assert "KeyError" in (paths.data_dir() / mishaps.LOG_NAME).read_text()


def test_the_log_keeps_only_its_latest_lines():
    file = paths.data_dir() / mishaps.LOG_NAME
    file.write_text("old\n" * 5000)
    mishaps.log(ValueError())
    lines = file.read_text().splitlines()
    assert (len(lines), lines[-1]) == (2000, "ValueError")


def test_a_decoder_that_the_system_blocks_stops_nothing():
    blocked = """
import sys

class Blocker:
    def find_spec(self, name, *_):
        if name == "codecpod":
            raise ImportError("An Application Control policy has blocked this file")

sys.meta_path.insert(0, Blocker())
from roarbit.practice import built_in
from roarbit.practice.content.speech import model_path
from roarbit_scoring.acoustics.decoding import read_recording
print(len(read_recording(model_path(built_in("r")[0]))))
"""
    assert int(subprocess.check_output([sys.executable, "-c", blocked], text=True)) > 4000
