import json

gpu = GPU("GTX480", sms=1, scheduler="lrr", release="warp")
assert repr(gpu) == "GPU('gtx480', sms=1, scheduler='lrr', release='warp')"
assert (gpu.name, gpu.cc, gpu.family, gpu.sms, gpu.max_warps) == ("gtx480", "2.0", "Fermi", 1, 48)
assert [GPU(cc=cc).name for cc in ("3.5", 3.5, (3, 5), "sm_35", 9)] == ["k40"] * 4 + ["h100"]
assert GPU(gpu, banks=np.int32(16)).shared_access(lambda l: l).degree == 2 and gpu.banks == 32
assert GPU("k40").sources["clock_mhz"] == "documented" and GPU("tk1").sources["clock_mhz"] == "estimated"
assert gpu.sources["sms"] == "set by you" and gpu.sources["banks"] == "documented" and gpu.sources["l2_latency"] == "estimated"
assert GPU().sources["shared_latency"] == "measured"
assert json.loads(json.dumps(gpu.to_dict()))["scheduler"] == "lrr"

h100 = GPU("hopper")
a = h100.shared_access(np.arange(32) * 32)
assert a.to_dict() == {"degree": 32, "wavefronts": 32, "replays": 31, "cycles": 32}
assert h100.shared_access([0] * 32, op="atomic").wavefronts == 32
assert h100.shared_access([None] * 32).wavefronts == 0
g = h100.global_access(lambda l: 2 * l if l < 16 else None)
assert (g.transactions, g.bytes_moved, g.bytes_used, g.efficiency) == (4, 128, 64, 0.5)
o = h100.occupancy(threads=256, registers=64)
assert (o.blocks, o.warps, o.fraction, o.limiter, o.limits["warps"]) == (4, 32, 0.5, "registers", 8)

raises(ValueError, "from 1 to 64", lambda: GPU(banks=0))
raises(ValueError, "from 1 to 1024", lambda: GPU(sms=10**9))
raises(ValueError, "whole number", lambda: GPU(sms=10**30))
raises(ValueError, "not 1.5", lambda: GPU(sms=1.5))
raises(TypeError, '"scheduler"', lambda: GPU(sheduler="gto"))
raises(ValueError, '"h100"', lambda: GPU("h1000"))
raises(ValueError, "3.7, 5.0", lambda: GPU(cc="4.0"))
raises(TypeError, "not both", lambda: GPU("k40", cc="2.0"))
raises(AttributeError, "GPU(gpu, sms=...)", lambda: setattr(gpu, "sms", 2))
raises(ValueError, "31 items", lambda: gpu.shared_access(range(31)))
raises(ValueError, "more items", lambda: gpu.shared_access(range(10**12)))
raises(ValueError, "lane 0 has index -1", lambda: gpu.global_access(lambda l: l - 1))
raises(TypeError, "not float", lambda: gpu.shared_access(lambda l: l / 2))
raises(ValueError, "1, 2, 4, 8 or 16", lambda: gpu.shared_access(range(32), bytes=12))
raises(ValueError, "'atomic'", lambda: gpu.shared_access(range(32), op="add"))
raises(ValueError, "threads", lambda: gpu.occupancy(0))
