# A run says what the compiler made of its kernel.
import json


def total(factor):
    @cuda.jit
    def kernel(out, x):
        s = float32(0)
        for i in unroll(range(8), factor):
            s += x[i]
        out[0] = s

    return kernel[1, 1](np.zeros(1, np.float32), np.ones(8, np.float32))


for factor, removed in ((1, False), (2, False), (8, True)):
    run = total(factor)
    [loop] = run.loops
    assert (loop["line"], loop["copies"], loop["removed"]) == (9, factor, removed), loop
    assert "unroll(range(8), factor)" in loop["text"]
    assert run.mix["global memory"] == factor + 1, run.mix

assert sum(run.mix.values()) == run.instructions
assert json.loads(json.dumps(run.to_dict()))["loops"] == run.loops
