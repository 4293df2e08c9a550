#!/bin/sh
# Graphviz reads each character that a program prints as mere text, alone or at the end of a line.
. "$(dirname "$0")/../lib.sh"

test_case "dot accepts a figure with any punctuation"
if command -v dot >/dev/null; then
    for text in ']' '[1]' ']]>' "\\\\" '\\N' '&' '&amp;' '<' '>' '\"' '{' '|' '%' ' '; do
        printf 'async fn main(): print("%s")\n' "$text" >text.aw
        run "$AWAITLAB" trace text.aw -p js,tokio --format dot -o text.dot
        run dot -Tsvg text.dot
        expect_status 0
        expect_stderr ""
    done
else
    skip "no Graphviz"
fi
