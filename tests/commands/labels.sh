#!/bin/sh
# A profile that --set or --timers has changed never goes by its plain name.
. "$(dirname "$0")/../lib.sh"

cp "$ROOT/corpus/dimensions/background-write.aw" write.aw

# Trio already has this value, so only swift changes.
run_changed() {
    run "$AWAITLAB" "$@" --set destruction=awaited
    expect_status 0
}

expect_no_plain_swift() {
    expect_equal "$(grep -E 'swift([^*]|$)' "$STDOUT" | grep -v 'swift with destruction=awaited')" ""
}

test_case "a trace of one run names the changes in every format"
for format in text json perfetto dot svg tikz html; do
    run_changed trace write.aw -p swift --timers loose --format $format
    sed 's/\\ / /g' "$STDOUT" >words # TikZ escapes each space
    expect_has words "swift with destruction=awaited timers=loose"
done

test_case "side by side, only the changed profile has a changed title"
run_changed trace write.aw -p swift,trio
expect grep -Eq '^swift with destruction=awaited, on .*│ trio, on ' "$STDOUT"

test_case "a setting that is changed back is no change"
run "$AWAITLAB" trace write.aw -p swift --set destruction=awaited --set destruction=cancelled
expect grep -q '^swift, on ' "$STDOUT"

test_case "the number of a schedule stays with the name"
run "$AWAITLAB" trace write.aw --schedule v1:smol --schedule v1:smol --timers loose --json
expect_stdout_has '"profile":"smol","label":"smol/2 with timers=loose","changes":{"timers":"loose"}'

test_case "the fork figure marks the changed profile, and has a key"
formats="dot"
! command -v dot >/dev/null || formats="dot svg"
for format in $formats; do
    run_changed trace write.aw -p swift,trio,js --format "$format"
    expect_stdout_has "swift*, trio"
    expect_stdout_has "swift* is swift with destruction=awaited"
    expect_stdout_lacks "trio*"
    expect_no_plain_swift
done

test_case "diff marks the changed profile, and names the changes in every format"
run_changed diff write.aw -p swift,trio,js
expect_stdout_has "A B C   swift* trio"
expect_stdout_has "Changed in swift*: destruction=awaited"
expect_no_plain_swift
run_changed diff write.aw -p swift,trio --format markdown
expect_stdout_has '| A B C | swift\* trio |'
expect_stdout_has 'Changed in swift\*: destruction=awaited'
run_changed diff write.aw -p swift,trio --format latex
expect_stdout_has 'A B C & swift{*} trio'
expect_stdout_has 'Changed in swift{*}: destruction=awaited'
run_changed diff write.aw -p swift,trio --format csv
expect_stdout_has 'output,profiles,"why, against swift*",possible outcomes,changed profiles'
expect_stdout_has 'A B C,swift* trio,,"swift*: 1, trio: 1",swift with destruction=awaited'
run_changed diff write.aw -p swift,trio --json
expect_equal "$(grep -o '"changes": {[^}]*}' "$STDOUT")" '"changes": {"destruction": "awaited"}
"changes": {}'

test_case "why names the changes"
run_changed why write.aw swift js
expect_stdout_has "swift with destruction=awaited prints  A B C"
expect_stdout_has "swift* prints what js does"
expect_no_plain_swift
run_changed why write.aw swift js --json
expect_stdout_has '"from_changes": {"destruction": "awaited"}, "to_changes": {}'

test_case "the options that why suggests give the other profile's output"
run "$AWAITLAB" why write.aw js trio --timers loose
# shellcheck disable=SC2046 # the options are words
run "$AWAITLAB" run write.aw -p js $(tail -n 1 "$STDOUT")
expect_status 0
expect_stdout "$(printf 'A\nB\nC')"

test_case "step names the changes, and the options that it leaves replay its run"
echo continue >commands
run_changed step write.aw -p swift <commands
expect_stdout_has "This is swift with destruction=awaited."
# shellcheck disable=SC2046 # the options are words
run "$AWAITLAB" run write.aw -p swift $(tail -n 1 "$STDOUT")
expect_stdout "$(printf 'A\nB\nC')"
