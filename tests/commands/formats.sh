#!/bin/sh
# What a release stored must open in every later one. Never edit tests/formats/: add a folder.
. "$(dirname "$0")/../lib.sh"

cp "$ROOT"/tests/formats/0.1.0/*.* "$ROOT"/tests/formats/0.1.0/recording .
stored() { cat "$ROOT/tests/formats/0.1.0/$1"; }

test_case "0.1.0: a program, with its expectations"
run "$AWAITLAB" test program.aw
expect_status 0
expect_stdout_has "(1 of 1)"

test_case "0.1.0: a file of expectations"
run "$AWAITLAB" test program.aw --expect claims.expect
expect_status 0
expect_stdout_has "(4 of 4)"

test_case "0.1.0: profile files, with a base and without"
run "$AWAITLAB" profiles derived.ini --json
expect_stdout_has '"eagerness": "semi-eager"'
expect_stdout_has '"destruction": "awaited"'
run "$AWAITLAB" explore program.aw -p whole.ini
expect_stdout_has "2 outcomes under whole."

test_case "0.1.0: schedules"
run "$AWAITLAB" run program.aw -p trio --schedule "$(stored schedule-trio)"
expect_stdout "$(printf 'B\nA\nread B')"
run "$AWAITLAB" run program.aw -p tokio --schedule "$(stored schedule-tokio)"
expect_stdout "$(printf 'B\nA\nread A')"

test_case "0.1.0: a schedule that passes a first write on one thread"
run "$AWAITLAB" run "$ROOT/corpus/io/partial-reads.aw" -p tokio-current-thread \
    --schedule v1:tokio-current-thread:2s0.1
expect_stdout "$(printf 'a\nbc')"

members() { grep -o '"[a-z_-]*":' "$1" | sort -u; }

test_case "0.1.0: a trace still has each member, and its schedule replays"
schedule=$(sed -n 's/.*"schedule":"\([^"]*\)".*/\1/p' trace.json)
run "$AWAITLAB" trace program.aw --schedule "$schedule" --format json
expect_status 0
expect_stdout_has '{"format":"awaitlab-trace","version":1,'
members trace.json >old
expect test "$(wc -l <old)" -gt 20
expect_equal "$(members "$STDOUT" | comm -13 - old)" ""

test_case "0.1.0: a recording"
run "$AWAITLAB" run program.aw -p asyncio --replay recording
expect_status 0
expect_stdout "$(printf 'A\nB\nread A')"
