import json

gpu = GPU("gtx480", sms=1)
block = Block(threads=64, program=[
    store("shared", lambda t: t),
    barrier(),
    repeat(lambda t: 5 if t < 32 else 2, [load("shared", lambda t, s=s: s * t) for s in (1, 4)]),
    compute(3),
])
run = gpu.run(block, 2)
assert run.instructions == 2 * (2 * 5 + 2 * 7) and run.shared_load_wavefronts == 2 * 7 * 5
assert run.shared == 4 * (4 * 63 + 1) and run.grid == (2, 1, 1) and run.findings == []
assert run.lines[7]["shared_replays"] == 2 * 7 * 3 and "compute(3)" in run.lines[8]["text"]
assert sum(run.stalls.values()) + run.issue_cycles == run.warp_cycles
assert json.loads(json.dumps(run.to_dict()))["cycles"] == run.cycles > 0

untimed = gpu.run(block, 2, timing=False)
assert untimed.cycles is None and untimed.stalls is None and untimed.instructions == run.instructions
assert gpu.run(block, 16, registers=63, shared=24 * 1024).peak_blocks == 2
assert gpu.run(Block(32, program=[load("global", [None] * 31 + [7])])).global_load_sectors == 4

# A slow warp holds its block's resources, unless warps give theirs back.
straggler = Block(threads=512, program=[wait(lambda t, b: 5000 + 700 * (b % 5) if t == 0 else 100)])
held, freed = (GPU(gpu, release=release).run(straggler, 24) for release in ("block", "warp"))
assert held.peak_blocks == 3 < freed.peak_blocks and freed.cycles < held.cycles
assert held.kept_out["warps"] > 0 == held.kept_out["shared"]

conflicted = gpu.run(Block(256, program=[repeat(50, load("shared", lambda t: 32 * t), compute())]), 4)
assert "bank" in conflicted.advice[0].lower() and conflicted.advice[0].line == 28

raises(OutOfBounds, "index 8 for thread 8", lambda: gpu.run(Block(32, shared=32, program=[load("shared", lambda t: t)]), 1))
raises(LaunchError, "1024", lambda: gpu.run(Block(2048), 1))
raises(LaunchError, "0 blocks", lambda: gpu.run(block, 0))
raises(TypeError, "not float", lambda: gpu.run(Block(32, program=[wait(lambda t: t / 2)]), 1))
raises(ZeroDivisionError, "zero", lambda: gpu.run(Block(32, program=[wait(lambda t: 1 // t)]), 1))
raises(ValueError, "2 items", lambda: gpu.run(Block(32, program=[wait([1, 2])]), 1))
raises(ValueError, "'shared', 'global'", lambda: store("constant", 0))
raises(TypeError, "not builtin", lambda: Block(32, program=[barrier]))
raises(CompileError, "1.3", lambda: GPU("g80").run(Block(32, program=[compute(1, "f64")]), 1))
raises(LimitExceeded, "", lambda: GPU().run(block, 2**31 - 1))


def doubled(times):
    step = barrier()
    for _ in range(times):
        step = repeat(1, step, step)
    return step


raises(LimitExceeded, "steps", lambda: doubled(100))
