#!/bin/sh
# What every command shares: help, options, profiles, colour and failed writes.
. "$(dirname "$0")/../lib.sh"

cp "$ROOT/corpus/dimensions/background-write.aw" write.aw

# refuses MESSAGE ARGUMENT...
refuses() {
    message=$1
    shift
    run "$AWAITLAB" "$@"
    expect_status 2
    expect_stdout ""
    expect_stderr_has "$message"
}

test_case "every command has help that fits 80 columns"
run "$AWAITLAB" --help
expect_status 0
commands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z]\{1,\}\) .*/\1/p' "$STDOUT")
expect test "$(echo "$commands" | wc -l)" -ge 7
for command in $commands; do
    run "$AWAITLAB" "$command" --help
    expect_status 0
    expect_stdout_has "Usage: awaitlab $command"
    expect_equal "$(awk 'length > 80' "$STDOUT")" ""
done

# usual_line COMMAND: the least that the command needs.
usual_line() {
    case $1 in
    run | explore | emit | step) echo "$1 write.aw -p js" ;;
    why) echo "why write.aw js trio" ;;
    identify) echo "identify write.aw --output A --vary extent" ;;
    space) echo "space write.aw --vary extent" ;;
    verify) echo "verify write.aw -p js" ;;
    fuzz) echo "fuzz -p js" ;;
    distinguish) echo "distinguish js trio --max-lines 6 --max-sketches 100" ;;
    examples) echo "examples extent" ;;
    profiles) echo profiles ;;
    *) echo "$1 write.aw" ;;
    esac
}

# usually COMMAND ARGUMENT...: with no real runtime to be found, `verify` and `fuzz` end at once.
usually() {
    line=$(usual_line "$1")
    shift
    # shellcheck disable=SC2086 # the line is words
    run env PATH=/nowhere "$AWAITLAB" $line "$@" </dev/null
}

test_case "the manual's table of shared options holds for every command"
# shellcheck disable=SC2016 # the quotes are Markdown's
sed -n '/^## Shared options/,/^## [^S]/s/^| `\(-[^`]*\)` | \([^|]*\)|.*/\1|\2/p' \
    "$ROOT/docs/commands.md" | sed 's/PROFILE/js/; s/KEY=VALUE/workers=1/; s/language NAME/language aw/; s/NAME/main/' >shared
expect_equal "$(wc -l <shared)" 7
while IFS='|' read -r option exceptions; do
    for command in $commands; do
        rm -rf PATH
        # shellcheck disable=SC2086 # the option and its value
        usually "$command" $option
        case $exceptions in
        *"\`$command\`"*) expect_stderr_has "$command has no option ${option%% *}" ;;
        *) expect_stderr_lacks "has no option" ;;
        esac
    done
done <shared

test_case "the file of -o gets what standard output would, with the same status"
for command in $commands; do
    case $command in
    step | emit | fuzz) continue ;;
    examples) json= ;;
    *) json=--json ;;
    esac
    for format in '' $json; do
        rm -f written
        usually "$command" ${format:+"$format"} -o -
        cp "$STDOUT" printed
        # shellcheck disable=SC2046 # the line is words
        PATH=/nowhere "$AWAITLAB" $(usual_line "$command") ${format:+"$format"} >plain 2>/dev/null
        status=$?
        usually "$command" ${format:+"$format"} -o written
        expect_status "$status"
        expect_stdout ""
        expect cmp plain written
        expect cmp plain printed
    done
done

test_case "the version"
run "$AWAITLAB" --version
expect grep -Eq '^awaitlab [0-9]+\.[0-9]+\.[0-9]+$' "$STDOUT"

test_case "misspellings get a suggestion"
refuses "did you mean \`explore\`?" explor write.aw
refuses "did you mean --schedule?" run write.aw -p js --shedule x
refuses "did you mean \`tokio\`?" run write.aw -p tokyo
refuses "did you mean \`extent\`?" run write.aw -p js --set extnt=dynamic
expect_stderr_has "usual-exit"
refuses "The values are strict, loose" run write.aw -p js --timers late

