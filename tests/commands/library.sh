#!/bin/sh
# The shared library, through tests/library_host.c.
. "$(dirname "$0")/../lib.sh"

build=$(dirname "$AWAITLAB")
host=$build/library-host
if [ ! -x "$host" ]; then
    test_case "the library"
    skip "this build has none"
    exit 0
fi
cp -R "$ROOT/corpus" .
small=corpus/dimensions/background-write.aw

# quoted FILE: its text as a JSON string.
quoted() {
    printf '"%s"' "$(sed 's/[\\"]/\\&/g; s/$/\\n/' "$1" | tr -d '\n')"
}

# request COMMAND PROGRAM [MEMBERS], where PROGRAM may be empty.
request() {
    printf '{"command": "%s"' "$1"
    [ -z "$2" ] || printf ', "file": "%s", "source": %s' "$2" "$(quoted "$2")"
    printf '%s}' "${3:+, $3}"
}

# agrees COMMAND PROGRAM MEMBERS ARGUMENT...: the library answers as the command line does.
agrees() {
    run "$host" "$(request "$1" "$2" "$3")"
    expect_status 0
    expect_stderr ""
    command=$1 program=$2
    shift 3
    "$AWAITLAB" "$command" ${program:+"$program"} "$@" --json >printed 2>/dev/null
    expect test -s printed
    expect cmp printed "$STDOUT"
}

