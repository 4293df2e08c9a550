#!/bin/sh
# Runaway programs under the default limits, in 4 GB of address space.
. "$(dirname "$0")/../lib.sh"

printf 'fn main():\n  n = 0\n  while true: n += 1\n' >loop.aw
printf 'fn main():\n  while true: pass\n' >circle.aw
printf 'fn f(): return f() + 1\nfn main(): f()\n' >recursion.aw
printf 'async fn f(): return await f() + 1\nasync fn main(): await f()\n' >async-recursion.aw
printf 'fn main():\n  s = "x"\n  while true: s += s\n' >doubling.aw
printf 'async fn f(): await join(spawn f(), spawn f())\nasync fn main(): await f()\n' >bomb.aw
printf 'fn main():\n  s = "x"\n  for i in range(16): s += s\n  n = 0\n  while true: n += 1; print(n, s)\n' >flood.aw
{ printf 'x = ' && head -c 1000000 /dev/zero | tr '\0' '('; } >brackets.aw
head -c 17000000 /dev/zero | tr '\0' '\n' >huge.aw

# shellcheck disable=SC3045 # dash and bash both have -v
is_sanitized || ulimit -v 4194304

# An instrumented program would take minutes over the defaults.
limited() {
    ! is_slow_build || set -- "$@" --max-steps 2M --max-memory 16M --max-depth 20K --max-output 1M
    "$AWAITLAB" "$@"
}

# stops FILE LIMIT: `run` names that limit, and each search says that it is incomplete.
stops() {
    test_case "$1 is stopped by the limit on $2"
    limited run "$1" -p asyncio >/dev/null 2>said
    expect_equal $? 3
    expect_has said "error: the run was stopped by the limit on $2 (--max-$2)"
    run limited explore "$1" -p tokio
    expect_status 3
    expect_stdout_has "Incomplete: stopped by the limit on"
    run limited diff "$1"
    expect_status 3
    expect_stdout_has "Not all schedules were explored"
}

stops loop.aw steps
stops recursion.aw depth
stops async-recursion.aw depth
stops doubling.aw memory
stops bomb.aw memory
stops flood.aw output

test_case "a search proves that a loop which repeats its state never ends"
for command in explore diff; do
    run limited "$command" circle.aw -p js,js --json
    expect_status 0
    expect_stdout_has '"endless": "trapped"'
done

test_case "the limit on output bounds a trace, though the program prints nothing"
for format in text json perfetto; do
    run "$AWAITLAB" trace bomb.aw -p tokio --max-output 256K --format $format
    expect_status 3
    expect grep -Eq 'max-output|"limit":"output"' "$STDOUT"
    expect test "$(wc -c <"$STDOUT")" -lt 2000000
done

test_case "the limit on steps counts the turns of a loop"
printf 'fn main():\n  for i in range(1000): pass\n' >thousand.aw
run "$AWAITLAB" run thousand.aw -p js --max-steps 1010
expect_status 0
run "$AWAITLAB" run thousand.aw -p js --max-steps 990 --json
expect_status 3
expect_stdout_has '"limit": "steps"'

# refused FILE MESSAGE
refused() {
    test_case "$1 is refused"
    for command in run explore diff; do
        run "$AWAITLAB" "$command" "$1" -p js
        expect_status 2
        expect_stderr_has "$2"
    done
}

refused brackets.aw "nest more than 1000 deep"
refused huge.aw "larger than the limit of 16 MiB"
refused /dev/zero "larger than the limit of 16 MiB"
