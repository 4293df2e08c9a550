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

test_case "a limit leaves a claim undecided"
grades 3 pair.aw 'tokio ends with: "the end"' --max-steps 5
expect_stdout_has "--max-steps"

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
