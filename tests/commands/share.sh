#!/bin/sh
# What comes with the program: the examples, the man page, completion and the editors' files.
. "$(dirname "$0")/../lib.sh"

test_case "examples lists every program of the corpus, each with a summary"
run "$AWAITLAB" examples
expect_status 0
expect_equal "$(sed -n 's/^\([^ ]*\.aw\)  *[^ ].*/\1/p' "$STDOUT")" \
    "$(cd "$ROOT/corpus" && printf '%s\n' */*.aw | LC_ALL=C sort)"

test_case "examples prints one by its name, with or without topic and extension"
for name in extent extent.aw dimensions/extent dimensions/extent.aw; do
    run "$AWAITLAB" examples "$name"
    expect cmp "$STDOUT" "$ROOT/corpus/dimensions/extent.aw"
done
run "$AWAITLAB" examples eagernes
expect_status 2
expect_stderr_has "did you mean \`eagerness\`?"

test_case "examples -o copies the corpus, but never over an earlier copy"
run "$AWAITLAB" examples -o 'my examples'
expect diff -r "$ROOT/corpus/dimensions" 'my examples/dimensions'
echo mine >'my examples/dimensions/extent.aw'
run "$AWAITLAB" examples -o 'my examples'
expect_status 2
expect_equal "$(cat 'my examples/dimensions/extent.aw')" mine

page=$(dirname "$AWAITLAB")/awaitlab.1
test_case "the man page has every command and option"
sed 's/\\-/-/g; s/\\&//' "$page" >plain
sed -n 's/^    [CL](\([a-z]*\)).*/.SS awaitlab \1 /p' "$ROOT/src/results/command.h" >wanted
sed -n 's/^    O([A-Z_]*, "\([a-z-]*\)".*/--\1/p' "$ROOT/src/results/options.h" >>wanted
expect test "$(wc -l <wanted)" -gt 40
while IFS= read -r line; do
    expect grep -qF -e "$line" plain
done <wanted

test_case "the man page formats without a warning"
if command -v groff >/dev/null; then
    run groff -man -ww -Tascii -P-cbou "$page"
    expect_stderr ""
    expect_stdout_has "-p, --profile PROFILE"
else
    skip "no groff"
fi

# completes WANTED WORD...: what bash offers for the last word.
completes() {
    wanted=$1
    shift
    # shellcheck disable=SC2016 # bash expands it
    run bash -c '. "$ROOT/share/completion/awaitlab"; COMP_WORDS=(awaitlab "$@") COMP_CWORD=$#
        _awaitlab "$AWAITLAB" "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
        echo "${COMPREPLY[*]}"' bash "$@"
    expect_stdout "$wanted"
}

test_case "bash completes commands, options, profiles, settings and examples"
completes "explore" exp
completes "--seed" run a.aw --see
completes "" check --see
completes "--profile" diff --pro
completes "js,trio" diff -p js,tr
completes "swift" why a.aw js sw
completes "eagerness=" run --set eag
completes "dimensions/extent.aw" examples dimensions/ex
completes "" run a

sorted() { tr -cs 'a-z_' '\n' | grep . | sort; }
vim_words() { sed -n "s/^syntax keyword awaitlab$1 //p" "$ROOT/share/vim/syntax/awaitlab.vim"; }
vscode_words() {
    sed -n "/\"$1.awaitlab\"/{n; s/.*(\\(.*\\)).*/\\1/p; }" "$ROOT/share/vscode/awaitlab.tmLanguage.json"
}

# highlights VIM_GROUP VSCODE_SCOPE WORDS
highlights() {
    expect_equal "$(vim_words "$1" | sorted)" "$(echo "$3" | sorted)"
    expect_equal "$(vscode_words "$2" | sorted)" "$(echo "$3" | sorted)"
}

# The parser and the resolver know `scope`, `pending`, `stdin` and `drop` by their place.
test_case "the editors know exactly the language's words"
highlights Keyword keyword.control \
    "scope $(sed -n 's/^"\([a-z]*\)" *return TOKEN.*/\1/p' "$ROOT/lang/scanner.l")"
highlights Constant constant.language \
    "pending stdin $(sed -n 's/^"\([a-z]*\)" *return constant.*/\1/p' "$ROOT/lang/scanner.l")"
highlights Builtin support.function \
    "drop $(sed -n '/METHOD_TABLE/q; s/^    X([A-Z_]*, *"\([a-z][a-z_]*\)".*/\1/p' "$ROOT/lang/builtins.h")
    $(cd "$ROOT/lang/library" && printf '%s\n' [a-z]*.aw | sed 's/\.aw$//')"

test_case "Vim highlights a program"
if vim --version 2>/dev/null | grep -q +syntax; then
    printf '%s\n' 'await sleep(2.5, "a\"//b") // note' >a.aw
    run vim -es -N -u NONE -i NONE --cmd "set runtimepath^=$ROOT/share/vim" \
        --cmd 'filetype plugin on | syntax on' a.aw -c \
        'call writefile(map([1, 7, 15, 20, 24, 33], "synIDattr(synID(1, v:val, 1), \"name\")"), "groups")' \
        -c quit
    expect_equal "$(sed 's/awaitlab//' groups | xargs)" "Keyword Builtin Number Escape String Comment"
else
    skip "no Vim"
fi
