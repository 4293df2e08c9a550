#!/bin/sh
# The HTML page, in headless Chromium. tests/page.js prints any console message or request, so each
# comparison of the whole output also shows that there was none.
. "$(dirname "$0")/../lib.sh"

has_browser() {
    for program in "${CHROMIUM:-chromium}" node dot; do
        command -v "$program" >/dev/null || { skip "$program is not installed" && return 1; }
    done
}

# browse PAGE <COMMANDS
browse() {
    run node "$ROOT/tests/page.js" "$1"
    expect_status 0
}

test_case "keys, jumps, outcomes, the figure and the URL"
if has_browser; then
    "$AWAITLAB" trace "$ROOT/corpus/dimensions/background-write.aw" -p swift,trio,smol -o write.html
    browse write.html <<'END'
key ArrowRight
key ArrowRight
key ArrowLeft
print location.hash
key d
print location.hash
key d
text #narration.inserted p b
text .line.current .number, .line.current .tag
key D
print location.hash
key End
key ArrowDown
text .run:nth-child(2) .printed
open #run=1&step=11
text .task.waiting > h3
key a
text .state.occupied b
key f
click [data-steps="2:21"]
print location.hash
key m
print { const s = document.querySelector("select"); s.selectedIndex = 1; s.dispatchEvent(new Event("change")); location.hash }
text .run:nth-child(3) code
key s
key ArrowRight
print document.querySelector(".lanes .here").dataset.steps
print { const before = getComputedStyle(document.body).color; document.getElementById("theme").click(); before !== getComputedStyle(document.body).color }
open #run=99&step=-4&view=constructor
text #position
END
    expect_stdout "#run=0&step=1
#run=0&step=5
destruction = cancelled: 
8 | ◀ swift | trio | smol
#run=0&step=5
A | B | C
mainwaiting for the tasks of its scope: slow_write#1 | slow_write#1waiting for a timer
● Await 1 | ● Ending | ● Await 1
#run=2&step=21&view=forks
#run=3&step=0&picks=3
A | C
3:1
true
0 of 26"
fi

test_case "a lazy call shows as a state machine that has not started"
if has_browser; then
    "$AWAITLAB" trace "$ROOT/corpus/dimensions/eagerness.aw" -p tokio -o lazy.html
    browse lazy.html <<'END'
open #step=4&view=functions
text .state.occupied b, .function:first-child > p
END
    expect_stdout "● Unstarted | A coroutine in greeting, never polled: it runs only when awaited or spawned. | ● Running"
fi

test_case "a changed profile is marked at every step, and the page names its changes"
if has_browser; then
    "$AWAITLAB" trace "$ROOT/corpus/dimensions/background-write.aw" -p swift,trio \
        --set destruction=awaited -o changed.html
    browse changed.html <<'END'
text #narration h2
key ArrowRight
text #narration small, .line.current .tag, .run button
print document.getElementById("changes").checkVisibility()
text #changes
END
    expect_stdout "swift with destruction=awaited, on the default schedule
swift*, time 0 s | ◀ swift* | trio | swift* | trio
true
swift* is swift with destruction=awaited"
fi

test_case "output can be hidden and revealed, and stays text"
if has_browser; then
    cp "$ROOT/tests/programs/awkward-text.aw" "<b>&.aw"
    "$AWAITLAB" trace "<b>&.aw" -p js,trio -o awkward.html
    browse awkward.html <<'END'
open #step=99&output=hidden&view=forks
text .output
print document.querySelectorAll("svg, .printed, .coming").length
print document.querySelector("main").innerText.includes("expect")
click #hide
text .run:first-child .printed
print document.querySelector(".forks").textContent.includes('a\\N "q" 100%')
key o
print location.hash.endsWith("output=hidden")
text h1
END
    expect_stdout "What will it print? | What will it print?
0
false
$("$AWAITLAB" run "<b>&.aw" -p js | awk '{ printf "%s%s", (NR > 1 ? " | " : ""), $0 }')
true
true
<b>&.aw"
fi

test_case "past 10,000 steps the page says what it leaves out, and stays small"
if has_browser; then
    printf '%s\n' 'async fn main():' '  for n in range(9000):' '    print(n)' '    await sleep(1)' >long.aw
    run "$AWAITLAB" trace long.aw -p js -o long.html
    expect_status 3
    browse long.html <<'END'
key End
key ArrowLeft
text #position, #notice
print document.querySelectorAll("*").length < 300
key s
print /^The swimlanes end at step \d+/.test(document.querySelector(".beyond").textContent)
END
    expect_stdout "9999 of 10000 | Only the first 10,000 steps are here. The rest is left out for js.
true
true"
fi
