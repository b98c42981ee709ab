"""Writes the sample files with NumPy. Each holds 0 to 5 in two rows."""

import numpy as np

values = np.arange(6).reshape(2, 3)
np.save("float32.npy", values.astype(np.float32))
np.save("fortran.npy", np.asfortranarray(values, np.int16))
np.save("big_endian.npy", values.astype(">f8"))
with open("version2.npy", "wb") as file:
    np.lib.format.write_array(file, values.astype(np.uint8), version=(2, 0))
np.save("refused_complex.npy", values.astype(complex))
np.save("refused_object.npy", values.astype(object))
np.save("refused_structured.npy", values.astype([("x", "i4")]))
