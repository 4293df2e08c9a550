#!/bin/sh
# The Python and JavaScript programs under tests/programs/ and corpus/. NAME.out has what the real
# runtime prints. NAME.err has a part of the first line of the message, for one that must fail.
. "$(dirname "$0")/../lib.sh"

(cd "$ROOT" && find corpus tests/programs -name '*.py' -o -name '*.js' -o -name '*.mjs' |
    LC_ALL=C sort) >programs
while read -r program; do
    test_case "$program"
    has_readers || continue
    path=$ROOT/$program
    if [ -f "${path%.*}.out" ] || [ -f "${path%.*}.err" ]; then
        run "$AWAITLAB" run "$path"
        [ ! -f "${path%.*}.out" ] || expect diff "${path%.*}.out" "$STDOUT"
        if [ -f "${path%.*}.err" ]; then
            head -n 1 "$STDERR" >first
            expect_has first "$(cat "${path%.*}.err")"
            expect_failure
        else
            expect_status 0
        fi
    fi
    if grep -q '^ *\(#\|//\) expect' "$path"; then
        run "$AWAITLAB" test "$path"
        expect_stdout_has "1 passed"
    fi
done <programs
