def run(gpu, *program, threads=32, blocks=1):
    return gpu.run(Block(threads=threads, program=list(program)), blocks)


# An SM keeps all its cores busy, which on CC 2.1 and 3.x takes dual issue.
for name, cores in [("g80", 8), ("gtx480", 32), ("gtx460", 48), ("k40", 192), ("h100", 128)]:
    short, long = (run(GPU(name, sms=1), compute(n, dependent=False), threads=512).cycles for n in (300, 600))
    assert abs(512 * 300 / (long - short) / cores - 1) < 0.02, name

# A warp ends only when its loads are back.
gpu = GPU("h100", sms=1)
idle = run(gpu).cycles
assert run(gpu, load("global", lambda t: t)).cycles > idle + gpu.l2_latency
assert run(gpu, load("shared", lambda t: t)).cycles >= idle + gpu.shared_latency

# With one slow warp in each, 24 blocks take 4 rounds of 6, or 3 rounds of 8 when only block slots hold them up.
slow = wait(lambda t: 20_000 if t < 32 else 100)
for options, peak, rounds in [({}, 6, 4), ({"release": "warp"}, 8, 3), ({"release": "warp", "refill": "block"}, 8, 4)]:
    launch = run(GPU("gtx480", sms=1, **options), slow, threads=256, blocks=24)
    assert (launch.peak_blocks, launch.cycles // 20_000) == (peak, rounds), options

# The programming guide gives a 32-bit multiply about a quarter of an add's rate on CC 1.x. Maxwell takes three steps.
for name, most in (("g80", 4), ("gtx980", 3)):
    add, multiply = (run(GPU(name, sms=1), compute(300, op=op, dependent=False), threads=512).cycles for op in ("int", "int_mul"))
    assert 2 * add < multiply <= 1.05 * most * add, (name, add, multiply)


# ptxas fetches a double constant once, however often it is used.
def powers(n):
    @cuda.jit
    def kernel(a):
        v = a[0]
        for _ in unroll(range(n)):
            v = v * 1.01 + 0.3
        a[0] = v

    return kernel[1, 1](np.ones(1)).instructions


assert powers(8) - powers(4) == 4

# Consecutive doubles conflict on CC 1.x, and no padding helps.
doubles = run(GPU("gtx280", sms=1), repeat(50, load("shared", lambda t: t, bytes=8)), threads=256, blocks=4)
assert "an array for each part" in doubles.advice[0].fix


# A row that all lanes read is a broadcast, however the compiler groups the loads.
@cuda.jit
def row_sum(out):
    row = cuda.shared.array(32, float32)
    row[cuda.threadIdx.x] = 1
    cuda.syncthreads()
    total = float32(0)
    for j in range(32):
        total += row[j]
    out[cuda.threadIdx.x] = total


for name in ("g80", "gtx480", "k40", "h100"):
    assert GPU(name).run(row_sum, 1, 32, np.zeros(32, np.float32)).shared_replays == 0, name
