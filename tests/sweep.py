#!/usr/bin/env python3
"""Usage: tests/sweep.py AWAITLAB [PART/PARTS]

Sends every corpus program through every command, format and level, with one profile and with two.
The status is 1 after any signal, sanitizer report, undocumented status or malformed output.
The program itself is asked for its commands, formats, levels and profiles. A new
command fails the sweep until USAGES has it, and a new format until IS_WELL_FORMED does.

The profiles take turns, so that each command meets every profile and every ordered pair.
SWEEP in the environment asks for more:

    pairs  each program meets every profile and pair in each command; formats and levels take turns
    full   each program meets every profile and pair in each command, format and level
"""
import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys
from functools import cache
from itertools import cycle, islice, permutations, product
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

CORPUS = Path(__file__).resolve().parent.parent / "corpus"
DONE, FAILED, REFUSED, INCOMPLETE = range(4)


class Usage(NamedTuple):
    """How to call a command, and the statuses that it may give for a valid program."""

    profile_counts: tuple
    statuses: tuple
    variants: tuple = ("",)  # further options, of which each is tried


USAGES = {
    "check": Usage((1, 2), (DONE,)),
    "run": Usage((1,), (DONE, FAILED, INCOMPLETE), ("", "--stats --seed 1")),
    "explore": Usage((1,), (DONE, INCOMPLETE)),
    "diff": Usage((1, 2), (DONE, INCOMPLETE)),
    "why": Usage((2,), (DONE, INCOMPLETE)),
    "test": Usage((1, 2), (DONE, FAILED, REFUSED, INCOMPLETE)),
    "trace": Usage((1, 2), (DONE, FAILED, INCOMPLETE)),
    "step": Usage((1,), (DONE,)),
    "emit": Usage((1,), (DONE, REFUSED)),
    # Without these options, the largest programs would take seconds.
    "space": Usage((1, 2), (DONE, INCOMPLETE), ("--max-steps 10K",)),
    "identify": Usage((1, 2), (DONE, FAILED, INCOMPLETE), ("--vary extent,destruction",)),
}
NEED_REAL_RUNTIMES = {"verify", "fuzz"}
TAKE_NO_PROGRAM = {"distinguish", "examples", "profiles"}

STEP_SCRIPT = b"\n".join([
    b"step 5", b"tasks", b"queues", b"variables", b"actions", b"back 2", b"break Print",
    b"continue", b"output", b"clear", b"continue", b"tasks", b"queues", b"variables", b"goto",
])


def has_table(text):
    widths = {len(row) for row in csv.reader(io.StringIO(text), strict=True)}
    return len(widths) == 1


def has_planned_cases(text):
    cases = re.findall(r"^(?:not )?ok \d+", text, re.M)
    return re.search(rf"^1\.\.{len(cases)}\b", text, re.M)


def has_page_data(text):
    data = re.search(r'type="application/json">(.*?)</script>.*</html>\n\Z', text, re.S)
    return data and json.loads(data[1])["runs"]


# For an output that is malformed, each is false or raises an error.
IS_WELL_FORMED = {
    "text": lambda text: text.endswith("\n"),
    "json": json.loads,
    "perfetto": lambda text: json.loads(text)["traceEvents"],
    "csv": has_table,
    "tap": has_planned_cases,
    "markdown": lambda text: re.search(r"^\|(---\|)+$", text, re.M),
    "latex": lambda text: text.count(r"\begin{tabular}") == text.count(r"\end{tabular}") > 0,
    "dot": lambda text: text.startswith("digraph ") and text.endswith("}\n"),
    "svg": lambda text: len(ElementTree.fromstring(text)) > 0,
    "tikz": lambda text: text.endswith("\\end{document}\n"),
    "html": has_page_data,
}


class Call(NamedTuple):
    command: str
    program: Path
    profiles: tuple
    format: str
    options: list

    def words(self):
        profiles = self.profiles if self.command == "why" else ["-p", ",".join(self.profiles)]
        return [self.command, str(self.program), *profiles, *self.options]


def ask(awaitlab, *words):
    return subprocess.run([awaitlab, *words], capture_output=True, text=True, check=False)


@cache
def list_needs(awaitlab, command, program):
    """The options that a command cannot do without."""
    if command != "identify":
        return []
    return ["--output", ask(awaitlab, "run", program, "-p", "asyncio").stdout]


