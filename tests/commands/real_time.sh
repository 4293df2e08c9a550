#!/bin/sh
# `run --real-time`, --record and --replay. Every connection is on loopback.
. "$(dirname "$0")/../lib.sh"

real() {
    timeout 60 "$AWAITLAB" run --real-time "$@"
}

# start ARGUMENT...: runs a program in the background, and reads its lines on descriptor 3.
start() {
    rm -f lines && mkfifo lines
    env --default-signal=INT "$AWAITLAB" run --real-time "$@" >lines 2>errors &
    child=$!
    exec 3<lines
    read -r first <&3
}

# Waits for that program, and sets `rest` and `status`.
finish() {
    rest=$(timeout 60 cat <&3) || kill -KILL "$child"
    wait "$child" 2>/dev/null
    status=$?
}

cat >lines.aw <<'END'
async fn main():
  while true:
    line = await stdin.read_line()
    if line == none: break
    print("<" + line + ">")
END

test_case "options that need each other, or exclude each other, are refused"
run "$AWAITLAB" run lines.aw -p js --record out.rec
expect_stderr "awaitlab: --record needs --real-time"
run "$AWAITLAB" run lines.aw -p js --time-scale 2
expect_stderr "awaitlab: --time-scale needs --real-time"
run real lines.aw -p js --schedule v1:js
expect_status 2
for scale in 0 -1 nan 1x ''; do
    run real lines.aw -p js --time-scale "$scale"
    expect_stderr_has "--time-scale takes a number"
done

test_case "without --real-time, stdin is empty and a warning says so"
echo text >input
run "$AWAITLAB" run lines.aw -p js <input
expect_stdout ""
expect_stderr_has "stdin is empty unless the program runs in real time"

test_case "a stream's misuse is an error that names the cause"
while IFS='|' read -r call message; do
    printf 'async fn main():\n  a, b = pipe()\n  %s\n' "$call" >bad.aw
    run "$AWAITLAB" run bad.aw -p asyncio
    expect_stderr_has "$message"
done <<'END'
await a.read(0)|read needs a size of at least 1
await a.read("1")|read needs a number of bytes, not a string
await a.write(1)|write needs a string, not an integer
await stdin.write("x")|cannot write to stdin
await a.accept()|a stream has no method `accept`
listen(65536)|listen needs a port from 0 to 65535, not 65536
connect(80, "localhost")|connect needs a port number, not a string
listen(0, "")|listen needs a host that is not empty
await a.read(1)|main waits at line 3 for bytes from a stream
END

test_case "a build without epoll says so, and one with it runs"
run real lines.aw -p js
if grep -q "built without it" "$STDERR"; then
    expect_status 2
    exit
fi
expect_status 0

test_case "stdin may be a file, a pipe or closed"
printf 'one\r\n\nlast' >input
run real lines.aw -p asyncio <input
expect_stdout "$(printf '<one>\n<>\n<last>')"
{ printf 'o' && sleep 0.1 && printf 'ne\n'; } | run real lines.aw -p tokio
expect_stdout "<one>"
run real lines.aw -p trio <&-
expect_status 0

test_case "a line that never ends is an error, before it can use up the memory"
head -c 17000000 /dev/zero | run real lines.aw -p js
expect_stderr_has "cannot read: the line is longer than 16 MiB"

test_case "a sleep lasts at least its duration, after computation too"
cat >sleeps.aw <<'END'
async fn main():
  for turns in [0, 100000, 20000000]:
    for i in range(turns): pass
    print("before"); await sleep(20); print("after")
END
before=$(date +%s%N)
run real sleeps.aw -p asyncio --time-scale 0.01 --record sleeps.rec
expect test $(($(date +%s%N) - before)) -ge 600000000
# An idle program waits in the system: a handful of waits, not a spin.
expect test "$(grep -c ' wait ' sleeps.rec)" -le 12

test_case "tasks that are never idle hold up neither a timer nor a stream"
cat >busy.aw <<'END'
done = 0
async fn spin():
  while done < 2: await yield_now()
async fn tick():
  await sleep(0.01); done += 1
async fn main():
  a = spawn spin(); b = spawn spin()
  await tick()
  print(await stdin.read_line()); done += 1
  await a; await b
END
for profile in asyncio trio tokio tokio-current-thread smol swift csharp; do
    { sleep 0.1 && echo heard; } | run real busy.aw -p "$profile" --record busy.rec
    expect_stdout heard
    run "$AWAITLAB" run busy.aw -p "$profile" --replay busy.rec --stats
    expect_stdout heard
    expect_status 0
done

test_case "a stream that is always ready lets a timer fire"
cat >flood.aw <<'END'
async fn drain():
  while true: await stdin.read(100)
async fn main():
  await timeout(0.01, drain())
  print("timed out")
END
run real flood.aw -p asyncio </dev/zero
expect_stdout "timed out"

test_case "only a limit that is asked for applies in real time"
echo 'fn main():
  for i in range(510000000): pass' >long.aw
