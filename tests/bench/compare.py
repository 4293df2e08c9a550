"""Usage: compare.py [ROW...]

Times awaitlab beside its peers, and prints Markdown. It fails if a command does, or if two sides
disagree on a result; a missed goal is only reported. AWAITLAB names the program.
"""

import json
import math
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from measure import AWAITLAB, HERE, ROOT, Command, Failure, Run
from measure import duration, hardware, print_head, print_row, run, run_for_peak
from runtimes import ASYNCIO, LUA, NODE, SPIN, TOKIO, TRIO, Missing, Peer

MOST_RUNS = 7
SECONDS_FOR_REPEATS = 3
ECHO_CONNECTIONS, ECHO_ROUNDS = 1000, 100
COLUMNS = ("work", "peer", "ours", "theirs", "ratio", "in CPU time", "also", "goal", "met")

METHOD = f"""
A ratio is the peer's figure over ours, so higher is better. A goal is met only if both ratios meet
it. Times are of whole processes, start-up included. Each is the best of {MOST_RUNS} runs, or of as
many as start within {SECONDS_FOR_REPEATS} s. We run under the peer's own profile, and must print
what it prints. Our sleeps are on the virtual clock; the peers' sleeps take 1 ms.

SPIN's time includes compiling its verifier, and its memory does not. Each twin has the same shared
steps as our program and must find the same outcomes, but has no model of Tokio's scheduler or its
queues of waiters.

An echo row is one run of {ECHO_ROUNDS} requests on each of {ECHO_CONNECTIONS:,} connections. Its
CPU time is the server's alone.
"""


@dataclass(frozen=True)
class Row:
    work: str
    peers: Sequence[Peer]
    goal: float | None = 2
    memory_goal: float | None = None
    tasks: int | None = None  # to give memory in bytes a task
    workers: int | None = None  # for a search: one for each task, as in SPIN
    real_code: tuple[str, str] | None = None  # a command, and the file that both sides run


ROWS = {
    "spawn": Row("spawn and await 2,000,000 tasks", [NODE, TOKIO]),
    "yield": Row("1,000 tasks yield 10,000 times each", [NODE, TOKIO]),
    "calls": Row("10,000,000 awaited calls", [NODE]),
    "sleepers": Row("1,000,000 tasks asleep", [NODE, TOKIO], memory_goal=2, tasks=1_000_000),
    "channel": Row("500,000 items through a channel", [TOKIO, ASYNCIO, TRIO]),
    "tree": Row("grow and cancel a tree of 111,111 tasks", [TOKIO, ASYNCIO, TRIO]),
    "timeouts": Row("300,000 timeouts", [TOKIO, ASYNCIO, TRIO]),
    "chain": Row("a chain of 100,000 awaits", [NODE, TOKIO], goal=None),
    "start": Row("start and print a line", [NODE, LUA], goal=None),
    "python": Row("read and run a Python file", [ASYNCIO], 5, real_code=("python3", "pipeline.py")),
    "javascript": Row(
        "read and run a JavaScript file", [NODE], 5, real_code=("node", "pipeline.js")
    ),
    "fib": Row("fib(35)", [LUA], goal=1),
    "loops": Row("loops", [LUA], goal=1),
    "strings": Row("strings", [LUA], goal=1),
    "lists": Row("lists", [LUA], goal=1),
    "counter": Row("search: shared counter", [SPIN], memory_goal=1, workers=4),
    "philosophers": Row("search: dining philosophers", [SPIN], memory_goal=1, workers=5),
    "pipeline": Row("search: pipeline", [SPIN], memory_goal=1, workers=4),
    "cancel-race": Row("search: cancellation race", [SPIN], memory_goal=1, workers=3),
}


@dataclass
class Side:
    """The runs so far of one contestant."""

    steps: list[Command]
    wants_peak: bool = False
    runs: list[Run] = field(default_factory=list)
    last_step: float = math.inf

    def take_turn(self) -> None:
        if sum(each.wall for each in self.runs) >= SECONDS_FOR_REPEATS:
            return
        parts = [run(step) for step in self.steps[:-1]]
        last = self.steps[-1]
        parts.append(run_for_peak(last) if self.wants_peak else run(last))
        self.last_step = min(self.last_step, parts[-1].wall)
        wall, cpu = sum(part.wall for part in parts), sum(part.cpu for part in parts)
        self.runs.append(replace(parts[-1], wall=wall, cpu=cpu))

    def best(self) -> Run:
        return Run(
            min(each.wall for each in self.runs),
            min(each.cpu for each in self.runs),
            self.runs[0].output,
            min(each.peak_bytes for each in self.runs),
        )


def take_turns(*sides: Side) -> list[Run]:
    """The sides alternate, so that a change in the machine's load falls on both."""
    for _ in range(MOST_RUNS):
        for side in sides:
            side.take_turn()
    return [side.best() for side in sides]


def our_command(name: str, row: Row, peer: Peer) -> Command:
    if row.real_code:
        return [AWAITLAB, "run", HERE / "programs" / row.real_code[1]]
    common = [str(HERE / f"programs/{name}.aw"), "-p", peer.profile, "--max-steps=100G"]
    if row.workers is None:
        return [AWAITLAB, "run", *common]
    return [AWAITLAB, "explore", *common, f"--set=workers={row.workers}", "--json"]


def their_steps(name: str, row: Row, peer: Peer) -> list[Command]:
    if row.real_code:
        command, file = row.real_code
        return [[command, HERE / "programs" / file]]
    return peer.steps(name)


