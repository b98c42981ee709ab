import json


@cuda.jit
def shift(out, src):
    i = cuda.grid(1)
    out[i] = src[i] + 1


# Views are written in place, and nothing around them is.
a = np.zeros(12, np.int32)
run = shift[1, 4](a[9:1:-2], np.arange(4, dtype=np.int32))
assert a.tolist() == [0, 0, 0, 4, 0, 3, 0, 2, 0, 1, 0, 0]
assert (run.kernel, run.block, run.gpu.name) == ("shift", (4, 1, 1), "h100")
assert json.loads(json.dumps(run.to_dict()))["lines"]["7"]["global_store_requests"] == 1

# A failed launch changes nothing.
raises(OutOfBounds, "line 7", lambda: shift[1, 32](a, np.arange(32, dtype=np.int32)))
assert a.sum() == 10

# Two views of one device array are one memory.
d = cuda.to_device(np.ones(128, np.int32))
shift[1, 64](d[64:], d[:64])
assert d.copy_to_host()[63:65].tolist() == [1, 2]

use("k40")
assert shift[1, 4](a, a.copy()).gpu.name == "k40"
raises(LaunchError, "1024", lambda: shift[1, (64, 64)](a, a))
raises(TypeError, "not float", lambda: shift[8 / 2, 1])
raises(ValueError, "griddim and blockdim", lambda: shift[1])
raises(TypeError, "grid and a block", lambda: GPU().run(shift, 1))


@cuda.jit
def never(flag):
    while cuda.atomic.add(flag, 0, 0) == 0:
        pass


try:
    never[1, 1](np.zeros(1, np.int32))
    assert False
except Deadlock as e:
    assert e.run.cycles > 0
    e.run.issue_timeline().save("deadlock.html")

limits.work = 1000
raises(LimitExceeded, "", lambda: GPU().run(Block(32, program=[compute(5000)])))

# A profiler's marks are accepted.
cuda.profile_start()
with cuda.profiling() as marked:
    assert marked is None
cuda.profile_stop()