if ! is_slow_build; then
    run real long.aw -p js
    expect_status 0
fi
run real long.aw -p js --max-steps 1K
expect_status 3

cat >patient.aw <<'END'
async fn helper():
  await sleep(1000)
async fn main():
  h = spawn helper()
  defer print("deferred")
  try:
    print("ready")
    await sleep(1000)
  finally:
    print("finally")
END

test_case "Ctrl-C cancels the entry under the profile's rules, in a replay too"
while read -r profile lines; do
    start patient.aw -p "$profile" --record patient.rec
    kill -INT "$child"
    finish
    expect_equal "$(echo "$first $rest" | xargs) $status" "$lines 1"
    expect_has errors "uncaught error: cancelled"
    run "$AWAITLAB" run patient.aw -p "$profile" --replay patient.rec
    expect_equal "$(xargs <"$STDOUT")" "$lines"
done <<'END'
asyncio ready finally deferred
trio ready finally deferred
swift ready finally deferred
tokio ready deferred
smol ready deferred
js ready
csharp ready
END

test_case "a second Ctrl-C ends a program that never awaits"
printf 'fn main():\n  print("ready")\n  while true: pass\n' >stuck.aw
start stuck.aw -p asyncio
for _ in 1 2 3 4 5; do kill -INT "$child" 2>/dev/null && sleep 0.1; done
finish
expect_equal "$status" 130

test_case "a recording replays without its input"
printf 'caf\303\251 "100%%"\n\377\n' >input
real lines.aw -p tokio --seed 3 --record lines.rec <input >real.out
run "$AWAITLAB" run lines.aw -p tokio --seed 3 --replay lines.rec
expect_status 0
expect cmp real.out "$STDOUT"
sed 's/$/\r/' lines.rec >crlf.rec
run "$AWAITLAB" run lines.aw -p tokio --seed 3 --replay crlf.rec
expect cmp real.out "$STDOUT"

test_case "a recording can be traced"
run "$AWAITLAB" trace lines.aw -p tokio --seed 3 --replay lines.rec
expect_status 0
expect_stdout_has '"100%">'

test_case "a recording that is damaged, or of something else, is refused"
refused() {
    run "$AWAITLAB" run lines.aw -p tokio --seed 3 --replay bad.rec
    expect_status 2
    expect_stderr_has "awaitlab: bad.rec: $1"
}
sed 's/caf/cof/' lines.rec >bad.rec && refused "the recording is damaged: its checksum is wrong"
expect_stdout ""
sed '3s/stdin/what/' lines.rec >bad.rec && refused "the recording is damaged at line 3"
sed '1s/2/3/' lines.rec >bad.rec && refused "the recording has version 3"
sed '$d' lines.rec >bad.rec && refused "the recording stops short"
head -n 3 lines.rec >bad.rec && refused "the recording stops short"
cp lines.aw bad.rec && refused "this is not a recording"
: >bad.rec && refused "the recording is empty"
run "$AWAITLAB" run lines.aw -p smol --replay lines.rec
expect_stderr_has "the recording was made with \`-p tokio --seed 3\`, not \`-p smol\`"
run "$AWAITLAB" run stuck.aw -p tokio --seed 3 --replay lines.rec
expect_stderr_has "the recording is of another program"

test_case "--record overwrites only a recording, and reports a full disk"
cp lines.aw copy.aw
run real lines.aw -p js --record copy.aw
expect_status 2
expect cmp lines.aw copy.aw
run real lines.aw -p js --record /dev/full
expect_stderr_has "cannot write the recording: No space left on device"

test_case "the corpus's echo server works with nc"
if nc -h 2>&1 | grep -q -e '-N'; then
    start "$ROOT/corpus/io/echo-server.aw" -p tokio
    seq 200000 >numbers
    run timeout 60 nc -N 127.0.0.1 "$first" <numbers
    expect cmp numbers "$STDOUT"
    kill -INT "$child"
    finish
else
    skip "there is no OpenBSD nc"
fi

test_case "a listener that is out of descriptors says so once, and goes on when one is free"
cat >starved.aw <<'END'
async fn main():
  listener = listen(0)
  client = await connect("localhost", listener.port())
  held = []
  try:
    while true: held.append(listen(0))
  catch e:
    print(e)
  print(try await listener.accept() catch e -> e)
  print(await timeout(0.01, listener.accept(), "waits"))
  held.pop()
  print(await listener.accept())
END
run sh -c 'ulimit -n 32 && exec "$@"' sh timeout 60 "$AWAITLAB" run starved.aw -p asyncio --real-time
expect_stdout "cannot listen: too many open files
cannot accept: too many open files
waits
<stream>"

test_case "the echo server loses no byte and no descriptor over 10,000 connections"
if sh -c 'ulimit -n 10100' 2>/dev/null; then
    run sh "$ROOT/tests/bench/echo/run" 10000 2 awaitlab:asyncio
    expect_status 0
    expect_stdout_has "| awaitlab:asyncio |"
else
    skip "the limit on descriptors is too low"
fi
