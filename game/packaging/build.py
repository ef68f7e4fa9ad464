"""Builds one installer, which needs neither Python nor a network: `build.py windows|debian FOLDER`.

It runs on Debian, with `micromamba` and the `package` extra. Windows also needs `makensis`.
"""

import argparse
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from string import Template

from runtime import CHECKOUT, LINUX_ARM, LINUX_X86, WINDOWS, make_runtime

HERE = Path(__file__).parent
VERSION = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
ICON = CHECKOUT / "assets" / "roarbit_assets" / "art" / "bits" / "saucer.svg"
_ICON_PX = 256


def _write_ico(file: Path) -> None:
    import pygame
    from PIL import Image, ImageOps

    drawn = pygame.image.load_sized_svg(ICON, (_ICON_PX, _ICON_PX))
    picture = Image.frombytes("RGBA", drawn.size, pygame.image.tobytes(drawn, "RGBA"))
    ImageOps.pad(picture, (_ICON_PX, _ICON_PX)).save(file)


def build_windows(work: Path, folder: Path) -> Path:
    app, installer = work / "app", folder / f"Roarbit-{VERSION}-setup.exe"
    make_runtime(WINDOWS, app / "python")
    _write_ico(app / "roarbit.ico")
    (app / "roarbit.cmd").write_bytes(b'@"%~dp0python\\python.exe" -I -m roarbit %*\r\n')
    for name in ("LICENSE", "NOTICE"):
        shutil.copy(CHECKOUT / name, app / f"{name}.txt")
    settings = {"VERSION": VERSION, "APP": app, "INSTALLER": installer}
    defines = (f"-D{name}={value}" for name, value in settings.items())
    subprocess.run(["makensis", "-V2", *defines, HERE / "windows.nsi"], check=True)
    return installer


def build_debian(work: Path, folder: Path) -> Path:
    is_arm = platform.machine() == "aarch64"
    root, architecture = work / "root", "arm64" if is_arm else "amd64"
    shutil.copytree(HERE / "debian", root)
    python = root / "opt" / "roarbit" / "bin" / "python3"
    make_runtime(LINUX_ARM if is_arm else LINUX_X86, python.parents[1])
    # Users cannot write to /opt, so without this every start would compile all that it imports.
    compiling = ["-qq", "-j0", "--invalidation-mode", "unchecked-hash", "-s", str(root), "-p", "/"]
    subprocess.run([python, "-I", "-m", "compileall", *compiling, python.parents[1] / "lib"], check=True)
    share = root / "usr" / "share"
    for source, target in (
        (ICON, share / "icons" / "hicolor" / "scalable" / "apps" / "roarbit.svg"),
        (CHECKOUT / "LICENSE", share / "doc" / "roarbit" / "copyright"),
        (CHECKOUT / "NOTICE", share / "doc" / "roarbit" / "NOTICE"),
    ):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)
    size_kb = sum(file.lstat().st_size for file in root.rglob("*")) // 1024
    control = root / "DEBIAN" / "control"
    filled = Template(control.read_text()).substitute(
        version=VERSION, architecture=architecture, size_kb=size_kb
    )
    control.write_text(filled)
    subprocess.run(["chmod", "-R", "u=rwX,go=rX", root], check=True)
    package = folder / f"roarbit_{VERSION}_{architecture}.deb"
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", root, package], check=True)
    return package


def main() -> None:
    builders = {"windows": build_windows, "debian": build_debian}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=builders)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    for program in ("micromamba", "makensis" if options.system == "windows" else "dpkg-deb"):
        if not shutil.which(program):
            sys.exit(f"Building this installer needs {program}, which is not installed.")
    options.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as work:
        built = builders[options.system](Path(work), options.folder.resolve())
    print(f"{built} ({built.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
