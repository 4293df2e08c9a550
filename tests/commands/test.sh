#!/bin/sh
. "$(dirname "$0")/../lib.sh"

cat >pair.aw <<'END'
async fn say(word): print(word)
async fn main():
  a = spawn say("a"); b = spawn say("b")
  await a; await b
  print("the end")
END

# grades STATUS PROGRAM EXPECTATION [OPTION...]
grades() {
    status=$1 program=$2
    printf '%s\n' "$3" >given
    shift 3
    run "$AWAITLAB" test "$program" --expect given "$@"
    expect_status "$status"
}

test_case "each claim passes when it is true"
for claim in 'asyncio: a b "the end"' 'tokio: a b ... | b a ...' "always: ... 'the end'" \
    'ends with: "the end"' 'tokio, swift may: b a ...' 'never: ... "the end" ... a ...' \
    'js usually: a b ... [ok]' 'no deadlock' 'no error' 'no failed assert' 'no endless run' \
    'asyncio ready-order=any may: b ...' 'Rust may: b ... [any]'; do
    grades 0 pair.aw "expect $claim"
done

test_case "each claim fails when it is false"
for claim in 'tokio: a b "the end"' 'asyncio: a b ... | b a ...' 'always: a ...' 'ends with: end' \
    'asyncio may: a ... | b ...' 'never: b ...' 'js usually: b ...' 'js: ... [error]' 'endless' \
    'js: a b the end' 'js: (nothing)'; do
    grades 1 pair.aw "expect $claim"
done
grades 1 "$ROOT/tests/programs/never.aw" "no deadlock"
grades 1 "$ROOT/tests/programs/errors.aw" "no error"
grades 1 "$ROOT/tests/programs/errors.aw" "always: ... [error: las]"
grades 0 "$ROOT/tests/programs/errors.aw" "always: ... [error: las...]"

test_case "a failure comes with a schedule that replays it"
grades 1 pair.aw "expect tokio always: a ..."
run "$AWAITLAB" run pair.aw -p tokio --schedule "$(sed -n 's/^ *--schedule //p' "$STDOUT")"
expect_stdout "$(printf 'b\na\nthe end')"

test_case "an assert counts even if it fails rarely, in a task that nobody awaits"
cat >hidden.aw <<'END'
first = none
async fn claim(name):
  if first == none: first = name
async fn audit():
  await sleep(1)
  assert first == "a"
async fn main():
  a = spawn claim("a"); b = spawn claim("b"); c = spawn audit()
  await sleep(2)
END
grades 0 hidden.aw "expect asyncio no failed assert"
grades 0 hidden.aw "expect tokio: (nothing)"
grades 1 hidden.aw "expect tokio no failed assert"

test_case "a program that never ends passes no claim about its outcomes"
printf 'async fn main():\n  while true: await sleep(1)\n' >forever.aw
grades 1 forever.aw "always: done"
grades 1 forever.aw "never: oops"
grades 1 forever.aw "no endless run"
grades 0 forever.aw "endless"

test_case "a run that stops early passes no claim about what it never reached"
printf 'async fn f(): pass\nasync fn main():\n  cancel spawn f()\n' >unsupported.aw
printf 'async fn main():\n  await never()\n' >deadlock.aw
printf 'async fn main():\n  throw "boom"\n' >error.aw
for ending in unsupported deadlock error; do
    printf '  print("oops")\n  assert false\n' >>$ending.aw
    for claim in 'no failed assert' 'no error' 'always: ...' 'usually: ...'; do
        grades 1 $ending.aw "$claim" -p js
        expect_stdout_has "[$ending"
    done
    grades 0 $ending.aw "may: ... [$ending]" -p js
done
for claim in 'no deadlock' 'no endless run' 'never: oops'; do
    grades 1 unsupported.aw "$claim" -p js
    grades 0 error.aw "$claim" -p js
done
grades 1 deadlock.aw "never: oops"
grades 0 deadlock.aw "no endless run"
grades 1 forever.aw "no failed assert"
grades 1 forever.aw "no error"
grades 0 forever.aw "no deadlock"
grades 3 forever.aw "js usually: ..."

test_case "an ending that is expected under the same profile is no early stop"
grades 0 error.aw "$(printf 'no failed assert\nexpect: [error: boom]')"
grades 0 error.aw "$(printf 'always: ... [any]\ntimers=loose no failed assert')"
for claims in 'js: [error: boom]\nno failed assert' 'always: ... [any]\nno error' \
    'never: x [error]\nno failed assert'; do
    grades 1 error.aw "$(printf '%b' "$claims")"
