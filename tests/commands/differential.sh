#!/bin/sh
# A few generated Python and JavaScript programs. Messages and turns differ between releases, so they
# are compared only with those that the readers follow.
. "$(dirname "$0")/../lib.sh"

for kind in python asyncio javascript; do
    language=py runtime=python3 release='Python 3\.14\.'
    [ $kind != javascript ] || language=js runtime=node release='v26\.'

    test_case "generated $kind programs are read"
    has_readers || continue
    for seed in 1 2 3; do
        python3 "$ROOT/tests/differential/${kind}_programs.py" $seed >program.$language
        run "$AWAITLAB" check program.$language
        expect_status 0
    done

    test_case "generated $kind programs print what $runtime prints"
    if $runtime --version 2>/dev/null | grep -q "^$release"; then
        run python3 "$ROOT/tests/differential/compare.py" "$AWAITLAB" $kind 1 10
        expect_status 0
        expect grep -qE '^([7-9]|10) same' "$STDOUT"
    else
        skip "$runtime is missing, or of another release"
    fi
done
