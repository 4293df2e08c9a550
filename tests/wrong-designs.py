#!/usr/bin/env python3
"""Usage: tests/wrong-designs.py AWAITLAB FOLDER PROFILE...

Sets each applicable dimension of each profile to each wrong value, and has `fuzz` look for a
mismatch and shrink it. The runs of an earlier campaign in FOLDER are used again. The status is
1 if it misses a value that some run could refute.
"""
import csv
import json
import re
import subprocess
import sys
from pathlib import Path

VALUES = {
    "eagerness": ["lazy", "eager", "semi-eager"],
    "suspension": ["dynamic", "static"],
    "extent": ["indefinite", "dynamic"],
    "reference-strength": ["strong", "weak"],
    "destruction": ["awaited", "cancelled", "terminated"],
    "propagation": ["never", "destructive", "fatal"],
    "awareness": ["aware", "unaware", "none"],
    "direction": ["bottom-up", "top-down", "simultaneous"],
    "persistence": ["persistent", "transient"],
}
CAMPAIGN_LENGTHS = [10, 100, 1000]

# Each of these designs has every outcome of the right one, as tests/unit/refutation.c checks.
IRREFUTABLE = {
    ("trio", "direction=simultaneous"),
    ("js", "reference-strength=weak"),
    ("csharp", "reference-strength=weak"),
    ("csharp", "destruction=cancelled"),
    ("swift", "suspension=static"),
}


def awaitlab(*words: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.argv[1], *words], capture_output=True, text=True, check=False)


def mismatches(profile: str, setting: str, *options: str) -> list[Path]:
    result = awaitlab("fuzz", "-p", profile, "--against", profile, "--set", setting,
                      "-o", sys.argv[2], "--runs", "1", "--json", *options)
    if profile not in json.loads(result.stdout or "{}").get("profiles", {}):
        sys.exit(result.stderr)
    return [Path(path) for path in re.findall("saved in (.*)", result.stderr)]


def statements(path: Path) -> int:
    return sum(line.startswith(" ") for line in path.read_text().splitlines())


def hunt(profile: str, setting: str) -> str | None:
    for length in CAMPAIGN_LENGTHS:
        found = mismatches(profile, setting, "--programs", str(length), "--shrink", "0")
        if found:
            smallest = min(found, key=statements)
            before, seed = statements(smallest), smallest.stem.rsplit("-", 1)[1]
            mismatches(profile, setting, "--seed", seed, "--programs", "1")
            after = statements(smallest)
            for path in found:
                path.unlink()
            return f"{len(found)} of {length} programs; {before} statements shrunk to {after}"
    return None


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    missed = False
    for profile in sys.argv[3:]:
        rows = csv.reader(awaitlab("profiles", "-p", profile, "--format", "csv").stdout.splitlines())
        for dimension, right in rows:
            values = VALUES.get(dimension, [])
            for wrong in (value for value in values if right in values and value != right):
                setting = f"{dimension}={wrong}"
                found = hunt(profile, setting)
                missed |= not found and (profile, setting) not in IRREFUTABLE
                found = found or f"none of {CAMPAIGN_LENGTHS[-1]} programs"
                print(f"{profile} {setting}: {found}", flush=True)
    sys.exit(missed)


main()
