import json
import os
import plistlib
import subprocess
import sys

import pytest

from roarbit.cli.launcher import launcher
from tests.support.practised import practise
from tests.support.speech import wav_of


def objects(printed):
    return [json.loads(line) for line in printed.splitlines()]


@pytest.mark.parametrize("method", ["roarbit", "star", "yeung"])
@pytest.mark.slow
def test_a_list_gives_one_result_a_row_and_goes_on_past_a_bad_one(roarbit, tmp_path, method):
    for word in ("run", "one"):
        wav_of(word, tmp_path)
    (tmp_path / "cases.csv").write_text(
        "My clips\n\nFile;Word;Age\nrun.wav;Run;6;\nnone.wav;run;\nrun.wav;cat;\none.wav;run;\n"
    )
    status, printed, _ = roarbit("score", "--list", tmp_path / "cases.csv", "--json", "--method", method)
    run, missing, no_r, one = objects(printed)
    assert status == 0
    assert [(each["verdict"], each["score"]) for each in (missing, no_r)] == [("unusable", None)] * 2
    assert run["score"] > one["score"]
    assert one["verdict"] != "good"


def test_exemplars_serve_the_yeung_method(roarbit, tmp_path):
    (tmp_path / "exemplars").mkdir()
    file = wav_of("ring", tmp_path / "exemplars")
    _, printed, _ = roarbit(
        "score", file, "--word", "ring", "--method", "yeung", "--exemplars", file.parent, "--json"
    )
    assert objects(printed)[0]["sounds"][0]["evidence"]["mfcc_1"] == pytest.approx(0, abs=1e-3)


def test_evaluate_sets_the_methods_beside_the_ratings(roarbit, tmp_path):
    pairs = {"ring": "wing", "red": "wed", "rake": "wake", "run": "one", "rich": "witch", "rest": "west"}
    rows = ["file,word,expect,rating"]
    for word, twin in pairs.items():
        rows += [
            f"{wav_of(word, tmp_path).name},{word},good,2",
            f"{wav_of(twin, tmp_path).name},{word},error,0",
        ]
    (tmp_path / "cases.csv").write_text("\n".join(rows))
    status, printed, _ = roarbit("evaluate", tmp_path / "cases.csv", "--plot", tmp_path / "plot.png")
    assert status == 0
    assert all(name in printed for name in ("roarbit", "star", "yeung", "AUC", "Table 2", "Table 3"))
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_practice_travels_by_commands(roarbit, records, tmp_path, monkeypatch):
    practise(records, records.children.add("Mia"), days=2)
    _, at_home, _ = roarbit("log", "--child", "mia", "--json")
    monkeypatch.setenv("ROARBIT_CODE", "tiger")
    assert roarbit("export", "--child", "Mia", tmp_path / "week")[0] == 0
    monkeypatch.setenv("ROARBIT_HOME", str(tmp_path / "clinic"))
    assert roarbit("import", tmp_path / "week")[0] == 0
    assert objects(roarbit("log", "--child", "Mia", "--json")[1]) == objects(at_home)
    assert len(objects(at_home)) == 50


def test_a_word_list_is_imported_and_shown(roarbit, tmp_path):
    (tmp_path / "words.csv").write_text("Word\nRing\ncat\n")
    status, _, complaints = roarbit("words", "import", tmp_path / "words.csv", "--name", "Week 1")
    assert (status, 'no r sound in "cat"' in complaints) == (0, True)
    assert [each["word"] for each in objects(roarbit("words", "show", "week 1", "--json")[1])] == ["ring"]


@pytest.mark.parametrize(
    "arguments",
    [
        "score none.wav --word ring",
        "score --list none.csv",
        "evaluate none.csv",
        "log --child Nobody",
        "report --child Nobody out.html",
        "words show nothing",
        "words import none.csv --name a",
        "import none",
        "restore none",
        "play --words ring",
        "play --child Mia --words cat",
        "play --child Mia --age 400",
        "play --child Mia --input none.wav",
        "clinic --port 99999",
    ],
)
def test_a_mistake_gets_one_plain_line_and_changes_nothing(roarbit, records, arguments):
    status, printed, complaint = roarbit(*arguments.split())
    assert (status, printed, complaint.count("\n")) == (1, "", 1)
    assert records.children.all() == []


@pytest.mark.parametrize(
    ("module", "heavy"),
    [("roarbit.cli.main", "numpy"), ("roarbit.play.journey", "numba"), ("roarbit_scoring.scorer", "librosa")],
)
def test_a_start_does_not_wait_for_what_it_does_not_need(module, heavy):
    assert (
        subprocess.call([sys.executable, "-c", f"import sys, {module}; sys.exit('{heavy}' in sys.modules)"])
        == 0
    )


def test_play_scoring_and_reports_open_no_network_connection(tmp_path):
    watched = (
        "import os, sys\n"
        "connects = lambda event: event.startswith('socket.') and event != 'socket.gethostname'\n"
        "sys.addaudithook(lambda event, _: connects(event) and (print(event), os._exit(9)))\n"
        "from roarbit.cli.main import main\n"
        "file, report = sys.argv[1:]\n"
        "sys.exit(main(['play', '--child', 'Mia', '--words', 'ring', '--input', file])\n"
        "    or main(['score', file, '--word', 'ring']) or main(['report', '--child', 'Mia', report]))"
    )
    subprocess.run([sys.executable, "-c", watched, wav_of("ring", tmp_path), tmp_path / "r.html"], check=True)
    assert "://" not in (tmp_path / "r.html").read_text(encoding="utf-8")


@pytest.mark.skipif(os.name != "posix", reason="runs a shell script")
def test_a_launcher_keeps_odd_paths_as_text(tmp_path):
    python = tmp_path / "my $(python) é"
    python.write_text('#!/bin/sh\necho "$ROARBIT_HOME" "$@"')
    python.chmod(0o755)
    script, info = launcher("darwin", str(python), "a 'b' $c").values()
    assert "NSMicrophoneUsageDescription" in plistlib.loads(info.encode())
    assert subprocess.check_output(["sh", "-c", script], text=True) == "a 'b' $c -P -m roarbit\n"
    assert r'Exec="env" "/a b/\\$x%%" "-P"' in launcher("linux", "/a b/$x%", None)["roarbit.desktop"]
    assert r'"C:\Zoë 100%%\pythonw.exe"' in launcher("win32", r"C:\Zoë 100%\python.exe", None)["Roarbit.cmd"]
