"""Runs commands under a time limit, measures them and prints tables."""

import os
import platform
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
AWAITLAB = Path(os.environ.get("AWAITLAB", ROOT / "build/awaitlab")).resolve()
WORK = AWAITLAB.parent / "bench"


class Failure(Exception):
    """A command failed, ran out of time or printed the wrong result."""


@dataclass(frozen=True)
class Run:
    wall: float
    cpu: float  # user and system, over all threads and child processes
    output: str
    peak_bytes: int = 0


def run(command: Command, seconds: float = 60, statuses: Sequence[int] = (0,)) -> Run:
    """Runs the command in WORK. It must end in time, with one of the statuses."""
    WORK.mkdir(exist_ok=True)
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        child = subprocess.Popen(
            command, cwd=WORK, stdout=output, stderr=errors, start_new_session=True
        )

        def stop() -> None:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)

        timer = threading.Timer(seconds, stop)
        timer.start()
        try:
            _, status, usage = os.wait4(child.pid, 0)
        except KeyboardInterrupt:
            stop()
            raise
        finally:
            wall = time.perf_counter() - started
            timer.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        if wall >= seconds:
            raise Failure(f"over {seconds:g} s")
        if child.returncode not in statuses:
            errors.seek(0)
            raise Failure(f"status {child.returncode}: {errors.readline().strip()[:200]}")
        output.seek(0)
        return Run(wall, usage.ru_utime + usage.ru_stime, output.read())


def run_for_peak(command: Command) -> Run:
    """Measures memory through GNU time, because a direct child inherits Python's own peak."""
    report = WORK / "peak"
    result = run(["time", "--format=%M", f"--output={report}", *command])
    return Run(result.wall, result.cpu, result.output, 1024 * int(report.read_text()))


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{int(seconds < 0.1)}f} ms"


def hardware() -> str:
    processor = platform.machine()
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                processor = line.partition(": ")[2]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{processor}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}; "
        f"load average {os.getloadavg()[0]:.1f}"
    )


def print_row(cells: Iterable[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_head(*titles: str) -> None:
    print()
    print_row(titles)
    print("|---" * len(titles) + "|")