def compare_searches(ours: str, theirs: str) -> str:
    """Fails unless both were complete and found the same outcomes. Gives the numbers of states."""
    answer = json.loads(ours)
    our_set = {
        " ".join(each["output"]) if each["ending"] == "ok" else each["ending"]
        for each in answer["outcomes"]
    }
    their_set = set(re.findall(r"^outcome (.*)", theirs, re.MULTILINE))
    if "errors: 0" not in theirs or re.search("not completed|depth too small", theirs):
        raise Failure("SPIN's search is incomplete")
    if our_set != their_set:
        raise Failure(f"only one side finds {sorted(our_set ^ their_set)}")
    their_states = float(re.findall(r"(\S+) states, stored", theirs)[0])
    return f"{answer['states']:,} against {their_states:,.0f} states"


def describe_memory(row: Row, ours: Run, theirs: Run) -> str:
    unit, size = ("bytes a task", row.tasks) if row.tasks else ("MiB", 2**20)
    return (
        f"{ours.peak_bytes / size:.0f} against {theirs.peak_bytes / size:.0f} {unit} "
        f"({theirs.peak_bytes / ours.peak_bytes:.1f}x)"
    )


def judge(row: Row, ours: Run, theirs: Run, remarks: list[str]) -> list[str]:
    """The cells from `ours` on."""
    ratios = [theirs.wall / ours.wall, theirs.cpu / ours.cpu]
    goal, met = "", ""
    if row.goal:
        goal, met = f"{row.goal}x", "yes" if min(ratios) >= row.goal else "**no**"
    if row.memory_goal:
        remarks = [describe_memory(row, ours, theirs), *remarks]
        goal += f"; memory {row.memory_goal}x"
        met += "; yes" if theirs.peak_bytes >= row.memory_goal * ours.peak_bytes else "; **no**"
    times = [duration(ours.wall), duration(theirs.wall)]
    return [*times, *(f"{ratio:.2f}x" for ratio in ratios), "; ".join(remarks), goal, met]


def contest(name: str, row: Row, peer: Peer) -> list[str]:
    wants_peak = row.memory_goal is not None
    their_side = Side(their_steps(name, row, peer), wants_peak)
    ours, theirs = take_turns(Side([our_command(name, row, peer)], wants_peak), their_side)
    if row.workers:
        states = compare_searches(ours.output, theirs.output)
        alone = f"SPIN's search alone takes {duration(their_side.last_step)}"
        return judge(row, ours, theirs, [states, alone])
    if ours.output != theirs.output:
        raise Failure(f"we print {ours.output!r}, the peer {theirs.output!r}")
    return judge(row, ours, theirs, [])


def echo_contest(_name: str, row: Row, peer: Peer) -> list[str]:
    requests = ECHO_CONNECTIONS * ECHO_ROUNDS
    sizes = [str(ECHO_CONNECTIONS), str(ECHO_ROUNDS)]
    servers = [f"awaitlab:{peer.profile}", peer.name.lower()]
    table = run(["env", f"AWAITLAB={AWAITLAB}", HERE / "echo/run", *sizes, *servers]).output
    figures = [line.split("|")[2:4] for line in table.splitlines()[2:]]
    ours, theirs = (
        Run(requests / float(rate), requests * float(micros) / 1e6, "") for rate, micros in figures
    )
    return judge(row, ours, theirs, [f"{requests / ours.wall:,.0f} requests a second"])


def alone(arguments: Command, expected: str) -> list[str]:
    (ours,) = take_turns(Side([[AWAITLAB, *arguments]]))
    if expected not in ours.output:
        raise Failure(f"the output lacks {expected!r}")
    return [duration(ours.wall), "", "", "", f"{duration(ours.cpu)} of CPU time", "", ""]


ECHO_ROWS = [Row("TCP echo", [ASYNCIO]), Row("TCP echo", [NODE], goal=1)]

# Work that has no peer: its description, our arguments, and a text that the output must have.
SOLO_ROWS: dict[str, tuple[str, Command, str]] = {
    "diff": (
        "`diff` of background-write.aw",
        ["diff", ROOT / "corpus/dimensions/background-write.aw"],
        "All schedules explored",
    ),
    "printers": (
        "search: ten printers under tokio",
        ["explore", HERE / "programs/printers.aw", "-p", "tokio", "--json"],
        f'"count": {math.factorial(10)},',
    ),
}


class Table:
    def __init__(self) -> None:
        self.versions: dict[str, str] = {}
        self.failed = False
        print_head(*COLUMNS)

    def add(self, work: str, peer: str, measure: Callable[[], list[str]]) -> None:
        try:
            cells = measure()
        except Missing as reason:
            cells = ["", "", "", "", f"skipped: {reason}", "", ""]
        except Failure as reason:
            cells = ["", "", "", "", f"failed: {reason}", "", "**no**"]
            self.failed = True
        print_row([work, peer, *cells])

    def add_peers(self, name: str, row: Row, race: Callable[[str, Row, Peer], list[str]]) -> None:
        for peer in row.peers:

            def measure() -> list[str]:
                self.versions[peer.name] = peer.prepare()
                return race(name, row, peer)

            self.add(row.work, peer.name, measure)


def main(names: list[str]) -> int:
    known = [*ROWS, "echo", *SOLO_ROWS]
    if not set(names) <= set(known):
        sys.exit(f"The rows are: {' '.join(known)}")
    print(f"Hardware: {hardware()}.")
    table = Table()
    for name in names or known:
        if name in ROWS:
            table.add_peers(name, ROWS[name], contest)
        elif name in SOLO_ROWS:
            work, arguments, expected = SOLO_ROWS[name]
            table.add(work, "none", lambda: alone(arguments, expected))
        else:
            for row in ECHO_ROWS:
                table.add_peers(name, row, echo_contest)
    peers = ", ".join(f"{name} {version}" for name, version in table.versions.items())
    print(f"\nPeers: {peers or 'none'}.\n{METHOD}", end="")
    return int(table.failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
