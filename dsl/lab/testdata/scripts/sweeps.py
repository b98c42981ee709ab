gpu = GPU("h100", sms=1)


def strided(stride, turns=4):
    return gpu.run(Block(32, program=[repeat(turns, load("shared", lambda t: stride * t))]), 1)


s = sweep(strided, stride=range(1, 21), turns=[1, 3])
assert len(s) == 40 and s.columns[:3] == ["stride", "turns", "cycles"] and s[3]["turns"] == 3
assert s["shared_load_wavefronts"] == [turns * (stride & -stride) for stride in range(1, 21) for turns in (1, 3)]
assert s["cycles"] == [strided(row["stride"], row["turns"]).cycles for row in s]
assert str(s.results[-1]) == str(strided(20, 3))
assert sweep(lambda n: {"n": -n, "half": np.float32(n / 2)}, n=[1, 2]).to_csv().splitlines() == ["n,result_n,half", "1,-1,0.5", "2,-2,1"]
assert sweep(lambda gpu: gpu.shared_access(lambda l: 2 * l), gpu=[GPU("g80"), GPU("k40")]).to_dict()["degree"] == [2, 1]


@cuda.jit
def add(total, n):
    total[cuda.threadIdx.x] += n


# Launches on an array that the calls share give what a loop would.
total = np.zeros(4, np.int64)


def accumulate(n):
    add[1, 4](total, n)
    return total[0]


def start_afresh(n):
    total[:] = 0
    strided(1)
    return accumulate(n)


def alone(name, n):
    use(name)
    print(name, n, "starts")
    mine = np.zeros(4, np.int32)
    runs = [add[1, 4](mine, n) for _ in range(n)]
    print(name, n, "ends")
    return int(mine[0]), runs[-1].gpu.name


assert sweep(accumulate, n=range(1, 13))["value"] == [n * (n + 1) // 2 for n in range(1, 13)]
assert sweep(start_afresh, n=range(12))["value"] == list(range(12))
assert sweep(alone, name=["k40", "t4"], n=[3, 1]).results == [(9, "k40"), (1, "k40"), (9, "t4"), (1, "t4")]
assert add[1, 4](total, 0).gpu.name == "h100"
assert sweep(lambda a: sum(sweep(lambda b: strided(1, a * b).instructions, b=[1, 2, 3])["value"]), a=[1, 2, 3])["value"] == [6, 12, 18]

raises(ZeroDivisionError, "zero", lambda: sweep(lambda n: strided(n).cycles // (n - 5), n=range(1, 30)))
raises(LimitExceeded, "points", lambda: sweep(strided, stride=range(10**12)))
raises(ValueError, "no values", lambda: sweep(strided, stride=[]))
raises(KeyError, "cycle", lambda: s["cycle"])

for i, chart in enumerate([
    s, s.line(x="stride", y="cycles"), s.heatmap(), s.table(), compare(a=strided(1), b=strided(32)), compare(strided(1), strided(2)),
    line_chart([1, 2, 4], {"a": [3, None, 5], "b": np.arange(3)}, logx=True), line_chart([3, 1, 2]), bar_chart({"a": 1, "b": 2}),
    gpu, gpu.occupancy(128, 40), gpu.global_access(range(32)), strided(2), strided(2).timelines(cycles=(0, 10)), strided(2).roofline(),
]):
    chart.save(f"{i}.html")
raises(ValueError, ".svg", lambda: s.save("chart.pdf"))
raises(TypeError, "not int", lambda: compare(a=1, b=2))
