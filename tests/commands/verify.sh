#!/bin/sh
# Runs on python3 and node if they are there. The compiled runtimes take minutes, and run only when
# REAL_RUNTIMES names their profiles, as in REAL_RUNTIMES="csharp swift tokio smol".
. "$(dirname "$0")/../lib.sh"

mkdir temporary
TMPDIR=$PWD/temporary
export TMPDIR

cat >order.aw <<'END'
async fn say(word): print(word)

async fn main():
  first = say("A")
  print("B")
  await first
  await sleep(1)
END

# has PROFILE: whether its runtime is here. If not, the case is skipped.
has() {
    case $1 in
    asyncio*) python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ;;
    trio) python3 -c 'import trio' ;;
    js | node) command -v node ;;
    *) echo " ${REAL_RUNTIMES:-} " | grep " $1 " ;;
    esac >/dev/null 2>&1 && return
    skip "$1 is not installed, or not in REAL_RUNTIMES"
    return 1
}

test_case "a missing runtime is named, with how to get it"
run env PATH=/nowhere "$AWAITLAB" verify order.aw -p swift
expect_status 3
expect_stderr_has "swift is skipped: \`swiftc\` is not on PATH; install Swift"

for profile in asyncio trio js node csharp swift tokio smol; do
    test_case "the whole language gives the model's outcomes on $profile"
    has "$profile" || continue
    cp "$ROOT"/tests/translate/*.aw .
    # An asyncio queue can be shut down only since Python 3.13, and a task start at once since 3.12.
    [ "$profile" != asyncio ] || python3 -c 'import asyncio; asyncio.QueueShutDown' 2>/dev/null ||
        rm channels.aw names.aw callbacks.aw
    run "$AWAITLAB" verify ./*.aw -p "$profile" --runs 1
    expect_status 0
    expect_stdout_has "Mismatches: 0."
done

# What `verify` runs has other names, and reports its output in another way.
for profile in trio js csharp swift tokio smol; do
    test_case "the project that emit writes for $profile runs as it says"
    has "$profile" || continue
    run "$AWAITLAB" emit "$ROOT/tests/translate/names.aw" -p "$profile" -o "$profile"
    sed 1d "$STDERR" >"$profile/commands"
    run sh -c 'cd "$1" && sh -e commands' sh "$profile"
    expect_status 0
    expect_stdout_has 'paused ["a"] true 2 true'
done

test_case "real outcomes are counted"
if has js; then
    run "$AWAITLAB" verify order.aw -p js --runs 3
    expect_status 0
    expect_stdout_has "js, on Node "
    expect_stdout_has "    3  predicted  A B"
fi

test_case "a real outcome that the model lacks is a mismatch"
if has js; then
    run "$AWAITLAB" verify order.aw -p js --set eagerness=lazy --against js --runs 1
    expect_status 1
    expect_stdout_has "    1  MISMATCH   A B"
    expect_stdout_has "    0  predicted  B A"
    run "$AWAITLAB" verify order.aw -p js --set eagerness=lazy --against js --runs 1 --json
    expect_stdout_has '"mismatches": 1'
fi

test_case "a real deadlock is seen, and its process stopped"
if has asyncio; then
    echo 'async fn main(): print("A"); await never()' >stuck.aw
    run "$AWAITLAB" verify stuck.aw -p asyncio --runs 1
    expect_status 0
    expect_stdout_has "predicted  A [deadlock]"
fi

test_case "a late run is repeated, not blamed on the model"
mkdir fake
cat >fake/node <<'END'
#!/bin/sh
[ "$1" != --print ] || exec echo Node 0
[ -e ran ] || { touch ran; printf 'B 0 0 \nT 0 3 0.1\nP 170000 4 late\nO 170000 0 \n'; exit; }
printf 'B 0 0 \nP 0 1 A\nP 0 1 B\nO 0 0 \n'
END
chmod +x fake/node
run env PATH="$PWD/fake:$PATH" "$AWAITLAB" verify order.aw -p js --runs 1
expect_status 0
expect_stdout_has "order.aw: ok (late and repeated: 1)"

test_case "an outcome that only late timers explain must come again to be a mismatch"
cat >timers.aw <<'END'
async fn later(delay): await sleep(delay); print(delay)
async fn main(): await join(later(1), later(2))
END
fake_timers() {
    cat >fake/node <<END
#!/bin/sh
[ "\$1" != --print ] || exec echo Node 0
[ -e ran ] && first=$1 || first=2
touch ran
printf 'B 0 0 \\nP 0 1 %d\\nP 0 1 %d\\nO 0 0 \\n' \$first \$((3 - first))
END
    run env PATH="$PWD/fake:$PATH" "$AWAITLAB" verify timers.aw -p js --runs 1
}
fake_timers 1
expect_stdout_has "timers.aw: ok (late and repeated: 1)"
expect_stdout_has "    1  late       2 1"
fake_timers 2
expect_stdout_has "    9  MISMATCH   2 1"

test_case "a runtime that fails is quoted"
cat >fake/node <<'END'
#!/bin/sh
[ "$1" != --print ] || exec echo Node 0
printf 'first\nsecond\n' >&2
END
run env PATH="$PWD/fake:$PATH" "$AWAITLAB" verify order.aw -p js
expect_status 2
expect_stderr "awaitlab: js: the translated program did not start:
    first
    second"

test_case "a program that cannot start does not stop the others"
echo 'async fn main(): print("poison")' >poison.aw
cat >fake/node <<'END'
#!/bin/sh
[ "$1" != --print ] || exec echo Node 0
touch "$TMPDIR/litter"
! grep -q poison main.cjs || exec echo 'SyntaxError: poison' >&2
printf 'B 0 0 \nP 0 1 A\nP 0 1 B\nO 0 0 \n'
END
run env PATH="$PWD/fake:$PATH" "$AWAITLAB" verify order.aw poison.aw order.aw -p js --runs 1
expect_status 3
expect_stdout_has "poison.aw: undecided: its translation does not build or start: SyntaxError: poison"
expect_stdout_has "Ok: 2."

test_case "an interruption ends every child"
cat >fake/node <<END
#!/bin/sh
[ "\$1" != --print ] || exec echo Node 0
echo \$\$ >'$PWD/child'
kill -TERM \$PPID
exec sleep 100
END
run env PATH="$PWD/fake:$PATH" "$AWAITLAB" verify order.aw -p js --runs 1
expect_status 143
expect test ! -d "/proc/$(cat child)"

test_case "fuzz finds a wrong dimension, and shrinks the program"
if has asyncio; then
    run "$AWAITLAB" fuzz -p asyncio --set eagerness=eager --against asyncio --seed 18 --programs 1 \
        --size 4 --runs 1 -o wrong
    expect_status 1
    shrunk=$(sed -n '1s/.*saved in //p' "$STDERR")
    expect_has "$shrunk" MISMATCH
    expect test "$(grep -c '^  ' "$shrunk")" -le 4
fi

test_case "shards add up, and a finished campaign runs nothing again"
if has js; then
    set -- "$AWAITLAB" fuzz -p js --programs 5 --size 4 --runs 1 -o shards
    if command -v parallel >/dev/null; then
        run parallel --will-cite "$@" --shard '{}/2' ::: 1 2
    else
        "$@" --shard 1/2 >/dev/null 2>&1
        run "$@" --shard 2/2
    fi
    expect_status 0
    expect_equal "$(grep -c key shards/js.1-of-2.jsonl shards/js.2-of-2.jsonl | tr -d '\n')" \
        shards/js.1-of-2.jsonl:3shards/js.2-of-2.jsonl:2
    printf '{"key": "cut sho' >>shards/js.2-of-2.jsonl
    run "$@" --json
    expect_status 0
    expect_stdout_has '"programs": 5, "runs": 5'
    expect test ! -e shards/js.1-of-1.jsonl
fi

test_case "a bad shard is refused"
run "$AWAITLAB" fuzz --shard 3/2
expect_status 2
expect_stderr_has "--shard takes I/N"

test_case "no temporary folder is left, nor a runtime's own files"
expect_equal "$(find temporary -name 'awaitlab-*' -o -name litter)" ""
