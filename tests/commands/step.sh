#!/bin/sh
# The stepper.
. "$(dirname "$0")/../lib.sh"

cp "$ROOT/corpus/dimensions/background-write.aw" write.aw

# step PROFILE COMMAND...: runs the commands on write.aw.
step() {
    profile=$1
    shift
    printf '%s\n' "$@" >commands
    run "$AWAITLAB" step write.aw -p "$profile" <commands
}

# The numbers and rules of the steps that were shown.
shown() {
    sed -n 's/^ *\([0-9]\{1,\}\) [0-9 ]*\(» \)\{0,1\}\([A-Z][A-Za-z-]*\) .*/\1:\3/p' "$STDOUT" | xargs
}

test_case "forwards and back"
step swift "" "step 2" back "goto 6" "back 99"
expect_status 0
expect_equal "$(shown)" "1:Schedule 2:Block-Wait 3:Async-App 2:Block-Wait 6:Scope-Exit"
expect_stdout_has "At the start."

test_case "breakpoints on a line, a rule and a dimension"
step swift "break 12" "break cancel-unstarted" "break destruction" c c c clear c
expect_equal "$(shown)" "6:Scope-Exit 10:Cancel-Unstarted 11:Print 17:Sleep 23:Print"
expect_stdout_has "The run is over after step 25: ok"

test_case "the state is the same whichever way it is reached"
step trio "goto 11" tasks queues
sed -n '/tasks$/,$p' "$STDOUT" >forwards
expect_has forwards "main waits for the tasks of its scope: slow_write#1, in leave_behind:8 < main:11
  slow_write#1 waits for a timer, in slow_write:4"
expect_has forwards "timers:  slow_write#1 at 2"
step trio continue "goto 11" tasks queues
expect_equal "$(sed -n '/tasks$/,$p' "$STDOUT")" "$(cat forwards)"

test_case "variables"
printf '%s\n' 'limit = 2' 'async fn main():' '  items = [1, "two", range(99)]' '  print(1)' >data.aw
printf '%s\n' 'break print' continue variables >commands
run "$AWAITLAB" step data.aw -p js <commands
expect_stdout_has 'globals:
  limit = 2
main, in main:
  items = [1, "two", [0, 1, 2, 3, 4, 5, 6, 7, …]]'

test_case "a choice changes the run, and run replays its schedule"
step smol actions "choose 2" continue output
expect_stdout_has "2. give a worker to slow_write#1 at line 3"
expect_stdout_has "(step) output
A
C"
run "$AWAITLAB" run write.aw -p smol --schedule "$(sed -n 's/^--schedule //p' "$STDOUT")"
expect_stdout "A
C"

test_case "mistakes are named, and the session goes on"
step js stpe "step x" "break 99" "break extnt" "break return" "choose 1" "tasks 3" step
expect_status 2
expect_equal "$(shown)" "1:Schedule"
for message in "mean \`step\`" "not \`x\`" "no line 99" "mean \`extent\`" "--level all" \
    "no choice here" "usage: tasks"; do
    expect_stderr_has "$message"
done
run "$AWAITLAB" step write.aw
expect_status 2
expect_stderr_has "one profile"

test_case "a terminal gets line editing and a history, and Ctrl-C ends a move unless ignored"
if command -v tmux >/dev/null; then
    terminal() { tmux -S "$PWD/socket" -f /dev/null "$@"; }
    shows() {
        for _ in $(seq 300); do
            terminal capture-pane -p | grep -q "$1" && return
            sleep 0.1
        done
        return 1
    }
    terminal new-session -d "$AWAITLAB" step write.aw -p swift
    expect shows '^(step)'
    terminal send-keys "tep 3" C-a s Enter
    expect shows '^   3 .*Async-App'
    terminal send-keys Up Enter
    expect shows '^   6 .*Scope-Exit'
    printf '%s\n' 'async fn main():' '  while true: await yield_now()' >endless.aw
    terminal new-window "$AWAITLAB" step endless.aw -p js --max-steps 9000000G
    expect shows '^Enter takes'
    terminal send-keys continue Enter
    expect shows '^(step) continue'
    sleep 1
    terminal send-keys C-c
    expect shows '[0-9]\{4,\} .* main: '
    terminal new-window env --ignore-signal=INT "$AWAITLAB" step write.aw -p swift
    expect shows '^(step)$'
    terminal send-keys C-c
    terminal send-keys "step 3" Enter
    expect shows '^   3 .*Async-App'
    terminal kill-server
else
    skip "tmux is not installed"
fi
