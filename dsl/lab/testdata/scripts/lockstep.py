# The last warp of a reduction needs no barrier before CC 7.0, and is a race from then on.
@cuda.jit
def last_warp(out):
    s = cuda.shared.array(64, int32)
    t = cuda.threadIdx.x
    s[t] = t
    cuda.syncthreads()
    if t < 32:
        for step in (32, 16, 8, 4, 2, 1):
            s[t] += s[t + step]
    if t == 0:
        out[0] = s[0]


for name in ("g80", "gtx480", "k40", "gtx1080"):
    out = np.zeros(1, np.int32)
    run = GPU(name).run(last_warp, 1, 64, out)
    assert (out[0], run.findings) == (sum(range(64)), []), (name, out)
assert {finding.kind for finding in GPU("v100").run(last_warp, 1, 64, out).findings} == {"race"}
assert out[0] == sum(range(64))  # the optimiser does not make the race worse


# Sums that were never zeroed are found, although registers could hold them.
@cuda.jit
def not_zeroed(out):
    sums = cuda.local.array(4, float32)
    for i in range(4):
        sums[i] += out[i]
    out[0] = sums[0] + sums[3]


assert {finding.kind for finding in not_zeroed[1, 1](np.zeros(4, np.float32)).findings} == {"uninitialised"}
