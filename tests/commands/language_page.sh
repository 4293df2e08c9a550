#!/bin/sh
# Runs each `aw` block of the language's page against the `output` or `errors` block after it.
. "$(dirname "$0")/../lib.sh"

awk '/^```aw$/ { example++ }
     /^```/    { file = length($0) > 3 ? example "." substr($0, 4) : ""; next }
     file      { print >file }' "$ROOT/docs/language.md"

for program in *.aw; do
    example=${program%.aw}
    test_case "example $example of docs/language.md"
    if [ ! -x "$AWAITLAB" ]; then
        skip "awaitlab is not built"
        continue
    fi
    cp "$program" example.aw
    run "$AWAITLAB" run example.aw -p asyncio
    if [ -f "$example.errors" ]; then
        expect_status 2
        expect_stderr "$(cat "$example.errors")"
    else
        expect_status 0
        expect_stdout "$(cat "$example.output")"
    fi
done
