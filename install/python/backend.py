"""Lets pip install from a checkout or a git URL (PEP 517), by having Go build the wheel."""

import shutil
import subprocess
from pathlib import Path


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    go = shutil.which("go")
    if go is None:
        raise RuntimeError("Building warplab from source needs Go on PATH. A released wheel needs none.")
    command = [go, "run", "./install/release", "-target", "host", "-wheel-only", "-out", wheel_directory]
    made = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return Path(made.strip()).name


class UnsupportedOperation(Exception):
    """What PEP 517 has a backend raise when it makes no source archive."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("The source of warplab is its git repository.")
