"""Records what a real GPU computes for the instructions in forms.py and the kernels in programs/*.cu.

    python record.py FOLDER

writes instructions.json.gz and programs.json.gz there. Needs nvcc, ptxas, NumPy, CuPy and an sm_90 GPU.
"""

import ctypes
import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from forms import ROWS, forms, inputs

HERE = Path(__file__).resolve().parent
BLOCKS, THREADS, WORDS = 2, 64, 4096  # the launch of every kernel in programs/


def assemble(cubin: Path) -> list[tuple[str, str]]:
    """Builds one kernel for each form that ptxas accepts, and returns those forms."""
    harness, kept, ptx = (HERE / "harness.ptx").read_text(), list(forms()), cubin.with_suffix(".ptx")
    while True:
        kernels = [harness.replace("NAME", f"k{i}").replace("INSTRUCTION", text) for i, (_, text) in enumerate(kept)]
        ptx.write_text(".version 8.5 .target sm_90 .address_size 64 " + "".join(kernels))
        done = subprocess.run(["ptxas", "-arch=sm_90", ptx, "-o", cubin], capture_output=True, text=True)
        if done.returncode == 0:
            return kept
        refused = {(int(line) - 1) // harness.count("\n") for line in re.findall(r"line (\d+); (?:error|fatal)", done.stderr)}
        if not refused:
            raise RuntimeError(done.stderr)
        kept = [form for i, form in enumerate(kept) if i not in refused]


def instructions(scratch: Path) -> object:
    import cupy

    kept, values, results = assemble(scratch / "forms.cubin"), inputs(), []
    module = cupy.RawModule(path=str(scratch / "forms.cubin"))
    for i, (name, text) in enumerate(kept):
        out = cupy.asarray(np.zeros(ROWS, np.uint64))
        module.get_function(f"k{i}")((1,), (ROWS,), (out, cupy.asarray(np.array(values[name], np.uint64))))
        results.append({"text": text, "inputs": name, "results": out.get().tolist()})
    return {"inputs": values, "forms": results}


def programs(scratch: Path) -> object:
    import cupy

    results, values = {}, np.arange(1, WORDS + 1, dtype=np.uint32) ** 2 * np.uint32(2654435761)
    for source in sorted((HERE / "programs").glob("*.cu")):
        cubin, printed = scratch / f"{source.stem}.cubin", scratch / "printed.txt"
        subprocess.run(["nvcc", "-arch=sm_90", "-cubin", source, "-o", cubin], check=True)
        module = cupy.RawModule(path=str(cubin))
        for name in re.findall(r"^KERNEL\((\w+)\)", source.read_text(), re.MULTILINE):
            out, terminal = cupy.asarray(np.zeros(WORDS, np.uint32)), os.dup(1)
            with printed.open("w") as file:
                os.dup2(file.fileno(), 1)
                module.get_function(name)((BLOCKS,), (THREADS,), (out, cupy.asarray(values)))
                cupy.cuda.Device().synchronize()
                ctypes.CDLL(None).fflush(None)
                os.dup2(terminal, 1)
            results[name] = {"out": np.trim_zeros(out.get(), "b").tolist(), "printed": printed.read_text()}
    return results


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for record in (instructions, programs):
            text = json.dumps(record(Path(scratch)), separators=(",", ":"))
            (Path(sys.argv[1]) / f"{record.__name__}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