done
grades 1 error.aw "$(printf 'may: [error: other]\nno failed assert')"
expect_stdout_has "(0 of 14)"

# replays PROGRAM PROFILE EXPECTATION [OPTION...]: the failure's outcome is the one that `run` gives.
replays() {
    replayed=$1 profile=$2 claim=$3
    shift 3
    grades 1 "$replayed" "$claim" -p "$profile" "$@"
    options=$(sed -n 's/^ *\(--.*\)/\1/p' "$STDOUT")
    grades 1 "$replayed" "$claim" -p "$profile" --format tap "$@"
    expect_stdout_has "# $options"
    expect_stdout_lacks "prefix"
    grades 1 "$replayed" "$claim" -p "$profile" --json "$@"
    expect_stdout_has "\"prefix\": false, \"replay\": \"$options\""
    reported=$(sed 's/.*"outcome": {\("output": .*\), "schedule".*/\1/' "$STDOUT")
    # shellcheck disable=SC2086 # the options are separate words
    run "$AWAITLAB" run "$replayed" -p "$profile" --json $options
    expect_stdout_has "$reported"
}

test_case "the outcome of a failed assert is the whole run that its schedule replays"
cat >goes-on.aw <<'END'
first = none
async fn claim(name):
  if first == none: first = name
  print(name)
  try: assert first == "a", "b came first"
  catch: print("caught")
async fn main():
  a = spawn claim("a"); b = spawn claim("b")
  await a; await b
  print("the end")
END
for profile in tokio swift trio; do
    replays goes-on.aw $profile "no failed assert"
    expect_stdout_has '"the end"], "ending": "ok"'
    expect_stderr_has "assertion failed"
done
replays hidden.aw tokio "no failed assert"
expect_stderr_has "assertion failed"
replays deadlock.aw tokio "no failed assert"
grades 1 goes-on.aw "tokio no failed assert"
expect_stdout_has "the assert at line 5 can fail (b came first): "

test_case "a failure gives the settings and the entry that replay it"
cat >timers.aw <<'END'
async fn say(word, seconds):
  await sleep(seconds)
  print(word)
async fn start(): await join(say("a", 1), say("b", 2))
END
replays timers.aw asyncio "timers=loose always: a b" --entry start
expect_stdout_has '["b", "a"]'
replays timers.aw js "never: b a" --entry start --timers loose
replays pair.aw asyncio "always: a ..." --set 'Ready order = any'
replays pair.aw trio "eagerness=eager usually: b ..."

test_case "a run that does not end is reported as a prefix"
cat >spins.aw <<'END'
async fn main():
  print("start")
  try: assert false
  catch: pass
  while true: await sleep(1)
END
for claim in 'no endless run' 'always: start' 'no failed assert'; do
    grades 1 spins.aw "js $claim" --format tap
    expect_stdout_has "# that is only a prefix"
    grades 1 spins.aw "js $claim" --json
    expect_stdout_has '"output": ["start"]'
    expect_stdout_has '"prefix": true'
    grades 1 spins.aw "js $claim"
    expect_stdout_has "only a prefix"
    run "$AWAITLAB" run spins.aw -p js --max-steps 10K \
        --schedule "$(sed -n 's/^ *--schedule //p' "$STDOUT")"
    expect_status 3
    expect_stdout "start"
done

# with_comment TEXT: tests a program that has one true expectation, and TEXT on its third line.
with_comment() {
    printf 'fn main(): print("a")\n// expect: a\n%s\n' "$1" >commented.aw
    run "$AWAITLAB" test commented.aw
}

test_case "an expectation is read in any letter case, with or without a space"
for comment in '//expect: b' '#expect: b' '/// Expect js: b' '// EXPECT: b' '// expect : b'; do
    with_comment "$comment"
    expect_status 1
done

test_case "a near miss of an expectation is an error at its place"
for comment in 'expects: b' 'expected: b' 'Expected js, rust: b' 'exepct: b' 'expct never: b' \
    'except: b' 'expecting no deadlock' 'Expects no deadlocks.' '@expect b' '@expect: b' \
    'expect; b' 'expect= b' 'expect_no_error' '- expect: b' 'expects timers=loose may: b'; do
    with_comment "// $comment"
    expect_status 2
    expect_stdout_has "commented.aw:3:4: error: this looks like an expectation"
