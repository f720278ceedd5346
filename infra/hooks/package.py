"""Lays the app out as it ships, with wheels for Azure's Python and processor."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYTHON = (ROOT / "infra/python-version").read_text().strip()
PACKAGES = ".python_packages/lib/site-packages"


def lay_out(app: Path) -> None:
    """Only what `.funcignore` lets through, so that a stray key file cannot ship."""
    shutil.rmtree(app, ignore_errors=True)
    app.mkdir(parents=True)
    lines = (ROOT / ".funcignore").read_text().splitlines()
    for name in (line.strip("!/") for line in lines if line.startswith("!")):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, app / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, app / name)


def add_wheels(app: Path, processor: str = "x86_64") -> None:
    """uv, because pip reads a requirement's `python_version` marker as its own Python's."""
    options = {
        "--requirements": app / "requirements.txt",
        "--target": app / PACKAGES,
        "--python": sys.executable,
        "--python-version": PYTHON,
        "--python-platform": f"{processor}-manylinux_2_28",
        "--only-binary": ":all:",
        "--link-mode": "copy",
    }
    words = [str(word) for option in options.items() for word in option]
    subprocess.run([sys.executable, "-m", "uv", "pip", "install", "--quiet", *words], check=True)


if __name__ == "__main__":
    lay_out(ROOT / "dist/app")
    add_wheels(ROOT / "dist/app")
