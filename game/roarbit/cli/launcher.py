"""`roarbit launcher`."""

import argparse
import os
import re
import shlex
import sys
from pathlib import Path


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("launcher", help="put an icon on the desktop that opens the game")
    parser.set_defaults(run=_run)


def _desktop_argument(text: str) -> str:
    """Quoted as the Desktop Entry Specification asks: once for the command, and once for the file."""
    quoted = re.sub(r'(["`$\\])', r"\\\1", text)
    return '"' + quoted.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n") + '"'


def launcher(platform: str, python: str, home: str | None) -> tuple[str, str]:
    """A file's name and its text. `home` is the data folder, if it is not the usual one."""
    from roarbit_assets import ROOT

    if platform == "win32":
        windowless = re.sub(r"python\.exe$", "pythonw.exe", python)
        lines = [f'set "ROARBIT_HOME={home}"'] * bool(home) + [f'start "" "{windowless}" -P -m roarbit']
        return "Roarbit.cmd", "\r\n".join(
            ["@chcp 65001 >nul", *(f"@{line.replace('%', '%%')}" for line in lines), ""]
        )
    command = ["env", *[f"ROARBIT_HOME={home}"] * bool(home), python, "-P", "-m", "roarbit"]
    if platform == "darwin":
        return "Roarbit.command", f"#!/bin/sh\nexec {shlex.join(command)}\n"
    return "roarbit.desktop", (
        "[Desktop Entry]\nType=Application\nName=Roarbit\nComment=Teach aliens to talk\n"
        f"Exec={' '.join(map(_desktop_argument, command))}\n"
        f"Icon={ROOT / 'art' / 'bits' / 'saucer.svg'}\nCategories=Education;\nTerminal=false\n"
    )


def _run(_: argparse.Namespace) -> None:
    import platformdirs

    from roarbit import paths

    home = str(paths.data_dir()) if os.environ.get("ROARBIT_HOME") else None
    name, text = launcher(sys.platform, sys.executable, home)
    folders = [platformdirs.user_desktop_path()]
    if name.endswith(".desktop"):
        folders.append(platformdirs.user_data_path() / "applications")
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
        file = Path(folder, name)
        file.write_bytes(text.encode())
        file.chmod(0o755)
        print(f"Made {file}.")
