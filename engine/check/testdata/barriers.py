@cuda.jit
def in_a_branch(a, b, n):
    t = cuda.threadIdx.x
    if t < n:
        cuda.syncthreads()
        a[t] = t


@cuda.jit
def early_return(a, b, n):
    s = cuda.shared.array(64, int32)
    t = cuda.threadIdx.x
    if t >= n:
        b[t] = -1
        return
    s[t] = t
    cuda.syncthreads()
    a[t] = s[n - 1 - t]


@cuda.jit
def shrinking(a, b):
    t = cuda.threadIdx.x
    live = cuda.blockDim.x // 2
    while live > 0:
        if t >= live:
            return
        cuda.syncthreads()
        a[t] += 1
        live //= 2


@cuda.jit
def goes_round(a, b, n):
    t = cuda.threadIdx.x
    if t == 63:
        return
    if t < n:
        cuda.syncthreads()
    a[t] = t


@cuda.jit
def two_barriers(a, b, n):
    t = cuda.threadIdx.x
    if t < n:
        a[t] = 1
        cuda.syncthreads()
    else:
        b[t] = 1
        cuda.syncthreads()


@cuda.jit
def uneven_loop(a, b, n):
    for i in range(cuda.threadIdx.x, n, cuda.blockDim.x):
        a[i] = i
        cuda.syncthreads()


for gpu in ("h100", "gtx480"):
    expect("", shrinking, 1, 128, gpu=gpu)
    for n in (16, 32, 64):
        want = "barrier" if n < 64 else ""
        expect(want, in_a_branch, 1, 64, n, gpu=gpu)
        expect("", early_return, 1, 64, n, gpu=gpu)
        expect(want, goes_round, 1, 64, n, gpu=gpu)
        expect(want, two_barriers, 1, 64, n, gpu=gpu)
        expect(want, uneven_loop, 1, 64, 64 + n, gpu=gpu)

(found,) = findings(in_a_branch, 1, 64, 16)
assert "reached by thread 0 of block 0 but not by thread 16 of block 0" in found.message, found.message
(found,) = findings(two_barriers, 1, 64, 32)
assert len(found.lines) == 2


@cuda.jit
def half_shuffle(a, b, mask, source):
    t = cuda.threadIdx.x
    v = t
    if t < 16:
        v = cuda.shfl_sync(mask, v, source)
    a[t] = v


@cuda.jit
def warp_sum(a, b, n):
    t = cuda.threadIdx.x
    if t >= n:
        return
    v = t
    for k in range(5):
        v += cuda.shfl_down_sync(FULL, v, 16 >> k)
    a[t] = v


@cuda.jit
def half_sum(a, b):
    t = cuda.threadIdx.x
    if t < 16:
        v = t
        for k in range(4):
            v += cuda.shfl_down_sync(0xFFFF, v, 8 >> k)
        a[t] = v


@cuda.jit
def vote_after_return(a, b):
    t = cuda.threadIdx.x
    if t >= 20:
        return
    a[t] = cuda.ballot_sync(FULL, t % 2 == 0)


for gpu in ("h100", "gtx1080"):
    expect("", half_shuffle, 1, 32, 0xFFFF, 0, gpu=gpu)
    expect("barrier", half_shuffle, 1, 32, FULL, 0, gpu=gpu)
    expect("barrier", half_shuffle, 1, 32, 0xFFFF, 20, gpu=gpu)
    expect("", warp_sum, 1, 64, 32, gpu=gpu)
    expect("barrier", warp_sum, 1, 64, 40, gpu=gpu)
    expect("", half_sum, 1, 32, gpu=gpu)
    expect("", vote_after_return, 1, 32, gpu=gpu)
