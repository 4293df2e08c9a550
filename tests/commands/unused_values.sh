#!/bin/sh
# A statement that would do nothing is a habit from another language, and gets a warning with advice.
. "$(dirname "$0")/../lib.sh"

# try_lines TEXT: runs lines of a function that has the variable x, from line 3.
try_lines() {
    printf 'async fn main():\n  x = 4\n  %b\n' "$1" >p.aw
    run "$AWAITLAB" run p.aw -p js
}

# warns TEXT PLACE ADVICE
warns() {
    try_lines "$1"
    expect_status 0
    expect_stderr_has "p.aw:$2: warning: this value is never used"
    expect_stderr_has "$3"
}

test_case "a value that nothing uses gets a warning at its place"
warns 'x == 2' 3:3 "write \`=\` to assign"
warns '--x' 3:3 "write \`-= 1\`"
warns 'x = 1\n  - 2' 4:3 "to continue it"
warns 'x //= 2' 3:3 "\`//\` starts a comment"
warns 'fn add(a, b):\n    a + b' 4:5 "write \`return\`"
warns 'try: yield_now\n  catch: pass' 3:8 "write \`f()\`"

test_case "an expression that may have a purpose still runs"
for lines in '"a docstring"; none; print(x)' 'x and print(x)' '[print(x)]' \
    'async fn say(): print(x); return 1\n  1 + await say()' 'try: 1 + none\n  catch: print(x)' \
    'fn fail(): 1 / 0\n  print(try fail() catch -> x)'; do
    try_lines "$lines"
    expect_status 0
    expect_stdout 4
    expect_stderr ""
done
