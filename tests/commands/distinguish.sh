#!/bin/sh
# `distinguish`. What it prints carries its own expectations, which `test` then checks.
. "$(dirname "$0")/../lib.sh"

# apart A B [OPTION...]: a short program with disjoint outcomes, left in found.aw
apart() {
    run "$AWAITLAB" distinguish "$@" -o found.aw
    expect_status 0
    expect test "$(grep -cv '^//' found.aw)" -le 12
    expect_has found.aw "// Why: "
    sed -n 's|^// expect [^:]*: ||p' found.aw | sed 's/ | /\n/g' >outcomes
    expect test "$(wc -l <outcomes)" -ge 2
    expect_equal "$(sort outcomes | uniq -d)" ""
}

set -- asyncio trio js csharp swift tokio smol
for first in "$@"; do
    shift
    for second in "$@"; do
        test_case "$first against $second"
        apart "$first" "$second"
        expect "$AWAITLAB" test found.aw
    done
done

test_case "a profile file against its base"
printf '%s\n' "base = swift" "persistence = transient" >forgiving.ini
apart swift forgiving.ini
expect_has found.aw "Why: persistence = transient"
expect "$AWAITLAB" test found.aw -p swift,forgiving.ini

test_case "--set changes the second of two equal names"
apart swift swift --set persistence=transient
expect_has found.aw "// expect swift persistence=transient: "
expect "$AWAITLAB" test found.aw

test_case "outcomes that must overlap are said to"
run "$AWAITLAB" distinguish asyncio asyncio --timers loose --max-sketches 3000 -o found.aw
expect_status 0
expect_has found.aw "The outcomes overlap"
expect_has found.aw "Why: timers = loose, with which"
expect "$AWAITLAB" test found.aw

test_case "no program within the bounds"
run "$AWAITLAB" distinguish js js --set join=wait-all --max-lines 4
expect_status 1
expect_stdout ""
expect_stderr_has "no program of up to 4 lines"
run "$AWAITLAB" distinguish js js --set join=wait-all --max-sketches 10 --json
expect_status 3
expect_stdout_has '"complete": false, "program": null'
expect_stderr_has "--max-sketches"

test_case "equal profiles are not searched"
run "$AWAITLAB" distinguish rust tokio
expect_status 1
expect_stderr_has "they agree on every setting"

test_case "a few programs tell all the runtimes apart"
run "$AWAITLAB" distinguish --max-lines 6 --max-sketches 500 --json
expect_status 0
expect_stdout_has '"untold": []'
expect_equal "$(grep -o '\["[a-z][a-z]*", "[a-z][a-z]*"\]' "$STDOUT" | sort -u | wc -l)" 21
run "$AWAITLAB" distinguish --max-lines 6 --max-sketches 500 -o all
expect test -f all/2.aw
expect "$AWAITLAB" test all

test_case "one profile is bad usage"
run "$AWAITLAB" distinguish trio
expect_status 2
expect_stderr_has "two profiles"