for program in corpus/*/*.aw; do
    test_case "the library answers as --json does for $program"
    agrees check "$program" ''
    agrees run "$program" '"profiles": "tokio", "seed": 7, "stats": true' -p tokio --seed 7 --stats
    agrees explore "$program" '"profiles": "asyncio", "max_states": "2K"' -p asyncio --max-states 2K
    agrees diff "$program" '"profiles": ["js", "trio"], "max_states": 2000' -p js,trio --max-states 2K
    agrees why "$program" '"profiles": ["js", "smol"], "max_states": 2000' js smol --max-states 2K
    agrees trace "$program" '"profiles": "trio", "level": "all"' -p trio --level all
done

for program in corpus/*/*.py corpus/*/*js; do
    test_case "the library answers as --json does for $program"
    has_readers || continue
    agrees run "$program" ''
    agrees explore "$program" ''
    agrees diff "$program" ''
done

test_case "the library answers as --json does for the other commands"
for program in $small corpus/dimensions/direction.aw; do
    agrees diff "$program" ''
    agrees test "$program" ''
    agrees space "$program" '"jobs": 3'
    agrees space "$program" '"vary": ["extent", "workers=1/2"], "sets": true' \
        --vary extent,workers=1/2 --sets
    agrees identify "$program" '"output": "A C", "vary": "extent"' --output 'A C' --vary extent
    agrees emit "$program" '"profiles": "tokio"' -p tokio
done
agrees explore $small '"profiles": "smol", "find": "C", "timers": "loose", "jobs": 2' \
    -p smol --find C --timers loose
agrees distinguish '' '"profiles": ["js", "trio"]' js trio
agrees profiles '' ''
agrees profiles '' '"name": "js", "set": ["extent=dynamic"], "traits": null' js --set extent=dynamic
agrees examples '' ''
agrees examples '' '"name": "background-write"' background-write
expect_stdout_has "\"source\": $(quoted $small)"

test_case "profile files, expectations and schedules are passed as text"
printf 'base = js\nextent = dynamic\n' >mine.ini
agrees diff $small "\"profiles\": [\"js\", \"mine.ini\"], \"files\": {\"mine.ini\": $(quoted mine.ini)}" \
    -p js,mine.ini
echo 'expect js: A B C' >checks
agrees test $small "\"expect\": $(quoted checks)" --expect checks
expect_stdout_has '"failed": 1'
schedule=$("$AWAITLAB" explore $small -p smol --find 'A C' | sed -n 's/.*--schedule //p')
agrees run $small "\"profiles\": \"smol\", \"schedule\": \"$schedule\"" -p smol --schedule "$schedule"
expect_stdout_has '["A", "C"]'

test_case "a recording is passed as text"
if "$AWAITLAB" run $small -p js --real-time --time-scale 0.01 --record run.rec 2>&1 | grep -q epoll; then
    skip "it takes epoll to make one"
else
    for each in run trace; do
        agrees $each $small "\"profiles\": \"js\", \"replay\": $(quoted run.rec)" -p js --replay run.rec
    done
    run "$host" "$(request run $small '"profiles": "js", "replay": ""')"
    expect_stdout_has '"cause": "<replay>: the recording is empty"'
fi

# transcribes COMMAND PROGRAM MEMBERS ARGUMENT...
transcribes() {
    run "$host" "$(request "$1" "$2" "$3")"
    command=$1 program=$2
    shift 3
    "$AWAITLAB" "$command" "$program" "$@" >printed 2>said
    expect_stdout "{\"status\": $?, \"stdout\": $(quoted printed), \"stderr\": $(quoted said)}"
}

test_case "a transcript has the command line's status and text"
printf 'fn main():\n  print("é")\n  throw "oops"\n' >throws.aw
transcribes run throws.aw '"profiles": "js", "transcript": true' -p js
expect_stdout_has '"status": 1'
transcribes run throws.aw '"profiles": "js", "transcript": true, "json": true' -p js --json
transcribes diff $small '"transcript": true, "exit_code": true' --exit-code
transcribes diff $small '"format": "markdown"' --format markdown
transcribes trace $small '"format": "dot"' --format dot
transcribes trace $small '"format": "svg", "profiles": "js"' --format svg -p js

test_case "a bad program is an error with its place"
printf 'fn main():\n  print(nothing)\n  print(more)\n' >bad.aw
run "$host" "$(request diff bad.aw)"
expect_stdout_has '{"error": "bad.aw:2:9: '
expect_stdout_has '"file": "bad.aw", "line": 2, "column": 9, "status": 2'
expect_stderr ""
agrees check bad.aw ''
agrees test bad.aw ''

# refuses REQUEST CAUSE
refuses() {
    run "$host" "$1"
    expect_status 0
    expect_stdout_has "\"cause\": \"$2"
}

test_case "a bad request is an error that names the member"
# shellcheck disable=SC2016 # the backquotes are text
{
    refuses '' 'the request is not JSON'
    refuses '[]' 'the request must be a JSON object'
    refuses '{"command": 1}' 'the member `command` must be'
    refuses '{"command": "dif"}' 'unknown command `dif`; did you mean `diff`?'
    refuses '{"command": "verify"}' '`verify` is not in the library'
    refuses '{"command": "diff"}' 'diff needs the member `source`'
    refuses '{"command": "diff", "source": 1}' 'the member `source` must be a string'
    refuses "$(request diff $small '"profile": "js"')" 'diff has no member `profile`; did you mean `profiles`?'
    refuses "$(request diff $small '"seed": 1')" 'diff has no member `seed`'
    refuses "$(request diff $small '"profiles": ["js", 1]')" 'the member `profiles` must be a string or'
    refuses "$(request diff $small '"max_steps": 1.5')" 'the member `max_steps` must be a whole number'
    refuses "$(request diff $small '"max_steps": -1')" '--max-steps takes a whole number'
    refuses "$(request diff $small '"exit_code": "no"')" 'the member `exit_code` must be true or false'
    refuses "$(request diff $small '"entry": "a\u0000b"')" 'the member `entry` must be a string'
    refuses "$(request diff $small '"files": {"a": 1}')" 'the member `files` must be'
    refuses "$(request diff $small '"out": "saved"')" 'the member `out` is not in the library'
    refuses "$(request run $small '"real_time": true')" 'the member `real_time` is not in the library'
    refuses "$(request why $small '"profiles": "js"')" 'the member `profiles` of why must be an array of 2 profiles'
    refuses "$(request diff $small '"profiles": "mine.ini"')" '`files` has no text for mine.ini'
    refuses "$(request trace $small '"format": "svg"')" 'the fork figure needs Graphviz'
    refuses "$(request trace $small '"profiles": "js", "find": "Z"')" 'js never prints `Z`'
}

test_case "threads may call at once"
set --
for program in corpus/dimensions/*.aw bad.aw; do
    set -- "$@" "$(request diff "$program")" "$(request space "$program" '"jobs": 2')"
done
"$host" "$@" >in-turn
run "$host" --at-once "$@"
expect_status 0
expect cmp in-turn "$STDOUT"

test_case "the host's locale changes no answer, and is kept"
if localedef -i de_DE -f ISO-8859-1 ./comma 2>/dev/null; then
    echo 'fn main(): print(1.25 * 2)' >float.aw
    run env LOCPATH=. "$host" --locale comma "$(request space float.aw '"jobs": 2')"
    expect_stdout "$("$AWAITLAB" space float.aw --json)
0,5"
    expect_stdout_has '["2.5"]'
else
    skip "it takes the sources of the locales"
fi

# stops UNIT COMMAND PROGRAM MEMBERS: it stops at the second report, and asks no more.
stops() {
    run "$host" --stop 2 "$(request "$2" "$3" "$4")"
    expect_stderr "$1
$1"
    expect_stdout_has '"complete": false'
    expect_stdout_has '"stopped": true'
}

test_case "a search reports its progress, and can be stopped"
cat >wide.aw <<'END'
async fn talk(name):
  for i in range(6): print(name, i)
async fn main():
  tasks = []
  for name in range(8): tasks.append(spawn talk(name))
  for task in tasks: await task
// expect no deadlock
END
stops states explore wide.aw '"profiles": "tokio", "max_outcomes": 1'
expect_stdout_has '"limit": "interrupt"'
stops states explore wide.aw '"profiles": "tokio", "max_outcomes": 1, "jobs": 2'
stops states diff wide.aw '"profiles": ["tokio", "smol"], "max_outcomes": 1'
stops states test wide.aw '"profiles": "tokio"'
stops designs space $small '"transcript": true'
expect_stdout_has '"status": 3'
stops programs distinguish '' ''

test_case "a long run reports its progress, and can be stopped"
printf 'fn main():\n  i = 0\n  while true: i += 1\n' >loop.aw
printf 'fn fib(n):\n  if n < 2: return n\n  return fib(n - 1) + fib(n - 2)\nfn main(): fib(99)\n' >calls.aw
printf 'async fn main():\n  while true: await yield_now()\n' >yields.aw
for program in loop.aw calls.aw yields.aw; do
    stops steps run $program '"profiles": "tokio"'
    expect_stdout_has '"limit": "interrupt"'
    agrees run $program '"profiles": "js", "stats": true, "max_steps": "5M"' -p js --stats --max-steps 5M
done
stops steps why calls.aw '"profiles": ["js", "trio"]'

cat >large.aw <<'END'
fn main():
  items = []
  for i in range(1500000): items.append([i])
  print(len(items))
END

test_case "a program that outgrows its first arena gets the same answer, up to the same limit"
agrees run large.aw '"profiles": "js", "stats": true' -p js --stats
expect_stdout_has '["1500000"]'
agrees run large.aw '"profiles": "js", "stats": true, "max_memory": "20M"' -p js --stats --max-memory 20M
expect_stdout_has '"limit": "memory"'
agrees space large.aw '"vary": "extent", "jobs": 2, "max_memory": "640M"' --vary extent --max-memory 640M

no_memory='{"error": "out of memory", "cause": "out of memory", "status": 3}'

cramped() {
    # shellcheck disable=SC3045 # every shell in use has it
    (ulimit -v 100000 && exec "$host" "$@")
}

test_case "small calls fit in 100 MB of address space, even after large ones have failed"
if is_sanitized; then
    skip "the sanitizers reserve terabytes"
else
    set -- "$(request diff $small)" "$(request space $small)" "$(request test $small)" \
        "$(request run $small '"profiles": "js"')" "$(request distinguish '' '"profiles": ["js", "trio"]')"
    "$host" "$@" >roomy
    large=$(request run large.aw '"profiles": "js"')
    run cramped "$large" "$large" "$large" "$large" "$@"
    expect_stdout "$(printf '%s\n' "$no_memory" "$no_memory" "$no_memory" "$no_memory" | cat - roomy)"
fi

# survives COMMAND MEMBERS: each allocation fails in turn, in the first of two calls.
survives() {
    test_case "$1 answers when an allocation fails, and the next call is unharmed"
    if is_slow_build; then
        skip "the instruments allocate too"
        return
    fi
    asked=$(request "$1" throws.aw "$2")
    count=$(FAIL_ALLOCATION=0 LD_PRELOAD=$build/failing-malloc.so "$host" "$asked" 2>&1 >out)
    read -r whole <out
    failures=0
    for number in $(seq "$count"); do
        FAIL_ALLOCATION=$number LD_PRELOAD=$build/failing-malloc.so "$host" "$asked" "$asked" >out 2>&1 ||
            fail "without allocation $number, the status is $?"
        { read -r first && read -r second; } <out
        case $first$second in
        "$no_memory$whole") failures=$((failures + 1)) ;;
        "$whole$whole" | "$whole$no_memory") ;; # libc did without, or threads allocated less
        *) fail "without allocation $number:" "$(head out)" ;;
        esac
    done
    expect test "$failures" -gt 100
}

survives run '"profiles": "mine.ini", "files": {"mine.ini": "base = trio"}'
survives space '"vary": "extent,workers=1/2", "jobs": 2'

symbols() {
    nm -D "$1" "$build/libawaitlab.so" | sed 's/.* //; s/@.*//'
}

test_case "the library exports its interface and nothing else"
expect_equal "$(symbols --defined-only | LC_ALL=C sort)" \
    "$(sed -n 's/^AWAITLAB_API .*\(awaitlab_[a-z_]*\)(.*/\1/p' "$ROOT/src/library/awaitlab.h" | LC_ALL=C sort)"
expect_equal "$(objdump -p "$build/libawaitlab.so" | sed -n 's/ *SONAME *//p')" libawaitlab.so.0

test_case "the library cannot exit, print, open a file, start a process or handle a signal"
if grep -q __gcov_init "$AWAITLAB"; then
    skip "the counters of coverage write files"
else
    symbols --undefined-only >needed
    expect grep -qx pthread_create needed
    expect_equal "$(grep -Ex '_*(exit|_Exit|abort|assert_fail|raise|kill|stderr|v?[fd]?printf(_chk)?|f?puts|f?putc(har)?|perror|f?write|f?(re)?open(at|dir)?(64)?|l?stat(64)?|getenv|v?fork|exec.*|posix_spawnp?|system|popen|socket|sig(nal|action|procmask)|sysv_signal|malloc|strn?dup)' needed)" ""
fi
