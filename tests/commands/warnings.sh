#!/bin/sh
# The four warnings, from `check` and from `run`, and the explanations of deadlocks.
. "$(dirname "$0")/../lib.sh"

# Usage: both_warn FILE PROFILE PLACE WORDS
both_warn() {
    for command in check run; do
        run "$AWAITLAB" "$command" "$1" -p "$2"
        expect_status 0
        expect_stderr_has "$1:$3"
        expect_stderr_has "$4"
    done
}

neither_warns() {
    for command in check run; do
        run "$AWAITLAB" "$command" "$1" -p "$2"
        expect_status 0
        expect test ! -s "$STDERR"
    done
}

program() {
    name=$1
    shift
    printf '%s\n' 'async fn main():' "$@" '  await sleep(2)' \
        'async fn work(): await sleep(1)' 'async fn fail(): throw "boom"' >"$name"
}

test_case "a coroutine that is never awaited"
program call.aw '  work()'
both_warn call.aw asyncio 2:3 "never awaited"
neither_warns call.aw js
program unread.aw '  nap = sleep(1)'
both_warn unread.aw tokio 2:9 "never awaited"
program later.aw '  nap = sleep(1)' '  await (async fn(): await nap)()'
neither_warns later.aw tokio

test_case "an error that is never retrieved"
program lost.aw '  task = spawn fail()'
both_warn lost.aw asyncio "" "nobody retrieve"
program eager.aw '  fail()'
both_warn eager.aw js "" "nobody retrieve"
program caught.aw '  task = spawn fail()' '  try await task catch e -> e'
neither_warns caught.aw asyncio

test_case "an error that a group keeps, and nobody asks for"
program group.aw '  scope as g: g.spawn(fail()); await sleep(1)'
run "$AWAITLAB" run group.aw -p swift
expect_stderr_has "nobody retrieved its error: boom"

test_case "a task that its dropped handle ends"
program discarded.aw '  spawn work()'
both_warn discarded.aw smol 2:3 "handle"
neither_warns discarded.aw tokio
program dropped.aw '  task = spawn work()' '  drop(task)'
both_warn dropped.aw smol 3: "handle"
program owned.aw '  detach work()' '  scope: spawn work()'
neither_warns owned.aw smol

test_case "check names the profiles, unless the warning holds under all of them"
run "$AWAITLAB" check discarded.aw
expect_stderr_has "warning: under smol: the task work"
run "$AWAITLAB" check call.aw -p trio,tokio --json
expect_stdout_has '"the coroutine work is never awaited'

test_case "a sync_mutex that is held across an await"
program held.aw '  with sync_mutex():' '    await work()'
both_warn held.aw tokio 3:5 "the sync_mutex locked at line 2 is held"
program released.aw '  with sync_mutex(): task = spawn (async fn(): await work())' '  await task'
neither_warns released.aw tokio

test_case "block_on inside a task"
program nested.aw '  block_on(work())'
run "$AWAITLAB" check nested.aw
expect_stderr_has "nested.aw:2:3: warning: under asyncio, trio, js, swift, tokio: block_on cannot be called inside a task"
run "$AWAITLAB" run nested.aw -p tokio
expect_status 1
expect_stderr_has "nested.aw:2:3: error: uncaught error: block_on cannot"

test_case "explore explains the sync-mutex deadlock"
run "$AWAITLAB" explore "$ROOT/corpus/locks/sync-mutex-deadlock.aw" -p tokio-current-thread
expect_stdout_has "update#2 blocks worker 0 at line 3 for a sync_mutex that update#1 has held"
expect_stdout_has "update#1 waits at line 4 for a timer, but every worker is blocked"

test_case "explore explains the lost wake-up"
run "$AWAITLAB" explore "$ROOT/corpus/futures/lost-wake-up.aw" -p tokio
expect_stdout_has "main waits at line 8 for a wake-up: the poll function at line 3 returned"
expect_stdout_has "nothing has kept its waker"
