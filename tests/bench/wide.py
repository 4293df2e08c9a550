"""Usage: wide.py [ROW...]

Times each command on an input and at 10 and 100 times its size, in CPU time, and prints Markdown.
It flags work that grows much faster than its input, and profiles much slower than the fastest.
"""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from measure import AWAITLAB, HERE, WORK, Command, Failure
from measure import duration, hardware, print_head, print_row, run

RUNTIMES = ("asyncio", "trio", "js", "csharp", "swift", "tokio", "smol")
FACTORS = (1, 10, 100)
MOST_SECONDS = 5
MOST_GROWTH = 30  # for 10 times the input: room for a logarithm, and for leaving the cache
MOST_SPREAD = 3
NOISE = 0.05  # seconds; nothing quicker is flagged

Source = Callable[[int], str]


def sized(name: str) -> Source:
    """A program of wide/, which takes its size from a global."""
    return lambda size: f"size = {size}\n" + (HERE / f"wide/{name}.aw").read_text()


def many_functions(lines: int) -> str:
    names = [f"f{n}" for n in range(lines // 5)]
    body = "(x):\n  task = spawn sleep(1)\n  await task\n  return x + 1\n"
    calls = "".join(f"  total = await {name}(total)\n" for name in names)
    functions = "".join(f"async fn {name}{body}" for name in names)
    return f"{functions}async fn main():\n  total = 0\n{calls}  print(total)\n"


def many_variables(lines: int) -> str:
    body = "".join(f"  v{n} = spawn sleep(1)\n  await v{n}\n" for n in range(lines // 2))
    return f"async fn main():\n{body}"


def many_in_python(lines: int) -> str:
    body = "(x):\n    await asyncio.sleep(1)\n    print(f'{x}')\n"
    functions = "".join(f"async def f{n}{body}" for n in range(lines // 4))
    calls = "".join(f"    await f{n}({n})\n" for n in range(lines // 4))
    return f"import asyncio\n{functions}async def main():\n{calls}asyncio.run(main())\n"


def many_in_javascript(lines: int) -> str:
    body = "(x) {\n  console.log(await x);\n}\n"
    return "".join(f"async function f{n}{body}await f{n}({n});\n" for n in range(lines // 4))


@dataclass(frozen=True)
class Row:
    source: Source
    size: int
    arguments: str  # the file goes after the first word; {schedule} is one from a seeded run
    profiles: Sequence[str] = ("",)


PROGRAMS = sorted(path.stem for path in (HERE / "wide").glob("*.aw"))
TALK = sized("talk")

ROWS = {
    **{name: Row(sized(name), 1000, "run", RUNTIMES) for name in PROGRAMS},
    "seed": Row(sized("join"), 1000, "run --seed 1", RUNTIMES),
    "schedule": Row(sized("waiters"), 50, "run --schedule {schedule}", ("trio", "tokio")),
    "explore": Row(TALK, 100, "explore", ("asyncio", "trio", "tokio")),
    "diff": Row(TALK, 50, "diff"),
    "why": Row(TALK, 100, "why tokio trio"),
    "test": Row(TALK, 20, "test"),
    "space": Row(TALK, 10, "space"),
    **{
        f"trace-{form}": Row(sized("join"), 100, f"trace --format {form}", ("asyncio",))
        for form in ("text", "json", "html", "dot")
    },
    "check": Row(many_functions, 1000, "check"),
    "check-variables": Row(many_variables, 1000, "check"),
    "compile": Row(many_functions, 1000, "run", ("asyncio",)),
    "compile-variables": Row(many_variables, 1000, "run", ("asyncio",)),
    "python": Row(many_in_python, 500, "run --language py"),
    "javascript": Row(many_in_javascript, 500, "run --language mjs"),
    "emit": Row(many_functions, 1000, "emit", RUNTIMES),
    "emit-variables": Row(many_variables, 1000, "emit", ("asyncio", "tokio")),
    "distinguish": Row(lambda _: "", 100, "distinguish csharp smol --max-sketches {size}"),
}


def command_for(row: Row, profile: str, size: int) -> Command:
    options = ["-p", profile] if profile else []
    source, path, schedule = row.source(size), WORK / "wide.aw", ""
    path.write_text(source)
    if "{schedule}" in row.arguments:
        seeded = run([AWAITLAB, "run", path, *options, "--seed=1", "--json"], MOST_SECONDS)
        (WORK / "schedule").write_text(json.loads(seeded.output)["schedule"])
        schedule = f"@{WORK / 'schedule'}"
    verb, *rest = row.arguments.format(size=size, schedule=schedule).split()
    return [AWAITLAB, verb, *([path] if source else []), *rest, *options]


def time_sizes(row: Row, profile: str) -> tuple[list[float], list[str]]:
    """The time at each size up to the first that fails, and what is wrong."""
    # Pictures and `distinguish` may stop at their own limits, which they report.
    statuses = (0, 3) if row.arguments.startswith(("trace", "distinguish")) else (0,)
    times: list[float] = []
    for factor in FACTORS:
        try:
            command = command_for(row, profile, row.size * factor)
            times.append(run(command, MOST_SECONDS, statuses).cpu)
        except Failure as reason:
            return times, [str(reason)]
        if len(times) > 1 and times[-1] > max(NOISE, MOST_GROWTH * times[-2]):
            return times, [f"grows {times[-1] / times[-2]:.0f}x"]
    return times, []


def print_rows(name: str, row: Row) -> int:
    """Gives the number of lines that it flagged."""
    results = {profile: time_sizes(row, profile) for profile in row.profiles}
    whole = [times[-1] for times, _ in results.values() if len(times) == len(FACTORS)]
    for profile, (times, flags) in results.items():
        if len(times) == len(FACTORS) and times[-1] > max(NOISE, MOST_SPREAD * min(whole)):
            flags.append(f"{times[-1] / min(whole):.1f}x the fastest profile")
        cells = [duration(each) for each in times] + [""] * (len(FACTORS) - len(times))
        print_row([name, profile, f"{row.size:,}", *cells, "; ".join(flags)])
    return sum(bool(flags) for _, flags in results.values())


def main(names: list[str]) -> None:
    if not set(names) <= set(ROWS):
        sys.exit(f"The rows are: {' '.join(ROWS)}")
    WORK.mkdir(exist_ok=True)
    print(f"Hardware: {hardware()}.")
    print_head("row", "profile", "size", *(f"{factor}x" for factor in FACTORS), "flags")
    flagged = sum(print_rows(name, ROWS[name]) for name in names or ROWS)
    print(f"\n{flagged} flagged.")


if __name__ == "__main__":
    main(sys.argv[1:])
