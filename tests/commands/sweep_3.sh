#!/bin/sh
# A third of tests/sweep.py. It has three suites so that they run in parallel.
. "$(dirname "$0")/../lib.sh"

test_case "no command crashes or writes malformed output on a corpus program"
if command -v python3 >/dev/null && command -v dot >/dev/null; then
    run python3 "$ROOT/tests/sweep.py" "$AWAITLAB" "$(sweep_share 3)"
    expect_status 0
    sed 's/^/# /' "$STDOUT"
else
    skip "python3 or dot is not installed"
fi
