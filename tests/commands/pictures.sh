#!/bin/sh
# The fork figure and the timeline, as DOT, SVG and TikZ.
. "$(dirname "$0")/../lib.sh"

dimensions=$ROOT/corpus/dimensions
cp "$dimensions/background-write.aw" write.aw
cp "$ROOT/tests/programs/awkward-text.aw" awkward.aw
"$AWAITLAB" run awkward.aw -p js >lines

# has PROGRAM...: skips the case unless all are installed.
has() {
    for program; do
        command -v "$program" >/dev/null || { skip "$program is not installed" && return 1; }
    done
}

# The text of an SVG or DOT file, a line for each of its lines.
words_of() {
    sed 's/label=</ /; s/<[^<>]*>//g; s/&#60;/</g; s/&lt;/</g; s/&#62;/>/g; s/&gt;/>/g
        s/&#34;/"/g; s/&quot;/"/g; s/&#45;/-/g; s/&#38;/\&/g; s/&amp;/\&/g' "$1"
}

expect_awkward_lines() {
    while read -r line; do
        expect_has "$1" "$line"
    done <lines
}

# The settings in the legend of the DOT on standard output.
causes() {
    grep -A 1 labeljust "$STDOUT" | grep -o '<b>[a-z -]*</b>' | sed 's/<[^>]*>//g' | xargs
}

test_case "the figure of the background write"
run "$AWAITLAB" trace write.aw --format dot
expect_status 0
expect_equal "$(causes)" "eagerness extent reference-strength destruction"
words_of "$STDOUT" >figure
expect_equal "$(sed -n 's/.*peripheries=2, *\(.*\)>\]/\1/p' figure | sort)" "A B Ctrio
A C Bjs
A Casyncio, csharp, swift, tokio
Csmol"
smol=$(sed -n 's/^ *\(box[0-9]*\) .*Csmol.*/\1/p' figure)
expect grep -q -- "-> $smol .*»Cancel-Unstarted" figure
merge=$(sed -n 's/^ *\(box[0-9]*\) .*main is over.*/\1/p' figure)
expect_equal "$(grep -c -- "-> $merge " figure)" 2
expect_equal "$(grep -c peripheries figure)" 10

test_case "a fork is blamed on the setting that causes it"
while read -r program profiles cause; do
    run "$AWAITLAB" trace "$ROOT/corpus/$program.aw" -p "$profiles" --format dot
    expect_equal "$program: $(causes)" "$program: $cause"
done <<END
dimensions/suspension js,csharp suspension
dimensions/propagation asyncio,trio propagation
dimensions/persistence asyncio,swift persistence
dimensions/awareness asyncio,tokio awareness
dimensions/reference-strength tokio,smol reference-strength
concurrency/select-and-timeout asyncio,trio race
END
printf '%s\n' 'base = asyncio' 'direction = top-down' >top-down.ini
run "$AWAITLAB" trace "$dimensions/direction.aw" -p asyncio,top-down.ini --format dot
expect_equal "$(causes)" direction
run "$AWAITLAB" trace write.aw --schedule v1:smol --schedule v1:smol:2r1 --format dot
expect_equal "$(causes)" schedule

test_case "the figure of two profiles names the settings that why does"
while read -r program from to; do
    run "$AWAITLAB" why "$ROOT/corpus/$program.aw" "$from" "$to"
    named=$(sed -n 's/^  \([a-z-]*\) = .*/\1/p' "$STDOUT" | xargs)
    expect test -n "$named"
    run "$AWAITLAB" trace "$ROOT/corpus/$program.aw" -p "$from,$to" --format dot
    expect_equal "$program: $(causes)" "$program: $named"
done <<END
dimensions/suspension js csharp
dimensions/propagation asyncio trio
dimensions/persistence asyncio swift
dimensions/awareness asyncio tokio
dimensions/direction asyncio top-down.ini
END

# Copying extent also changes how this program ends, but not to the other profile's outcome.
test_case "a fork that leads straight to two outcomes has the cause that why gives for them"
ties=$ROOT/tests/observed/random/random-047.aw
run "$AWAITLAB" why "$ties" csharp swift --json
expect_stdout_has '"difference": "schedule"'
run "$AWAITLAB" trace "$ties" -p csharp,swift --format dot
expect_equal "$(causes)" usual-ties
expect_equal "$("$AWAITLAB" run "$ties" -p csharp --set usual-ties=oldest)" \
    "$("$AWAITLAB" run "$ties" -p swift)"

