block = Block(threads=256, program=[repeat(6, load("shared", lambda t: 2 * t), compute(3))])
calls = []


def greedy_then_oldest(ready, last):
    calls.append({w: w.warp for w in ready})
    return last if last in ready else min(ready)


def cycles(scheduler):
    return GPU("gtx480", sms=1, scheduler=scheduler).run(block, 3).cycles


assert cycles(greedy_then_oldest) == cycles("gto")
assert cycles(lambda ready, last: min(ready, key=lambda w: w.age)) == cycles("oldest")
assert len({w for ready in calls for w in ready}) == 24

# A chart shows the run as it happened, without calling the function again.
run = GPU("gtx480", sms=2, scheduler=greedy_then_oldest).run(block, 4)
before = len(calls)
run.issue_timeline(sm=1).save("second.svg")
assert len(calls) == before and run.gpu.scheduler is greedy_then_oldest

raises(ValueError, "returned 0", lambda: cycles(lambda ready, last: 0))
raises(AttributeError, "colour", lambda: cycles(lambda ready, last: ready[0].colour))