def list_names(text, heading):
    """The first words of the indented rows under a heading."""
    names = re.findall(r"^  ([a-z-]+) ", text.split(heading)[1].split("\n\n")[0], re.M)
    if not names:
        sys.exit(f"nothing is listed under `{heading}`")
    return names


def list_values(awaitlab, call, option):
    """An option's values are in the message about a wrong one."""
    message = ask(awaitlab, *call.words(), option, "?").stderr
    return re.split(", | or ", message.split(f"{option} takes ")[1].split(", not ")[0])


def list_forms(awaitlab, sample):
    """Each format of a command, with the options that ask for it at each level."""
    help_text = ask(awaitlab, sample.command, "--help").stdout
    formats = {"text": []}
    levels = [[]]
    if "\n  --format " in help_text:
        formats = {name: ["--format", name] for name in list_values(awaitlab, sample, "--format")}
    elif "\n  --json " in help_text:
        formats["json"] = ["--json"]
    if "\n  --level " in help_text:
        levels = [["--level", name] for name in list_values(awaitlab, sample, "--level")]
    variants = USAGES[sample.command].variants
    return [(name, formats[name] + level + variant.split())
            for name, level, variant in product(formats, levels, variants)]


def in_turn(first, second):
    """The fewest pairs that use every member of both lists."""
    return islice(zip(cycle(first), cycle(second)), max(len(first), len(second)))


def combine(forms, programs, lineups):
    """The triples that SWEEP asks for. Each program is in each form at least once."""
    breadth = os.environ.get("SWEEP", "")
    if breadth == "full":
        return product(forms, programs, lineups)
    if breadth == "pairs":
        return [(form, program, lineup) for index, program in enumerate(programs)
                for form, lineup in in_turn(forms, lineups[index:] + lineups[:index])]
    if breadth:
        sys.exit(f"SWEEP takes pairs or full, not `{breadth}`")
    return [(*case, lineup) for case, lineup in in_turn(list(product(forms, programs)), lineups)]


def plan_command(awaitlab, command, programs, profiles):
    for count in USAGES[command].profile_counts:
        lineups = list(permutations(profiles, count))
        sample = Call(command, programs[0], lineups[0], "text",
                      list_needs(awaitlab, command, programs[0]))
        for form, program, lineup in combine(list_forms(awaitlab, sample), programs, lineups):
            format_name, options = form
            yield Call(command, program, lineup, format_name,
                       options + list_needs(awaitlab, command, program))


def plan(awaitlab):
    programs = sorted(path for path in CORPUS.glob("*/*") if path.suffix != ".ini")
    profiles = list_names(ask(awaitlab, "profiles").stdout, "Built-in profiles")
    commands = list_names(ask(awaitlab, "--help").stdout, "Commands:")
    return [call for command in commands if command not in NEED_REAL_RUNTIMES | TAKE_NO_PROGRAM
            for call in plan_command(awaitlab, command, programs, profiles)]


def find_fault(call, result):
    """What is wrong with the result of a call, or None."""
    if result.returncode < 0:
        return f"signal {-result.returncode}"
    if re.search(rb"Sanitizer|\.[chly]:[0-9:]+ runtime error: ", result.stderr):
        return "a sanitizer's report"
    if result.returncode not in USAGES[call.command].statuses:
        return f"status {result.returncode}"
    if result.returncode == REFUSED and not result.stdout:
        return None if result.stderr else "a refusal with no message"
    if not result.stdout:
        may_be_silent = call.format == "text" and call.command in ("check", "run")
        return None if may_be_silent else "no output"
    if re.search(rb"\0|\(null\)", result.stdout + result.stderr):
        return "a null in the output"
    is_well_formed = IS_WELL_FORMED[call.format]
    try:
        return None if is_well_formed(result.stdout.decode()) else f"malformed {call.format}"
    except (ValueError, csv.Error, ElementTree.ParseError) as error:
        return f"malformed {call.format}: {error}"


def main(awaitlab, share="1/1"):
    part, parts = map(int, share.split("/"))
    calls = plan(awaitlab)[part - 1::parts]
    faults = 0
    for call in calls:
        result = subprocess.run([awaitlab, *call.words()], input=STEP_SCRIPT, capture_output=True,
                                check=False)
        if fault := find_fault(call, result):
            faults += 1
            print(f"{fault}: awaitlab {shlex.join(call.words())}", file=sys.stderr)
            sys.stderr.write(result.stderr[:2000].decode(errors="replace"))
    print(f"{len(calls)} calls, {faults} faults, {sum(os.times()[:4]):.0f} s of CPU")
    return 1 if faults or not calls else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
