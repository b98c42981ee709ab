@cuda.jit
def shift(out, src):
    i = cuda.grid(1)
    out[i] = src[i] + 1


a = np.zeros(12, np.int32)

# Two views of one device array are one memory, which remembers what was written.
d = cuda.device_array(128, np.int32)
assert [f.kind for f in shift[1, 4](a, d).findings] == ["uninitialised"]
shift[1, 128](d, np.zeros(128, np.int32))
assert shift[1, 64](d[64:], d[:64]).findings == [] and d.copy_to_host()[63:65].tolist() == [1, 2]
race = shift[2, 32](d[1:], d).findings[0]
assert race.kind == "race" and set(race.lines) == {4} and race.message
assert GPU().run(shift, 2, 32, d[1:], d, check=False).findings == []
