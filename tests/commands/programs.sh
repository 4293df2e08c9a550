#!/bin/sh
# Every program under corpus/, paper-notes/ and tests/programs/ meets the expectations in its comments.
. "$(dirname "$0")/../lib.sh"

(cd "$ROOT" && find corpus paper-notes tests/programs -name '*.aw' | LC_ALL=C sort) >programs
while read -r program; do
    test_case "$program"
    run "$AWAITLAB" test "$ROOT/$program"
    expect_stdout_has "1 passed"
done <programs