test_case "the visits of a loop are numbered"
printf '%s\n' 'async fn work(n): print(n)' 'async fn main():' '  for n in range(2):' \
    '    task = spawn work(n)' '    await task' >loop.aw
run "$AWAITLAB" trace loop.aw -p asyncio,csharp --format dot
expect_stdout_has "line 4 · visit 1"
expect_stdout_has "line 4 · visit 2"

test_case "a long loop of harmless forks is folded away"
sed 's/range(2)/range(200)/' loop.aw >long.aw
run "$AWAITLAB" trace long.aw -p asyncio,csharp --format dot
expect_status 0
expect_equal "$(grep -c peripheries "$STDOUT")" 2
expect_stdout_has "left out"

test_case "without Graphviz, it says what to install"
run env PATH=/nowhere "$AWAITLAB" trace write.aw -o figure.svg
expect_status 2
expect_stderr_has "install the package graphviz"
expect test ! -e figure.svg
run env PATH=/nowhere "$AWAITLAB" trace write.aw -o page.html
expect_status 0
expect_stderr_has "install the package graphviz"

test_case "the timeline has lanes, arrows and the inserted steps"
run env PATH=/nowhere "$AWAITLAB" trace write.aw -p swift -o timeline.svg
expect_status 0
words_of timeline.svg >timeline
expect_has timeline "slow_write#1"
expect_has timeline "1  Scope-Exit  line 8: leave_behind cancels slow_write as it ends"
# Each kind has one more in the key: a spawn, two wakes and a cancel.
for arrows in 17753b:2 0b63b6:3 c0281e:2; do
    expect_equal "$(grep -c "stroke=\"#${arrows%:*}\"" timeline.svg)" "${arrows#*:}"
done
run "$AWAITLAB" trace long.aw -p js --format svg
expect_status 3
expect_stdout_has "steps are drawn."

test_case "the figure in the README says what the product's says"
if has dot; then
    run "$AWAITLAB" trace write.aw -o figure.svg
    expect_status 0
    expect_equal "$(words_of "$ROOT/docs/forks.svg")" "$(words_of figure.svg)"
    expect_equal "$(words_of "$ROOT/docs/timeline.svg")" "$(cat timeline)"
    expect_has "$ROOT/README.md" "(docs/forks.svg)"
fi

test_case "every format is the same from run to run"
if has dot; then
    for format in text json perfetto dot svg tikz html; do
        "$AWAITLAB" trace write.aw --format $format >first
        run "$AWAITLAB" trace write.aw --format $format
        expect cmp first "$STDOUT"
    done
fi

test_case "a program's text stays text in SVG and DOT"
if has dot; then
    "$AWAITLAB" trace awkward.aw -p js -o timeline.svg
    "$AWAITLAB" trace awkward.aw -p js,trio -o figure.svg
    "$AWAITLAB" trace awkward.aw -p js,trio -o figure.dot
    expect dot -Tsvg -o drawn.svg figure.dot
    for picture in timeline figure drawn; do
        expect_lacks $picture.svg "</script>"
        words_of $picture.svg >words
        expect_awkward_lines words
    done
fi

test_case "the TikZ compiles to one page"
if has dot pdflatex pdftotext; then
    for profiles in swift swift,smol; do
        "$AWAITLAB" trace write.aw -p $profiles -o picture.tex
        run pdflatex -interaction=nonstopmode -halt-on-error picture.tex
        expect_stdout_has "(1 page,"
        run pdftotext picture.pdf -
        expect_stdout_has "Scope-Exit"
    done
fi

test_case "a program's text stays text in TikZ"
if has dot xelatex pdftotext fc-list; then
    if fc-list | grep -q 'WenQuanYi Micro Hei\|Noto Sans CJK SC'; then
        "$AWAITLAB" trace awkward.aw -p js,trio -o awkward.tex
        expect xelatex -interaction=nonstopmode -halt-on-error awkward.tex
        run pdftotext -layout awkward.pdf -
        expect_awkward_lines "$STDOUT"
    else
        skip "no Chinese font is installed"
    fi
fi