done
for comment in 'expect b' 'Expect tokyo: b' 'Expect no deadlocks' 'EXPECT js: "b' 'Expect js'; do
    with_comment "// $comment"
    expect_status 2
    expect_stdout_has "commented.aw:3:"
done

test_case "prose that starts like an expectation stays prose"
for comment in 'expected to be slow' 'except when it rains' 'Expect a delay here' 'except:' \
    'Expected output: b' 'expects a list: see above' 'effect: none' 'export: b' 'expected 30' \
    'except js, which has no cancel' 'expected never to finish' '- expect a delay' \
    'expect(x).toBe(1)' 'we expect: b' 'Expectations'; do
    with_comment "// $comment"
    expect_status 0
done

test_case "a limit leaves a claim undecided"
grades 3 pair.aw 'tokio ends with: "the end"' --max-steps 5
expect_stdout_has "--max-steps"
printf 'fn main():\n  main()\n  assert false\n' >bottomless.aw
for claim in 'no failed assert' 'no error' 'no deadlock' 'no endless run' 'never: a' 'may: a'; do
    grades 3 bottomless.aw "js $claim" --max-depth 100
done

test_case "others are the profiles not yet named, and -p narrows them all"
grades 0 pair.aw "$(printf 'expect trio, swift, tokio may: b ...\nexpect others: a b ...')"
expect_stdout_has "(7 of 7)"
grades 0 pair.aw "$(printf 'tokio: wrong\nalways: a b ...')" -p js
printf 'base = asyncio\nready-order = any\n' >mine.ini
grades 0 pair.aw "mine may: b ..." -p mine.ini
grades 2 pair.aw "tokio: wrong" -p js

test_case "--set reaches every profile that an expectation names"
grades 1 pair.aw "asyncio-taskgroup may: b ..."
grades 0 pair.aw "asyncio-taskgroup may: b ..." --set ready-order=any

test_case "a file of expectations may have a byte-order mark, CRLF and comments"
grades 0 pair.aw "$(printf '\357\273\277# Week 3\r\n\r\n  // expect js: a b ...  \r\nExpect no deadlock \r')"
expect_stdout_has "(8 of 8)"

test_case "a faulty expectation is an error at its place"
grades 2 pair.aw "expect tokyo: a"
expect_stderr_has "given:1:8: error: unknown profile \`tokyo\`; did you mean \`tokio\`?"
grades 2 pair.aw "$(printf 'expect: \342\200\234a b\342\200\235')"
expect_stderr_has "curly quote"
grades 2 pair.aw "$(printf 'expect never: caf\351')"
expect_stderr_has "given:1:18: error: byte 0xE9 is not valid UTF-8"
for claim in '// expect\302\240js: c' '//\302\240expect js: c' 'expect\302\240js: c'; do
    # shellcheck disable=SC2059 # the claim has octal escapes
    grades 2 pair.aw "$(printf "expect no deadlock\n$claim")"
    expect_stderr_has "no-break space"
done
for claim in 'expect js' 'expect:' 'expect: "a' 'expect: a [crash]' 'expect: a [ok] b' \
    'expect js join=x: a' 'expect no deadlock: a' 'expect js: no deadlock' '# none'; do
    grades 2 pair.aw "$claim"
done

test_case "a folder is graded to its end, whatever is in it"
mkdir -p class/late
{ cat pair.aw && echo '// expect may: a b ...'; } >'class/# SKIP.aw'
{ cat pair.aw && echo '# expect js: b'; } >class/late/wrong.aw
cp pair.aw class/bare.aw
echo 'fn main(:' >class/broken.aw
run "$AWAITLAB" test class
expect_status 2
expect_stdout_has "1 passed, 1 failed, 0 undecided, 2 invalid"
expect_stdout_has "there is no expectation"
run "$AWAITLAB" test class --format tap
expect_stdout_has 'ok 1 - class/\# SKIP.aw: expect asyncio may: a b ...'
expect_stdout_has "not ok 10 - class/late/wrong.aw: expect js: b"
expect_stdout_has "1..10"
run "$AWAITLAB" test class --json
expect_stdout_has '"file": "class/late/wrong.aw", "result": "fail", "passed": 0, "total": 1'

test_case "--expect overrules a submission's own comments"
grades 0 class/late/wrong.aw "no deadlock"
