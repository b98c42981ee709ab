"""Starts the warplab binary that the same wheel installed.

A wheel cannot know where it will be unpacked, and its scripts need not be on PATH. So its
kernelspec says `python -m warplab_launcher`, which Jupyter runs with its own interpreter.
"""

import os
import sys
import sysconfig
from collections.abc import Iterator

NAME = "warplab.exe" if os.name == "nt" else "warplab"


def candidates() -> Iterator[str]:
    here = os.path.dirname(os.path.abspath(__file__))
    if os.path.normcase(here) == os.path.normcase(sysconfig.get_path("platlib")):
        yield os.path.join(sysconfig.get_path("scripts"), NAME)
    # Slower to import, but it knows about --user and every other scheme.
    from importlib.metadata import files

    yield from (str(file.locate()) for file in files("warplab") or [] if file.name == NAME)


def main() -> int:
    program = next(filter(os.path.isfile, candidates()), None)
    if program is None:
        sys.exit("The warplab binary is missing: install the wheel again.")
    arguments = [program, *sys.argv[1:]]
    if os.name != "nt":
        os.execv(program, arguments)
    # On Windows exec ends this process, which Jupyter would take for the kernel's death.
    import subprocess

    return subprocess.call(arguments)


if __name__ == "__main__":
    sys.exit(main())
