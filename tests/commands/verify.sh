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
    trio) python3 -c 'import trio; assert int(trio.__version__.split(".")[1]) >= 23' ;;
    js | node) command -v node ;;
    *) echo " ${REAL_RUNTIMES:-} " | grep " $1 " ;;
    esac >/dev/null 2>&1 && return
    skip "$1 is missing or too old, or not in REAL_RUNTIMES"
    return 1
}

test_case "a missing runtime is named, with how to get it"
run env PATH=/nowhere "$AWAITLAB" verify order.aw -p swift
expect_status 3
expect_stderr_has "swift is skipped: \`swiftc\` is not on PATH; install Swift"

# pretend TOOL VERSION: a runtime of that version, on which every program prints "wrong".
mkdir old
pretend() {
    cat >"old/$1" <<END
#!/bin/sh
case \$1 in -*) echo '$2' && exit ;; esac
printf 'B 0 0 \\nP 0 5 wrong\\nO 0 0 \\n'
END
    chmod +x "old/$1"
}

test_case "a runtime that is too old is skipped, with the version that it needs"
pretend cargo cargo
while IFS='|' read -r profile tool version reason; do
    pretend "$tool" "$version"
    run env PATH="$PWD/old" "$AWAITLAB" verify order.aw -p "$profile" --runs 1
    expect_status 3
    expect_stderr "awaitlab: $profile is skipped: it needs $reason"
done <<'END'
asyncio|python3|Python 3.9.18|Python 3.11 or later, but found 3.9.18
asyncio-eager|python3|Python 3.11.7|Python 3.12 or later, but found 3.11.7
trio|python3|Trio 0.30.0, Python 3.10.13|Python 3.11 or later, but found 3.10.13
trio|python3|Trio 0.22.2, Python 3.13.0|Trio 0.23 or later, but found 0.22.2
node|node|Node 8.17.0|Node 18 or later, but found 8.17.0
csharp|dotnet|6.0.100|.NET SDK 8 or later, but found 6.0.100
swift|swiftc|Apple Swift version 5.10 (swiftlang)|Swift version 6 or later, but found 5.10
smol|rustc|rustc 1.63.0|rustc 1.80 or later, but found 1.63.0
END

test_case "a program that needs a later Python is undecided, and is run on that Python"
while IFS='|' read -r old new purpose body; do
    echo "async fn main(): $body" >new.aw
    pretend python3 "Python $old"
    run env PATH="$PWD/old" "$AWAITLAB" verify new.aw -p asyncio --runs 1
    expect_status 3
    expect_stdout_has "new.aw: undecided: it needs Python $new or later for $purpose, but found $old"
    run env PATH="$PWD/old" "$AWAITLAB" verify order.aw -p asyncio --runs 1
    expect_stdout_has "MISMATCH   wrong"
    pretend python3 "Python $new.0rc1"
    run env PATH="$PWD/old" "$AWAITLAB" verify new.aw -p asyncio --runs 1
    expect_stdout_has "MISMATCH   wrong"
done <<'END'
3.12.9|3.13|a channel|ends = channel(1)
3.11.7|3.12|`timeout`|await timeout(1, sleep(2))
END

test_case "fuzz does not trust the runs that a journal has from too old a runtime"
pretend python3 "Python 3.13.0"
set -- env PATH="$PWD/old" "$AWAITLAB" fuzz -p asyncio --seed 5 --programs 1 --runs 1 --shrink 0 -o aged
run "$@"
expect_status 1
sed -i 's/3\.13\.0/3.12.1/' aged/*.jsonl
pretend python3 "Python 3.12.1"
run "$@"
expect_status 3
expect_stderr_has "seed 5 is undecided: it needs Python 3.13 or later for a channel"

for profile in asyncio trio js node csharp csharp-ui swift tokio smol; do
    test_case "the whole language gives the model's outcomes on $profile"
    has "$profile" || continue
    cp "$ROOT"/tests/translate/*.aw .
    run "$AWAITLAB" verify ./*.aw -p "$profile" --runs 1
    expect_stdout_has "Mismatches: 0."
    if [ "$profile" = asyncio ] && ! python3 -c 'import asyncio; asyncio.QueueShutDown' 2>/dev/null; then
        expect_equal "$(grep ': undecided' "$STDOUT" | grep -v 'it needs Python')" ""
        expect_stdout_has ": ok"
    else
        expect_status 0
    fi
done

# What `verify` runs has other names, and reports its output in another way.
for profile in trio js csharp csharp-ui swift tokio smol; do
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
[ "$1" != --print ] || exec echo Node 26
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
[ "\$1" != --print ] || exec echo Node 26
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
[ "$1" != --print ] || exec echo Node 26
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
[ "$1" != --print ] || exec echo Node 26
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
[ "\$1" != --print ] || exec echo Node 26
echo \$\$ >'$PWD/child'
kill -TERM \$PPID
exec sleep 100
END
run env PATH="$PWD/fake:$PATH" "$AWAITLAB" verify order.aw -p js --runs 1
expect_status 143
expect test ! -d "/proc/$(cat child)"

test_case "fuzz finds a wrong dimension, and shrinks the program"
if has asyncio; then
    run "$AWAITLAB" fuzz -p asyncio --set eagerness=eager --against asyncio --seed 13 --programs 1 \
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
