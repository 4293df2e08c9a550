#!/bin/sh
# `space` and `identify`.
. "$(dirname "$0")/../lib.sh"

cp "$ROOT/corpus/dimensions/background-write.aw" write.aw

test_case "extent and destruction decide whether the write is finished"
run "$AWAITLAB" space write.aw --json
expect_status 0
expect_stdout_has '{"designs": 1080, "groups": [{"output": ["A", "C"], "ending": "ok"'
expect_stdout_has '"designs": 120, "profiles": ["trio"], "condition": [{"extent": ["dynamic"], "destruction": ["awaited"]}]'
expect_stdout_has '"designs": 240, "profiles": ["js"], "condition": [{"extent": ["indefinite"], "destruction": ["awaited"]}]'
expect_stdout_has '"suspension": false, "extent": true'

test_case "a runtime stands with what it really prints, and its trait is named"
run "$AWAITLAB" space write.aw
expect_stdout_has "profiles  asyncio csharp swift* tokio"
expect_stdout_has "* smol would be in #1 but for weak-task-ends = handle-dropped."
run "$AWAITLAB" space write.aw -p swift --json
expect_stdout_has '"outside": {"js": {"output": ["A", "C", "B"]'

test_case "--vary and --set choose the designs"
designs() {
    count=$1
    shift
    run "$AWAITLAB" space write.aw --json "$@"
    expect_stdout_has "{\"designs\": $count,"
}
designs 6 --vary "Extent, destruction"
designs 3 --vary extent --vary reference_strength
designs 4320 --vary dimensions,timeout
designs 2 --vary workers=1/8/1
designs 3 --vary propagation=never/destructive/fatal
designs 360 --set extent=dynamic
designs 1 --vary reference-strength -p trio

test_case "a bad --vary is refused"
refuses() {
    run "$AWAITLAB" space write.aw --vary "$1"
    expect_status 2
    expect_stdout ""
    expect_stderr_has "$2"
}
refuses extnt "did you mean \`extent\`?"
refuses extent=dinamic "did you mean \`dynamic\`?"
refuses extent= "expected values"
refuses , "needs settings"
refuses workers=1/2/3/4/5/6/7/8/9 "at most 8 values"
refuses dimensions,join,race,timeout,sleep-zero "vary fewer settings"

test_case "--sets tells apart designs with one usual outcome"
run "$AWAITLAB" space write.aw -p smol --vary entry-thread=shared/pinned --sets --format csv
expect_status 0
expect_stdout_has ",C | A C,1,smol,entry-thread = pinned"
expect_stdout_has ",C,1,,entry-thread = shared"

test_case "printed text stays text in each format"
printf '%s\n' 'async fn f(): print("=a|b_\\c")' 'async fn main(): f()' >odd.aw
run "$AWAITLAB" space odd.aw --format markdown
expect_stdout_has 'a\|b\_'
run "$AWAITLAB" space odd.aw --format latex
expect_stdout_has 'b\_\textbackslash{}'
run "$AWAITLAB" space odd.aw --format csv
expect_stdout_has 'group,output,designs,profiles,condition'
expect_stdout_has ',"""=a|b_'

test_case "a design under which the program never ends is a group like any other"
printf '%s\n' 'async fn tick():' '  while true: await sleep(1)' \
    'async fn main():' '  t = spawn tick()' '  print("bye")' >tick.aw
run "$AWAITLAB" space tick.aw --format csv
expect_status 0
expect_stdout_has ",[endless],360,trio js,destruction = awaited"

test_case "a limit makes the answer incomplete"
printf '%s\n' 'fn main():' '  n = 0' '  while true: n += 1' >count.aw
run "$AWAITLAB" space count.aw --max-steps 1000
expect_status 3
expect_stdout_has "Incomplete: some designs were stopped by the limit on steps"
run "$AWAITLAB" space write.aw --sets --max-memory 1 --json
expect_status 3
expect_stdout_has '"complete": false'

test_case "identify finds the profile and the designs"
run "$AWAITLAB" identify write.aw --output "A C B" --json
expect_status 0
expect_stdout_has '{"profiles": ["js"],'
expect_stdout_has '"changes": [{"destruction": "awaited"}]'
expect_stdout_has '"designs": 240, "groups": [{"prints": "usually", "designs": 240'
cp "$STDOUT" joined
run "$AWAITLAB" identify write.aw --output "$(printf 'A\r\nC\r\nB\r\n')" --json
expect_stdout "$(cat joined)"

test_case "a line break inside a printed line is one like any other"
printf '%s\n' 'fn main(): print("a\nb")' >break.aw
run "$AWAITLAB" identify break.aw --output "$(printf 'a\nb')" --json
expect_stdout_has '"designs": 1080,'

test_case "an unusual schedule counts, and replays"
run "$AWAITLAB" identify write.aw --output "A C" -p smol
expect_stdout_has "sometimes"
run "$AWAITLAB" run write.aw -p smol --schedule "$(grep -o 'v2:[^ ]*' "$STDOUT")"
expect_stdout "$(printf 'A\nC')"

test_case "what nothing prints has status 1"
run "$AWAITLAB" identify write.aw --output "B A"
expect_status 1
expect_stdout_has "It was not found in the 1080 designs"

test_case "a run that stops as unsupported has printed nothing"
run "$AWAITLAB" identify "$ROOT/corpus/dimensions/persistence.aw" --output "" --json
expect_stdout_has '{"profiles": ["tokio", "smol"],'

test_case "identify says when it cannot tell, and when it lacks the text"
run "$AWAITLAB" identify count.aw --output A --max-steps 1000
expect_status 3
expect_stdout_has "unknown"
run "$AWAITLAB" identify write.aw
expect_status 2
expect_stderr_has "--output"
