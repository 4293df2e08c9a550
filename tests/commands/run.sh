#!/bin/sh
. "$(dirname "$0")/../lib.sh"

cat >race.aw <<'END'
async fn say(word): print(word)
async fn main():
  a = spawn say("a"); b = spawn say("b"); c = spawn say("c")
  await a; await b; await c
END
cp "$ROOT/corpus/dimensions/background-write.aw" write.aw

schedule_in() {
    sed 's/.*"schedule": "\([^"]*\)".*/\1/' "$1"
}

test_case "--set changes one decision"
run "$AWAITLAB" run write.aw -p tokio --set reference-strength=weak --set extent=dynamic \
    --set destruction=awaited
expect_status 0
expect_stdout "$(printf 'A\nB\nC')"
expect_stderr ""

test_case "--entry picks the function"
printf 'fn main(): print(1)\nfn other(): print(2)\n' >two.aw
run "$AWAITLAB" run two.aw -p js --entry other
expect_stdout 2

test_case "an error is shown at its line"
printf 'fn main():\n  print("a")\n  throw "boom"\n' >boom.aw
run "$AWAITLAB" run boom.aw -p trio
expect_status 1
expect_stdout a
expect_stderr 'boom.aw:3:3: error: uncaught error: boom
    3 |   throw "boom"
      |   ^'
run "$AWAITLAB" run boom.aw -p trio --json
expect_status 1
expect_stdout '{"profile": "trio", "output": ["a"], "ending": "error", "error": "boom", "schedule": "v2:trio:7215773c", "line": 3}'

test_case "a deadlock says who waits, and where"
run "$AWAITLAB" run "$ROOT/tests/programs/never.aw" -p tokio
expect_status 1
expect_stderr_has "deadlock"
expect grep -q 'main.*line 3' "$STDERR"

test_case "what a profile lacks is named"
run "$AWAITLAB" run "$ROOT/corpus/dimensions/awareness.aw" -p js
expect_status 1
expect_stderr_has "awareness.aw:12:3: error: unsupported under js"

test_case "a warning is given once for its place"
cat >warn.aw <<'END'
fn main():
  for i in range(3):
    try: assert false
    catch e: print(i)
END
run "$AWAITLAB" run warn.aw -p js
expect_status 0
expect_equal "$(grep -c 'warning: assertion failed' "$STDERR")" 1

test_case "a seed's schedule replays, and seeds differ"
for seed in 1 2 3 4 5 6 7 8; do
    "$AWAITLAB" run race.aw -p tokio --seed $seed --json >seeded
    run "$AWAITLAB" run race.aw -p tokio --json --schedule "$(schedule_in seeded)"
    expect_stdout "$(cat seeded)"
    schedule_in seeded >saved
    run "$AWAITLAB" run race.aw -p tokio --json --schedule @saved
    expect_stdout "$(cat seeded)"
    cut -d ']' -f 1 seeded >>outputs
done
expect test "$(sort -u outputs | wc -l)" -gt 2

test_case "a schedule that does not fit prints nothing"
for schedule in v1:smol v1:tokio:x nonsense v1:tokio:6r99 v1:tokio:9999r1; do
    run "$AWAITLAB" run write.aw -p tokio --schedule $schedule
    expect_status 2
    expect_stdout ""
    expect_stderr_has schedule
done

test_case "each limit names its option"
for case in 'steps:while true: pass' 'depth:main()' 'output:while true: print("y")'; do
    printf 'fn main():\n  %s\n' "${case#*:}" >endless.aw
    run "$AWAITLAB" run endless.aw -p js "--max-${case%%:*}" 1000
    expect_status 3
    expect_stderr_has "--max-${case%%:*}"
done
printf 'fn main():\n  s = "x"\n  while true: s += s\n' >doubling.aw
run "$AWAITLAB" run doubling.aw -p js --max-memory 4M --json
expect_status 3
expect_stdout_has '"ending": "limit"'
expect_stdout_has '"limit": "memory"'

test_case "JSON escapes text, and survives bytes that are not UTF-8"
printf '%s\n' 'fn main(): print("a\"b\n\u0001é")' >text.aw
run "$AWAITLAB" run text.aw -p js --json
expect_stdout_has '["a\"b\n\u0001é"]'
odd=$(printf 'a\377.aw')
cp text.aw "$odd"
run "$AWAITLAB" check "$odd" --json
expect_stdout_has "$(printf '"file": "a\357\277\275.aw"')"

test_case "a generator that a return drops cleans up before the return gives way"
cat >dropped.aw <<'END'
async fn ones():
  defer print("defer")
  yield 1
async fn first():
  stream = ones()
  return await stream.next()
async fn main(): print("got", await first())
END
run "$AWAITLAB" run dropped.aw -p tokio --set suspension=static --json
expect_stdout_has '"output": ["defer", "got 1"], "ending": "ok"'

test_case "a dead cycle keeps its sender, however long the run goes on"
cat >cycle.aw <<'END'
async fn main():
  tx, rx = channel(1)
  cycle = [tx]; cycle.append(cycle)
  drop(cycle); drop(tx)
  for i in range(300000): item = [i]
  print(await timeout(1, rx.recv(), "open"))
END
run "$AWAITLAB" run cycle.aw -p asyncio
expect_stdout_has "open"