test_case "bad usage is named"
refuses "Usage:"
refuses "asyncio, trio, js" run write.aw
refuses "asyncio, trio, js" explore write.aw
refuses "takes one profile" run write.aw -p js,trio
refuses "too few arguments" why write.aw js
refuses "unexpected argument" run write.aw write.aw -p js
refuses "needs a value" run write.aw -p
refuses "--json takes no value" run write.aw -p js --json=1
refuses "run has no option -x" run write.aw -x
refuses "whole number" run write.aw -p js --max-steps -1
refuses "takes a number from" run write.aw -p js --max-memory 99999999999G
refuses "not both" run write.aw -p js --seed 1 --schedule v1:js
refuses "cannot read absent.aw: No such file" run absent.aw -p js
refuses "cannot read .: Is a directory" run . -p js
refuses "cannot read absent.ini" run write.aw -p absent.ini

test_case "options go on either side of the file, which may be standard input"
run "$AWAITLAB" run --profile=JavaScript --max-memory 64MiB - <write.aw
expect_stdout "$(printf 'A\nC\nB')"

test_case "a profile file works wherever a name does"
printf 'base = swift\r\ndestruction = awaited\r\n' >'my swift.ini'
run "$AWAITLAB" run write.aw -p 'my swift.ini' --json
expect_stdout_has '"profile": "my swift", "output": ["A", "B", "C"]'
expect_stdout_has '"schedule": "v2:swift:'
cp 'my swift.ini' swift.ini
run "$AWAITLAB" diff write.aw -p swift,swift.ini,swift
expect grep -Eq '^A C +swift$' "$STDOUT"
expect grep -Eq '^A B C +swift.ini ' "$STDOUT"
echo 'workers = many' >>swift.ini
refuses "swift.ini:3:11: error:" explore write.aw -p swift.ini

test_case "profiles shows the dimensions from the data"
run "$AWAITLAB" profiles
expect grep -Eq '^ +semi-eager +swift$' "$STDOUT"
expect grep -Eq '^ +weak +asyncio smol$' "$STDOUT"
run "$AWAITLAB" profiles -p trio,js --format csv
expect_stdout_has "reference-strength,–,strong"
run "$AWAITLAB" profiles trio --set workers=3 --json
expect_stdout_has '"workers": 3'
run "$AWAITLAB" profiles trio
expect_stdout_has "it is waited for"

test_case "check is silent on a clean program, and reports a faulty one"
run "$AWAITLAB" check write.aw -p tokio
expect_status 0
expect_stderr ""
echo 'fn main(): print(x)' >faulty.aw
refuses "faulty.aw:1:18: error:" check faulty.aw
run "$AWAITLAB" check faulty.aw -o faults
expect_status 2
expect_has faults "faulty.aw:1:18: error:"
run "$AWAITLAB" check faulty.aw --json
expect_status 2
expect_stdout_has '"ok": false, "diagnostics": [{"severity": "error", "line": 1, "column": 18'

test_case "colour needs a terminal, and no NO_COLOR"
escape=$(printf '\033')
run "$AWAITLAB" diff write.aw
expect_stdout_lacks "$escape"
if command -v script >/dev/null; then
    run env TERM=xterm NO_COLOR= script -qec "\"\$AWAITLAB\" diff write.aw" /dev/null
    expect_stdout_has "${escape}[1mOUTPUT"
    run env TERM=xterm NO_COLOR=1 script -qec "\"\$AWAITLAB\" diff write.aw" /dev/null
    expect_stdout_has "OUTPUT"
    expect_stdout_lacks "$escape"
fi

test_case "a full disk and a closed pipe are errors"
printf 'fn main():\n  while true: print("y")\n' >yes.aw
for arguments in "diff write.aw" "run yes.aw -p js" --help; do
    run sh -c "\"\$AWAITLAB\" $arguments >/dev/full"
    expect_status 2
    expect_stderr_has "No space left"
done
{ "$AWAITLAB" run yes.aw -p js 2>said; echo $? >status; } | head -n 1 >/dev/null
expect_equal "$(cat status)" 2
expect_has said "Broken pipe"

test_case "-o replaces a file whole or not at all, and keeps its mode and links"
mkdir out && echo old >out/table && chmod 640 out/table && ln -s out/table link
run sh -c "ulimit -f 1; \"\$AWAITLAB\" profiles --traits -o link"
expect_status 2
expect_equal "$(cat out/table) $(ls -A out)" "old table"
run "$AWAITLAB" profiles -o link
expect_has out/table "eagerness"
expect test -L link
expect_equal "$(find out -type f -perm 640)" out/table
