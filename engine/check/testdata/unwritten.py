@cuda.jit
def partly_shared(a, b, n):
    s = cuda.shared.array(64, int32)
    t = cuda.threadIdx.x
    if t < n - cuda.blockIdx.x // 999:
        s[t] = t
    cuda.syncthreads()
    b[cuda.grid(1) % 64] = s[63 - t] > 99


expect("", partly_shared, 2, 64, 64)
expect("uninitialised", partly_shared, 2, 64, 63)
(found,) = findings(partly_shared, 2, 64, 60)
assert found.count == 8 and found.message.startswith("s[63] is read by thread 0 of block 0"), found.message
# The last block gets shared memory that an earlier one filled.
(found,) = GPU(sms=1).run(partly_shared, 1000, 64, np.zeros(1), np.zeros(64), 64).findings
assert found.count == 1 and "block 999" in found.message


@cuda.jit
def never_cleared(a, b):
    s = cuda.shared.array(4, int32)
    cuda.atomic.add(s, cuda.threadIdx.x % 4, 1)


expect("uninitialised", never_cleared, 1, 32)


@cuda.jit
def partly_local(a, b, n):
    mine = cuda.local.array(8, int32)
    t = cuda.threadIdx.x
    for k in range(n):
        mine[k] = k
    a[t] = mine[t % 8]


expect("", partly_local, 1, 64, 8)
expect("uninitialised", partly_local, 1, 64, 7)


# An array whose indices are all constants would be kept in registers.
@cuda.jit
def sums(a, b):
    total = cuda.local.array(2, int32)
    for k in range(2):
        total[k] += b[k]
    a[0] = total[0] + total[1]


(found,) = findings(sums, 1, 1)
assert found.kind == "uninitialised" and found.message.startswith("total[0] is read"), found.message


@cuda.jit
def set_in_a_branch(a, b, written, read):
    t = cuda.threadIdx.x
    mine = cuda.local.array(1, int32)
    if t < written:
        mine[0] = b[t]
    for k in range(t, read):
        a[t] += mine[0]


expect("", set_in_a_branch, 1, 32, 9, 9)
expect("uninitialised", set_in_a_branch, 1, 32, 9, 10)


@cuda.jit
def fill_then_read(out, d, n):
    i = cuda.grid(1)
    if i < n:
        d[i] = i
    out[i] = d[i]


d, out = cuda.device_array(1000, np.int16), np.zeros(1000)
assert [f.count for f in fill_then_read[10, 100](out, d, 900).findings] == [100]
assert [f.count for f in fill_then_read[10, 100](out, d, 0).findings] == [100]
assert fill_then_read[10, 100](out, d, 1000).findings == []
assert fill_then_read[10, 100](out, d, 0).findings == []


@cuda.jit
def neighbour_without_a_barrier(a, b, wrap):
    s = cuda.shared.array(65, int32)
    t = cuda.threadIdx.x
    s[t] = t
    a[t] = s[(t + 1) % wrap]


expect("race", neighbour_without_a_barrier, 1, 64, 64)
expect("race uninitialised", neighbour_without_a_barrier, 1, 64, 65)
[found] = [f for f in findings(neighbour_without_a_barrier, 1, 64, 65) if f.kind == "uninitialised"]
assert found.message.startswith("s[64] is read") and found.count == 1, found.message
