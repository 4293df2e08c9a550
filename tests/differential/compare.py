#!/usr/bin/env python3
"""Usage: compare.py AWAITLAB KIND FIRST_SEED COUNT

Runs generated programs on awaitlab and on the real runtime, and counts those that print the same
and end alike. KIND is python, asyncio or javascript. It fails if any is different, and names it.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
REFUSALS = (2, 3)  # awaitlab's exit statuses, before a run and during one
MOST_SECONDS = 20
REAL_RUNS = 3  # at most: on a busy computer, a real timer may overtake the work before it


def run(*command: str | Path) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, capture_output=True, timeout=MOST_SECONDS, check=False)


def judge(awaitlab: str, kind: str, seed: int, folder: str) -> str:
    suffix = "py" if kind != "javascript" else "mjs" if seed % 4 == 0 else "js"
    program = Path(folder, f"{seed}.{suffix}")
    generated = run(sys.executable, HERE / f"{kind}_programs.py", str(seed))
    generated.check_returncode()
    program.write_bytes(generated.stdout)
    ours = run(awaitlab, "run", program, "--max-steps=20M")
    if b"the limit on steps" in ours.stderr:
        return "endless"
    is_refused = ours.returncode in REFUSALS and b"support" in ours.stderr
    for _ in range(REAL_RUNS):
        try:
            real = run("python3" if suffix == "py" else "node", program)
        except subprocess.TimeoutExpired:
            return "endless"
        if ours.stdout == real.stdout and ours.returncode == min(real.returncode, 1):
            return "same"
        if is_refused and real.stdout.startswith(ours.stdout.removesuffix(b"\n")):
            return "refused"
    print(f"different: {kind}_programs.py {seed}", flush=True)
    return "different"


def main(awaitlab: str, kind: str, first: str, count: str) -> int:
    seeds = range(int(first), int(first) + int(count))
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(3) as pool:
        tally = Counter(pool.map(lambda seed: judge(awaitlab, kind, seed, folder), seeds))
    print(", ".join(f"{tally[each]} {each}" for each in ("same", "refused", "endless", "different")))
    return int(tally["different"] > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 5 else __doc__)
