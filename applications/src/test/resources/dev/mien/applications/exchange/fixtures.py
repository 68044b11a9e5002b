"""Generates the fixtures in this directory with NumPy. The tests read the files and do not run this script."""
import numpy as np

signed = np.array([[1, -2, 0], [100, 5, -128]])
for name, kind in dict(f4="<f4", f2_big=">f2", f8_big=">f8", i1="i1", i2_big=">i2", i4="<i4", i8="<i8").items():
    np.save(name, signed.astype(kind))
np.save("fortran", np.asfortranarray(signed.astype("<f8")))
for major in 2, 3:
    with open(f"version{major}.npy", "wb") as file:
        np.lib.format.write_array(file, signed.astype("<f4"), version=(major, 0))
for size in 1, 2, 4, 8:
    np.save(f"u{size}", np.array([[1, 256**size - 1]], f"<u{size}"))
np.save("halves", np.array([[2.0**-24, 2.0**-14, 1 / 3, -65504]], "<f2"))
np.save("booleans", np.array([[True], [False]]))
np.save("names", np.array(["José", "\U00020bb7田", ""]))
np.save("names_big", np.array(["José", "\U00020bb7田", ""], ">U9"))
np.save("names_bytes", np.char.encode(np.array(["José", "\U00020bb7田", ""])))
np.save("classes", np.array([7, -1]))
np.save("nan", np.array([[1, 2, 3], [4, 5, np.nan]], "<f2"))
np.save("huge", np.array([[1, 1e300, 3]]))
np.save("complex", signed.astype("<c8"))
np.save("objects", np.array([[1], [2, 3]], object))
np.save("records", np.zeros(2, [("age", "<f4"), ("name", "<U2")]))
np.savez("archive", features=signed)
