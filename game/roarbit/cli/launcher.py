"""`roarbit launcher`."""

import argparse
import os
import plistlib
import re
import shlex
import sys
from pathlib import Path

_MAC_APP = {
    "CFBundleName": "Roarbit",
    "CFBundleIdentifier": "org.roarbit.game",
    "CFBundleExecutable": "roarbit",
    "CFBundlePackageType": "APPL",
    "LSArchitecturePriority": ["arm64", "x86_64"],  # without it, a script asks for Rosetta
    "NSHighResolutionCapable": True,
    "NSMicrophoneUsageDescription": "Roarbit listens to your child's practice. The sound stays on this Mac.",
}


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("launcher", help="put an icon on the desktop that opens the game")
    parser.set_defaults(run=_run)


def _desktop_argument(text: str) -> str:
    """Quoted as the Desktop Entry Specification asks: once for the command, and once for the file."""
    quoted = re.sub(r'(["`$\\])', r"\\\1", text)
    return '"' + quoted.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n") + '"'


def launcher(platform: str, python: str, home: str | None) -> dict[str, str]:
    """The text of each file to make, by its path. `home` is the data folder, if it is not the usual one."""
    from roarbit_assets import ROOT

    if platform == "win32":
        windowless = re.sub(r"python\.exe$", "pythonw.exe", python)
        lines = [f'set "ROARBIT_HOME={home}"'] * bool(home) + [f'start "" "{windowless}" -P -m roarbit']
        return {
            "Roarbit.cmd": "\r\n".join(
                ["@chcp 65001 >nul", *(f"@{line.replace('%', '%%')}" for line in lines), ""]
            )
        }
    command = ["env", *[f"ROARBIT_HOME={home}"] * bool(home), python, "-P", "-m", "roarbit"]
    if platform == "darwin":
        # Not `exec`: macOS asks for the microphone in the name of the app only while the app is running.
        return {
            "Roarbit.app/Contents/MacOS/roarbit": f"#!/bin/sh\n{shlex.join(command)}\n",
            "Roarbit.app/Contents/Info.plist": plistlib.dumps(_MAC_APP).decode(),
        }
    return {
        "roarbit.desktop": (
            "[Desktop Entry]\nType=Application\nName=Roarbit\nComment=Teach aliens to talk\n"
            f"Exec={' '.join(map(_desktop_argument, command))}\n"
            f"Icon={ROOT / 'art' / 'bits' / 'saucer.svg'}\nCategories=Education;\nTerminal=false\n"
        )
    }


def _run(_: argparse.Namespace) -> None:
    import platformdirs

    from roarbit import paths

    home = str(paths.data_dir()) if os.environ.get("ROARBIT_HOME") else None
    files = launcher(sys.platform, sys.executable, home)
    folders = [platformdirs.user_desktop_path()]
    if "roarbit.desktop" in files:
        folders.append(platformdirs.user_data_path() / "applications")
    for folder in folders:
        for name, text in files.items():
            file = Path(folder, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())
            file.chmod(0o755)
        print(f"Made {folder / Path(next(iter(files))).parts[0]}.")
