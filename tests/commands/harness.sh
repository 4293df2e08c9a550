#!/bin/sh
. "$(dirname "$0")/../lib.sh"

mkdir -p tests/commands build
cp "$ROOT/tests/run" "$ROOT/tests/tally.awk" "$ROOT/tests/lib.sh" tests

# tally BODY: runs a suite with that body, under a copy of the harness.
tally() {
    printf '. "%s"\n%s\n' "$PWD/tests/lib.sh" "$1" >tests/commands/sample.sh
    run sh tests/run build commands/sample
}

test_case "passes and skips are counted by case"
tally 'test_case a; expect true; test_case b; expect true; test_case c; skip why'
expect_status 0
expect_stdout_has "2 passed, 0 failed, 1 skipped"

test_case "each kind of assertion can fail"
for assertion in 'expect false' 'expect_status 1' 'expect_stdout b' 'expect_stderr b' \
    'expect_stdout_has b' 'expect_stdout_lacks a' 'expect_equal a b' ':'; do
    tally "test_case bad; run echo a; $assertion; test_case good; expect true"
    expect_status 1
    expect_stdout_has "1 passed, 1 failed"
done

test_case "a script that breaks or has no case fails"
for body in 'test_case a; expect true; exit 2' 'test_case a; expect true; expct true; :' ':'; do
    tally "$body"
    expect_status 1
    expect_stdout_has "1 failed"
done
