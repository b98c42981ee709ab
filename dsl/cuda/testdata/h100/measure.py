"""Runs the cases of some files on a real GPU, and records what they print.

    python measure.py OUTPUT_DIRECTORY operators.py ...

A file is a preamble followed by cases, each under a line "# %% name". A case
that raises ends with a line "raised: Class".
"""

import ctypes
import multiprocessing
import os
import re
import signal
import sys
import tempfile
import warnings
from pathlib import Path

sys.path.pop(0)
import numpy as np  # noqa: E402

setattr(np, "row_stack", np.vstack)  # numba-cuda still imports it
import numba.cuda  # noqa: E402, F401


def run(source: str) -> str:
    signal.alarm(60)
    warnings.simplefilter("ignore")
    with tempfile.NamedTemporaryFile("w+") as printed, tempfile.NamedTemporaryFile("w", suffix=".py") as script:
        script.write(source)
        script.flush()
        os.dup2(printed.fileno(), 1)  # kernels print through C
        try:
            exec(compile(source, script.name, "exec"), {"__name__": "case"})
        except Exception as error:
            print("raised:", type(error).__name__)
            print(source.splitlines()[-1], repr(error)[:300], file=sys.stderr)
        sys.stdout.flush()
        ctypes.CDLL(None).fflush(None)
        signal.alarm(0)
        return Path(printed.name).read_text()


def main(directory: Path, files: list[Path]) -> None:
    with multiprocessing.get_context("fork").Pool(14, maxtasksperchild=12) as pool:
        jobs = {}
        for file in files:
            preamble, *cases = re.split(r"^(?=# %% )", file.read_text(), flags=re.MULTILINE)
            jobs[file] = [(case.splitlines()[0], pool.apply_async(run, [preamble + case])) for case in cases]
        for file, results in jobs.items():
            with (directory / (file.stem + ".out")).open("w", buffering=1) as out:
                for title, result in results:
                    try:
                        out.write(f"{title}\n{result.get(25)}")
                    except multiprocessing.TimeoutError:
                        print(title, "did not finish", file=sys.stderr)


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
