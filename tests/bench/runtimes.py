"""How to find, build and run each peer. A peer that is not installed raises Missing."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from measure import HERE, WORK, Command, Failure, run

SOURCES = HERE / "peers"
CC = os.environ.get("CC", "cc").split()


class Missing(Exception):
    pass


@dataclass(frozen=True)
class Peer:
    name: str
    profile: str  # ours, for the same semantics
    prepare: Callable[[], str]  # builds what it must, and gives the version
    steps: Callable[[str], list[Command]]  # all are timed, and the last prints the result


@cache
def version(*command: str) -> str:
    try:
        text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise Missing("not installed") from error
    return str(re.findall(r"\d+(?:\.\d+)+", text)[0])


@cache
def build_tokio() -> str:
    rust = version("cargo", "--version")
    shutil.copytree(SOURCES / "tokio", WORK / "tokio", dirs_exist_ok=True)
    manifest = "--manifest-path=tokio/Cargo.toml"
    try:
        run(["cargo", "build", "--quiet", "--release", manifest, "--target-dir=tokio/target"], 900)
    except Failure as error:
        raise Missing(f"cargo cannot build it: {error}") from error
    lock = (WORK / "tokio/Cargo.lock").read_text()
    tokio = re.findall(r'name = "tokio"\nversion = "(.*)"', lock)[0]
    return f"{tokio} (Rust {rust}, release, LTO)"


def spin_steps(program: str) -> list[Command]:
    """Safety only, with partial-order reduction. The table starts small, and grows as needed."""
    return [
        ["spin", "-a", SOURCES / f"spin/{program}.pml"],
        [*CC, "-O2", "-w", "-DSAFETY", "-DNOCLAIM", "-DNOBOUNDCHECK", "-o", "pan", "pan.c"],
        ["./pan", "-E", "-n", "-w22"],
    ]


NODE = Peer(
    "Node",
    "js",
    lambda: version("node", "--version"),
    lambda program: [["node", SOURCES / "on_node.js", program]],
)
TOKIO = Peer(
    "Tokio",
    "tokio-current-thread",
    build_tokio,
    lambda program: [["tokio/target/release/peer", program]],
)
ASYNCIO = Peer(
    "asyncio",
    "asyncio",
    lambda: version("python3", "--version"),
    lambda program: [["python3", SOURCES / "on_asyncio.py", program]],
)
TRIO = Peer(
    "Trio",
    "trio",
    lambda: version("python3", "-c", "import trio; print(trio.__version__)"),
    lambda program: [["python3", SOURCES / "on_trio.py", program]],
)
LUA = Peer(
    "Lua",
    "asyncio",
    lambda: version("lua5.4", "-v"),
    lambda program: [["lua5.4", SOURCES / f"lua/{program}.lua"]],
)
SPIN = Peer("SPIN", "tokio", lambda: version("spin", "-V"), spin_steps)
