#!/bin/sh
# A schedule replays the run that it was made for, or is refused.
. "$(dirname "$0")/../lib.sh"

cat >pair.aw <<'END'
async fn say(word): print(word)
async fn main():
  a = spawn say("a"); b = spawn say("b")
  await a; await b
END

# schedule_of ARGUMENT...: the first schedule in a command's JSON.
schedule_of() {
    "$AWAITLAB" "$@" --json | grep -o '"schedule": "[^"]*"' | head -n 1 | cut -d '"' -f 4
}

# refused FILE SCHEDULE CAUSE [OPTION...]
refused() {
    file=$1 schedule=$2 cause=$3
    shift 3
    for command in run trace; do
        run "$AWAITLAB" $command "$file" -p tokio --schedule "$schedule" "$@"
        expect_status 2
        expect_stdout ""
        expect_stderr_has "$cause"
    done
}

test_case "a schedule names its choices, and outlives a change that leaves its run alone"
swapped=$(schedule_of explore pair.aw -p tokio --find "b a")
expect_equal "$(echo "$swapped" | grep -c '^v2:tokio:.*-start-say\.2.*:[0-9a-f]\{8\}$')" 1
(echo "// A new first line." && cat pair.aw) >commented.aw
run "$AWAITLAB" run commented.aw -p tokio --schedule "$swapped"
expect_stdout "$(printf 'b\na')"

test_case "one that now leads to another outcome is refused, even the default one"
sed 's/"b"/"c"/' pair.aw >reworded.aw
refused reworded.aw "$swapped" "leads to another outcome"
refused reworded.aw "$(schedule_of run pair.aw -p tokio)" "leads to another outcome"
(cat pair.aw && echo '  throw "boom"') >failing.aw
refused failing.aw "$swapped" "leads to another outcome"

test_case "so is one whose choice now falls on another task"
sed 's/say/tell/g' pair.aw >renamed.aw
refused renamed.aw "$swapped" "names a task that is not the one at that point"

test_case "so is one that was cut short in copying"
refused pair.aw "${swapped%?}" "the eight digits that end a schedule"
refused pair.aw "${swapped%:*}" "the rest of the schedule"

test_case "the schedule of an endless run is checked as far as it was shown"
printf 'async fn main():\n  print("up")\n  while true: await sleep(1)\n' >server.aw
endless=$(schedule_of explore server.aw -p tokio)
run "$AWAITLAB" run server.aw -p tokio --schedule "$endless" --max-steps 1000
expect_status 3
expect_stdout up
sed 's/up/down/' server.aw >other.aw
refused other.aw "$endless" "leads to another outcome"
sed 's/true/false/' server.aw >ends.aw
refused ends.aw "$endless" "leads to another outcome"

test_case "a version 1 schedule is given back as one of today, for the same run"
upgraded=$(schedule_of run pair.aw -p tokio --schedule v1:tokio:4r2)
expect_equal "${upgraded%:*}" "v2:tokio:4-start-say.2"
run "$AWAITLAB" run pair.aw -p tokio --schedule "$upgraded"
expect_stdout "$(printf 'b\na')"

test_case "in version 1 no time passed during a loop"
cat >poll.aw <<'END'
done = false
async fn finish(): await sleep(0.001); done = true
async fn main():
  t = spawn finish()
  for i in range(20000): await yield_now()
  print(done)
END
run "$AWAITLAB" run poll.aw -p asyncio --schedule v1:asyncio
expect_stdout false
run "$AWAITLAB" run poll.aw -p asyncio \
    --schedule "$(schedule_of run poll.aw -p asyncio --schedule v1:asyncio)"
expect_stdout false

test_case "so one whose run was endless for that reason is refused"
sed 's/for i in range(20000)/while not done/' poll.aw >spin.aw
refused spin.aw v1:tokio "now time does" --max-steps 1M

test_case "in version 1 a lone thread paused at a first write only if the first item said so"
cat >write.aw <<'END'
async fn say(): print("other")
async fn main():
  a, b = pipe()
  n = 0
  while n < 200: n += 1
  t = spawn say()
  await a.write("xy")
  while n < 400: n += 1
  print(await b.read(2))
  await t
END
run "$AWAITLAB" run write.aw -p tokio-current-thread --schedule v1:tokio-current-thread:3s0.1
expect_stdout "$(printf 'x\nother')"
run "$AWAITLAB" run write.aw -p tokio-current-thread \
    --schedule v1:tokio-current-thread:1r0.1,0s0.1
expect_stdout "$(printf 'other\nxy')"
