# Comes before each of the other scripts. Their expected answers follow the CUDA
# programming guide, with the choices that docs/checker.md states.
FULL = 0xFFFFFFFF


def findings(kernel, blocks, threads, *args, gpu="h100", timing=True):
    arrays = [np.zeros(4096, np.int32), np.zeros(4096, np.int32)]
    return GPU(gpu).run(kernel, blocks, threads, *arrays, *args, timing=timing).findings


def expect(want, kernel, blocks, threads, *args, gpu="h100"):
    for timing in (True, False):
        found = findings(kernel, blocks, threads, *args, gpu=gpu, timing=timing)
        got = " ".join(sorted({f.kind for f in found}))
        assert got == want, f"want {want!r}, got {[f.message for f in found]}"


