"""Measures the launches in a kernels.json on this machine's GPU.

    python measure.py FOLDER... [--arch sm_90] [--repeats 6] [--seconds 600]

Each FOLDER holds kernels.json and kernels/*.cu. A kernel with no .ptx beside it is compiled first.
The registers, checksum and counters of each launch are written to measured.json in the same folder;
rename that to kernels.json to keep it. Needs nvcc, ptxas, ncu, NumPy and CuPy.
"""

import argparse
import csv
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from inputs import checksum, make  # noqa: E402

Case = dict[str, Any]

COUNTS = {
    "cycles": "sm__cycles_active.max",
    "elapsed_cycles": "gpc__cycles_elapsed.max",
    "instructions": "smsp__inst_executed.sum",
    "shared_load_wavefronts": "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum",
    "shared_store_wavefronts": "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum",
    "global_load_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
    "global_store_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
    "dram_read_bytes": "dram__bytes_read.sum",
    "dram_write_bytes": "dram__bytes_write.sum",
}
PERCENTAGES = {
    "achieved_occupancy": "sm__warps_active.avg.pct_of_peak_sustained_active",
    "l1_hit_rate": "l1tex__t_sector_hit_rate.pct",
    "l2_hit_rate": "lts__t_sector_hit_rate.pct",
}
STALLS = {
    reason: f"smsp__average_warps_issue_stalled_{reason}_per_issue_active.ratio"
    for reason in "barrier branch_resolving dispatch_stall drain imc_miss lg_throttle long_scoreboard "
    "math_pipe_throttle mio_throttle no_instruction not_selected short_scoreboard wait".split()
}


def cases_in(folders: list[Path]) -> list[tuple[Path, Case]]:
    return [(folder, case) for folder in folders for case in json.loads((folder / "kernels.json").read_text())]


def assemble(folders: list[Path], arch: str, scratch: Path) -> None:
    for folder, name in {(folder, case["kernel"]) for folder, case in cases_in(folders)}:
        ptx = folder / "kernels" / f"{name}.ptx"
        if not ptx.exists():
            subprocess.run(["nvcc", f"-arch={arch}", "-ptx", ptx.with_suffix(".cu"), "-o", ptx], check=True)
        subprocess.run(["ptxas", f"-arch={arch}", "-O3", ptx, "-o", scratch / f"{name}.cubin"], check=True)


def launch(folders: list[Path], repeats: int, seconds: float, scratch: Path) -> None:
    """Runs under the profiler: every launch in turn, round after round, each on fresh arguments."""
    import cupy

    start, results = time.monotonic(), []
    cases = [(case, [make(arg, i) for i, arg in enumerate(case["args"])]) for _, case in cases_in(folders)]
    for rounds in range(1, repeats + 1):
        for case, values in cases:
            kernel = cupy.RawModule(path=str(scratch / f"{case['kernel']}.cubin")).get_function(case["kernel"])
            args = [cupy.asarray(value) if value.ndim else value for value in values]
            kernel(tuple(case["grid"]), tuple(case["block"]), tuple(args), shared_mem=case["dynamic_shared"])
            results.append({"registers": kernel.num_regs, "checksum": checksum(args[0].get(), case["ordered"])})
        if (time.monotonic() - start) * (rounds + 1) / rounds > seconds:
            break
    (scratch / "results.json").write_text(json.dumps(results))


def profile(scratch: Path) -> list[dict[str, str]]:
    """Runs this script again under Nsight Compute, and returns one row of counters for each launch."""
    metrics = ",".join([*COUNTS.values(), *PERCENTAGES.values(), *STALLS.values()])
    log = scratch / "counters.csv"
    ncu = ["ncu", "--clock-control", "none", "--cache-control", "all", "--metrics", metrics]
    ncu += ["--csv", "--page", "raw", "--print-units", "base", "--log-file", str(log)]
    subprocess.run([*ncu, sys.executable, *sys.argv, "--profiled", str(scratch)], check=True)
    rows = csv.DictReader(line for line in log.read_text().splitlines() if line.startswith('"'))
    return [row for row in rows if row["ID"]]


def summarise(rows: list[dict[str, str]]) -> dict[str, Any]:
    def median(metric: str) -> float:
        return statistics.median(float(row[metric].replace(",", "")) for row in rows)

    return {
        **{name: round(median(metric)) for name, metric in COUNTS.items()},
        **{name: round(median(metric) / 100, 3) for name, metric in PERCENTAGES.items()},
        "stalls_per_issue": {name: round(median(metric), 2) for name, metric in STALLS.items()},
    }


def measure(folders: list[Path], arch: str, scratch: Path) -> None:
    assemble(folders, arch, scratch)
    rows, cases = profile(scratch), cases_in(folders)
    results = json.loads((scratch / "results.json").read_text())
    for i, (_, case) in enumerate(cases):
        mine = rows[i :: len(cases)]
        if any(result != results[i] for result in results[i :: len(cases)]):
            print(f"{case['name']}: the output differs from one launch to the next")
        case.update(results[i], measured=summarise(mine))
        print(case["name"], *(row[COUNTS["cycles"]] for row in mine))
    for folder in folders:
        lines = ",\n".join(json.dumps(case) for home, case in cases if home == folder)
        (folder / "measured.json").write_text(f"[\n{lines}\n]\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--arch", default="sm_90")
    parser.add_argument("--repeats", type=int, default=6)
    parser.add_argument("--seconds", type=float, default=600, help="start no round that would end after this")
    parser.add_argument("--scratch", type=Path, help="a folder in which to keep the profiler's log")
    parser.add_argument("--profiled", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.profiled:
        launch(options.folders, options.repeats, options.seconds, options.profiled)
        return
    with tempfile.TemporaryDirectory() as scratch:
        measure(options.folders, options.arch, options.scratch or Path(scratch))


if __name__ == "__main__":
    main()
