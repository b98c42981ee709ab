"""Writes ../ziggurat.bin from the C library of an installed NumPy, on x86-64 Linux with binutils.

The layers' sizes follow from Marsaglia and Tsang's recurrence, but their last bits depend on how it was
evaluated, and those bits are in every sample. So the figures are NumPy's own.
"""

import pathlib
import subprocess
import tempfile

import numpy as np

library = pathlib.Path(np.random.__file__).parent / "lib" / "libnpyrandom.a"
with tempfile.TemporaryDirectory() as folder:
    subprocess.run(["ar", "x", library], cwd=folder, check=True)
    (code,) = pathlib.Path(folder).glob("*distributions_distributions*")
    lines = subprocess.run(["nm", code], check=True, capture_output=True, text=True).stdout.splitlines()
    offsets = {line.split()[2]: int(line.split()[0], 16) for line in lines if " r " in line}
    subprocess.run(["objcopy", "-O", "binary", "-j", ".rodata", code, "rodata"], cwd=folder, check=True)
    data = (pathlib.Path(folder) / "rodata").read_bytes()

with open("../ziggurat.bin", "wb") as out:
    for suffix, size in [("i_double", 8), ("i_float", 4), ("e_double", 8)]:
        for prefix, kind in ["ku", "wf", "ff"]:
            out.write(np.frombuffer(data, f"<{kind}{size}", 256, offsets[prefix + suffix]).astype(f"<{kind}8").tobytes())
