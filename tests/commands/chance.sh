#!/bin/sh
# An outcome is called usual only where the runtime's coins leave it so.
. "$(dirname "$0")/../lib.sh"

cat >coins.aw <<'END'
async fn say(word):
  print(word); await yield_now(); print(word)
async fn main(): await join(say("a"), say("b"))
END
cat >tie.aw <<'END'
async fn give(word): return word
async fn main(): print(await race(give("a"), give("b")))
END

test_case "diff says how often chance gives the outcome in its table"
run "$AWAITLAB" diff coins.aw -p asyncio,trio
expect_stdout_has "By chance, trio prints what the table shows in about 25% of runs."
run "$AWAITLAB" diff tie.aw -p tokio,smol --json
expect_equal "$(grep -o '"chance_percent": [0-9]*' "$STDOUT")" '"chance_percent": 50'

# claim STATUS TEXT
claim() {
    echo "expect $2" >claim.expect
    run "$AWAITLAB" test coins.aw --expect claim.expect
    expect_status "$1"
}

test_case "usually: holds of a pattern that most runs match"
claim 1 "trio usually: a b a b"
expect_stdout_has "tosses coins, and gives that in about 25% of runs"
claim 0 "trio usually: a b ... | b a a b"
claim 0 "trio usually: b ... | a b b a"
claim 0 "asyncio usually: a b a b"

test_case "identify says sometimes"
run "$AWAITLAB" identify coins.aw --output "a b a b" -p asyncio,trio --vary extent
expect grep -q '^asyncio  *usually ' "$STDOUT"
expect grep -q '^trio  *sometimes ' "$STDOUT"
