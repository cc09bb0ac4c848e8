"""Times the C routines of the published pygame-ce wheel on the masks and queries that main.rs sends.

Each line of input is a command: `mask WIDTH HEIGHT WORD...`, `queries INT...`, or `time ROUTINE`, which is
answered with the sum of the routine's answers and the nanoseconds that they took.
"""
import ctypes
import subprocess
import sys
import time
from pathlib import Path

folder = Path(sys.argv[1])
if not (folder / "pygame").exists():
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, "pygame-ce==2.5.8"], check=True)
subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", folder / "loops.so", Path(__file__).with_name("loops.c")], check=True)

# The routines are not exported, but the wheel keeps their symbols, at fixed distances from one that is.
(module,) = (folder / "pygame").glob("mask.*.so")
listing = subprocess.run(["nm", "--defined-only", module], capture_output=True, text=True, check=True).stdout
symbols = {name: int(address, 16) for address, _, name in map(str.split, listing.splitlines())}
entry = ctypes.cast(ctypes.CDLL(module).PyInit_mask, ctypes.c_void_p).value


def address_of(name: str) -> int:
    return entry + symbols[name] - symbols["PyInit_mask"]


create = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_int, ctypes.c_int)(address_of("bitmask_create"))
total = ctypes.CDLL(folder / "loops.so").total
total.restype = ctypes.c_long
masks: list[int] = []

for command, *values in map(str.split, sys.stdin):
    if command == "mask":
        width, height, *words = map(int, values)
        masks.append(create(width, height))
        # After its two ints of size, a mask is each 64 columns' rows in turn.
        (ctypes.c_uint64 * len(words)).from_address(masks[-1] + 8)[:] = words
    elif command == "queries":
        queries = (ctypes.c_int * len(values))(*map(int, values))
        addresses = (ctypes.c_void_p * len(masks))(*masks)
    else:
        routine, count = ctypes.c_void_p(address_of(values[0])), ctypes.c_size_t(len(queries) // 4)
        start = time.perf_counter_ns()
        answer = total(routine, values[0] == "bitmask_overlap", addresses, queries, count)
        print(answer, time.perf_counter_ns() - start, flush=True)
