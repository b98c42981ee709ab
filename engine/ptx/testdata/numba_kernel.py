"""Prints numba_kernel.ptx."""

from numba import cuda, float32, int64


def divide(out: "float32[:, ::1]", values: "int64[:]", by: int) -> None:
    row, column = cuda.threadIdx.x // out.shape[1], cuda.threadIdx.x % out.shape[1]
    if row < out.shape[0]:
        out[row, column] = values[row] // by + column / 4
    if row == 1 and column == 0:
        print("row", row, out[row, column])


print(cuda.compile_ptx(divide, (float32[:, ::1], int64[:], int64), cc=(8, 0), debug=True, opt=True)[0].rstrip("\0"))
