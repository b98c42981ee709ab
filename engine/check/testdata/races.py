@cuda.jit
def neighbour(a, b, step, sync):
    s = cuda.shared.array(64, int32)
    t = cuda.threadIdx.x
    s[t] = t
    if sync == 1:
        cuda.syncwarp()
    if sync == 2:
        cuda.syncthreads()
    if sync == 3:
        cuda.syncwarp(0xFFFF << (t & 16))
    if sync == 4:
        b[t] = cuda.shfl_sync(FULL, t, 0)
    a[t] = s[t ^ step]


expect("", neighbour, 1, 64, 0, 0)
expect("race", neighbour, 1, 64, 1, 0)
expect("", neighbour, 1, 64, 1, 1)
expect("race", neighbour, 1, 64, 32, 1)
expect("", neighbour, 1, 64, 32, 2)
expect("", neighbour, 1, 64, 8, 3)
expect("race", neighbour, 1, 64, 16, 3)
expect("race", neighbour, 1, 64, 1, 4)
expect("", neighbour, 1, 64, 1, 0, gpu="gtx1080")
expect("race", neighbour, 1, 64, 32, 0, gpu="gtx1080")


@cuda.jit
def one_place(a, b, per_thread, per_block):
    a[0] = 1 + per_thread * cuda.threadIdx.x + per_block * cuda.blockIdx.x


expect("", one_place, 300, 64, 0, 0)
expect("race", one_place, 1, 2, 1, 0)
expect("race", one_place, 1, 2, 1, 0, gpu="gtx480")
expect("race", one_place, 2, 1, 0, 1)


@cuda.jit
def one_shared_place(a, b, divisor):
    s = cuda.shared.array(1, int32)
    s[0] = cuda.threadIdx.x // divisor
    cuda.syncthreads()
    a[cuda.grid(1)] = s[0]


expect("", one_shared_place, 2, 64, 64)
expect("race", one_shared_place, 2, 64, 32)
expect("race", one_shared_place, 2, 32, 31)


@cuda.jit
def count(a, b, how):
    if how == 0:
        a[0] += 1
    else:
        cuda.atomic.add(a, 0, 1)
    if how == 2:
        b[cuda.grid(1)] = a[0]


expect("race", count, 1, 32, 0)
expect("", count, 4, 64, 1)
expect("race", count, 4, 64, 2)


@cuda.jit
def across(a, b, whole_grid):
    i = cuda.grid(1)
    a[i] = i
    if whole_grid:
        cuda.cg.this_grid().sync()
    else:
        cuda.syncthreads()
    b[i] = a[cuda.gridsize(1) - 1 - i]


expect("", across, 1, 64, False)
expect("race", across, 2, 64, False)
expect("", across, 9, 64, True)
assert GPU(sms=1).run(across, 2, 64, np.zeros(128), np.zeros(128), False).findings


@cuda.jit
def locked(a, lock, acquire, release, everyone):
    if everyone or cuda.threadIdx.x == 0:
        while cuda.atomic.compare_and_swap(lock, 0, 1) != 0:
            pass
        if acquire:
            cuda.threadfence()
        a[0] += 1
        if release:
            cuda.threadfence()
        cuda.atomic.exch(lock, 0, 0)


expect("", locked, 40, 32, True, True, False)
expect("", locked, 2, 40, True, True, True)
expect("race", locked, 40, 32, False, True, False)
expect("race", locked, 40, 32, True, False, False)


@cuda.jit
def last_block(a, b, fence, barrier):
    last = cuda.shared.array(1, int32)
    t = cuda.threadIdx.x
    a[cuda.grid(1)] = t
    if fence == 1:
        cuda.threadfence()
    if barrier:
        cuda.syncthreads()
    if t == 0:
        if fence == 2:
            cuda.threadfence()
        last[0] = cuda.atomic.add(b, 0, 1) == cuda.gridDim.x - 1
    cuda.syncthreads()
    if last[0]:
        for block in range(cuda.gridDim.x):
            b[1 + t] += a[block * cuda.blockDim.x + t]
        if t == 0:
            b[0] = 0


expect("", last_block, 50, 64, 1, True)
expect("", last_block, 50, 64, 2, True)
expect("race", last_block, 50, 64, 0, True)
expect("race", last_block, 50, 32, 1, False)
expect("race", last_block, 50, 64, 2, False)


@cuda.jit
def own_bytes(a):
    a[cuda.grid(1)] += 1


assert own_bytes[3, 7](np.zeros(21, np.uint8)).findings == []


# A finding names the element, the threads and the lines, and counts the rest.
@cuda.jit
def transpose(a, b):
    tile = cuda.shared.array((2, 2), int32)
    x, y = cuda.threadIdx.x, cuda.threadIdx.y
    tile[y, x] = x
    a[4 * cuda.blockIdx.x + 2 * y + x] = tile[x, y]


(found,) = findings(transpose, 5, (2, 2))
write, read = found.lines
assert (read - write, found.count) == (1, 10)
assert found.message.startswith(
    f"tile[0, 1] is written by thread (1, 0) of block 0 on line {write} and read by thread (0, 1) of block 0 on line {read}"
), found.message
assert "syncthreads()" in found.message
