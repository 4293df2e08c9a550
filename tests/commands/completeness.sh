#!/bin/sh
# Outcomes that a "Complete" search once lacked, since its state key left out what decides them.
. "$(dirname "$0")/../lib.sh"

# expect_listed FILE RUN_OPTION VALUE OPTION...: the search has the output that this run gives.
expect_listed() {
    file=$1 option=$2 value=$3
    shift 3
    run "$AWAITLAB" run "$file" "$option" "$value" "$@"
    expect_status 0
    run "$AWAITLAB" explore "$file" --find "$(paste -s -d ' ' "$STDOUT")" "$@"
    expect_status 0
}

test_case "a thread of the blocking pool races with an exit that nothing else can delay"
cat >pool.aw <<'END'
fn plain():
  print("A")
  print("C")
async fn f1():
  try:
    await spawn_blocking(plain)
  catch e:
    print("G", e)
async fn main():
  h9 = spawn f1()
  print(await yield_now())
END
run "$AWAITLAB" explore pool.aw -p asyncio
expect_stdout_has "9 outcomes under asyncio."
for seed in $(seq 230 250); do expect_listed pool.aw --seed "$seed" -p asyncio; done

test_case "dump() shows lines and threads, so states that differ in those are kept apart"
cat >dump.aw <<'END'
sm = sync_mutex()
async fn f0():
  with sm:
    await sleep(2)
async fn main():
  spawn f0()
  dump()
END
expect_listed dump.aw --schedule v1:smol:3r1,1s0,0s1,1s0,0s1 -p smol

test_case "the chain of sleeps behind a timer decides which ties it can win"
cat >block.aw <<'END'
async fn f0():
  try:
    await sleep(1)
    defer print(now())
  finally:
    print(try await sleep(2) catch e -> e)
async fn f1():
  await sleep(1)
  await f0()
async fn main():
  h5 = spawn f1()
  h6 = spawn f0()
  block(2)
  try:
    block(1)
  finally:
    await f1()
END
expect_listed block.aw --schedule v1:asyncio-eager:5s0.1,1f1,0r1,1s0,0s0.1,6r1,9f1,0r1,0f0,0r0 \
    -p asyncio-eager --set workers=2 --set ready-order=fifo
expect_stdout_has "3.0 3.0 5.0 none none none"
