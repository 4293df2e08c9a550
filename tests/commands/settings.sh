#!/bin/sh
# Each setting means one thing: what shows it, where it acts, and how older files spell it.
. "$(dirname "$0")/../lib.sh"

programs=$ROOT/tests/programs/settings

# Prints the values of a setting: all of them, or two of a number's.
values_of() {
    case $1 in
    workers | blocking-threads) echo 1 2 ;;
    budget | shutdown-timeout) echo 0 1 ;;
    timer-floor) echo 0 1000 ;;
    poll-time) echo 0 1000000 ;;
    *) "$AWAITLAB" profiles js --set "$1=?" 2>&1 | sed 's/.*The values are //; s/,//g' ;;
    esac
}

# outcomes_with KEY VALUE: what the programs that shown.list gives for the key can print.
outcomes_with() {
    case $1 in usual-*) command=run ;; *) command=explore ;; esac
    grep "^$1 " "$programs/shown.list" | while read -r _ profile program; do
        "$AWAITLAB" "$command" "$ROOT/$program" -p "$profile" --set "$1=$2" --max-steps 20000 \
            --json | grep -o '"output": \[[^]]*\]\|"ending": "[a-z]*"' | sort
    done
}

"$AWAITLAB" profiles --traits --format csv | sed '1d; s/,.*//' >keys
test_case "every value of every setting has a program that tells it from the others"
expect test "$(wc -l <keys)" -gt 50
while read -r key; do
    for value in $(values_of "$key"); do outcomes_with "$key" "$value" | cksum; done | sort >sums
    expect test "$(wc -l <sums)" -ge 2
    expect_equal "$key $(uniq -d sums)" "$key "
done <keys

test_case "a dimension's module lists each file of the machine in which it acts"
for dimension in $(head -n 9 keys | tr - _); do
    listed=$(sed -n 's|^ \*   \([a-z]*/[a-z_]*\.[ch]\) .*|\1|p' "$ROOT/models/$dimension.c" | sort)
    expect_equal "$(cd "$ROOT/src" &&
        grep -rlE "rules(\.|->)$dimension\." state scheduler tasks toolkit interpreter machine |
        sort)" "$listed"
done

test_case "why names the setting for a list's drop, and not one for generators"
printf 'version = 2\nbase = smol\ngenerator-exit = later\nlist-drop = last\n' >last.ini
run "$AWAITLAB" why "$programs/list-drop.aw" smol last.ini
expect_stdout_has list-drop
expect_stdout_lacks generator-exit

# means FILE_TEXT JSON_MEMBER...
means() {
    printf '%b' "$1" >file.ini
    shift
    run "$AWAITLAB" profiles file.ini --json
    for member in "$@"; do expect_stdout_has "$member"; done
}

test_case "in a version 1 file, a behaviour still goes along with the key that carried it"
means 'base = smol\ngenerator-exit = later\n' '"list-drop": "last"'
means 'base = asyncio\nuncontended = gives-way\n' '"then-start": "queued"'
means 'base = trio\ncancel-wakes = at-once\n' '"blocking-cancel": "at-once"'
means 'base = tokio\ntimer-driver = thread\n' '"worker-queue": "shared"'
means 'base = asyncio\nready-order = turns-either-way\n' '"task-order": "either-way"' \
    '"wake-order": "any"' '"finalizer-start": "signalled"'
means 'base = asyncio\ncancel-noticed = checkpoint\n' '"cancel-owner": "notices"' \
    '"finalizer-cancel": "cancelled"' '"blocking-cancel": "when-finished"'

test_case "only the version line ends that, and a line for the behaviour itself outranks it"
means 'version = 2\nbase = smol\ngenerator-exit = later\n' '"list-drop": "first"'
means 'base = js\ngenerator-exit = later\ntask-order = oldest\n' '"list-drop": "last"'
means 'base = js\ngenerator-exit = later\nlist-drop = first\n' '"list-drop": "first"'
means 'base = js\nwake-order = any\nready-order = turns\n' '"wake-order": "any"' \
    '"timer-checks": "between-turns"'

test_case "a version 1 file that gives all of Trio's settings differs from it only in later ones"
run "$AWAITLAB" profiles -p "trio,$ROOT/tests/formats/0.1.0/whole.ini" --traits --format csv
expect_equal "$(tr -d '\r' <"$STDOUT" | awk -F, 'NR > 1 && $2 != $3 { print $1 }' | xargs)" \
    "poll-time blocking-await group-cancel cancelled-group receiver-close lock-owner condition-cancel generators-at-exit"

test_case "a later version is refused"
printf 'version = 3\nbase = js\n' >later.ini
run "$AWAITLAB" profiles later.ini
expect_status 2
expect_stderr_has "later.ini:1:11: error: this release reads versions 1 and 2"

test_case "a version 1 schedule keeps the order that a dead scope block gave to the exit"
run "$AWAITLAB" run "$ROOT/tests/observed/field/scope-exit-cancel-order.aw" -p asyncio
cp "$STDOUT" plain
cat "$ROOT/tests/observed/field/scope-exit-cancel-order.aw" - >dead.aw <<'END'
async fn never_called():
  scope: pass
END
run "$AWAITLAB" run dead.aw -p asyncio
expect_stdout "$(cat plain)"
run "$AWAITLAB" run dead.aw -p asyncio --schedule v1:asyncio
expect_stdout "$(printf 'leaving\nback\nslowstop\nquickstop\nflushed')"
run "$AWAITLAB" run "$programs/dead-scope.aw" -p asyncio --set extent=dynamic --schedule v1:asyncio
expect_status 2
expect_stderr_has "its outcome is now impossible"

test_case "a version 1 schedule whose collection is no longer on offer still gives its outcome"
cat >collect.aw <<'END'
async fn stuck():
  defer print("lost")
  await never()
async fn main():
  spawn stuck()
  block(1)
  print("main")
END
run "$AWAITLAB" run collect.aw -p asyncio-eager --schedule v1:asyncio-eager:3c1.1,1s0.1
expect_stdout "$(printf 'lost\nmain')"

# refuses STATEMENT COLUMN MESSAGE
refuses() {
    printf 'async fn f(x): pass\nasync fn main():\n  %s\n' "$1" >bad.aw
    run "$AWAITLAB" check bad.aw
    expect_status 2
    expect_stderr_has "bad.aw:3:$2: error: $3"
}

# shellcheck disable=SC2016 # the backquotes are the messages' own
{
    test_case "a wrong choice of a variant is refused where it stands"
    refuses 'await join(f(1), race="drop")' 20 '`join` has no setting `race`; it has join,'
    refuses 'await join(f(1), join="wait_al")' 25 '`wait-al` is not a value of join; did you mean'
    refuses 'await join(f(1), join=1)' 25 "a setting's value is a word in quotes"
    refuses 'await race(f(1), race="drop", race="drop")' 33 '`race` is given twice'
    refuses 'scope(exit="abort"): pass' 9 '`scope` has no setting `exit`; it has group_exit,'
    refuses 'print(len("a", x="b"))' 18 '`len` takes no argument by name'
    refuses 'await f(y=1)' 11 "\`f\` has no parameter \`y\`"
    refuses 'await sleep(seconds=1)' 15 'this argument is given by its place, not by name'
    refuses 'await join(f(1), poll-order="fair")' 30 "arguments with a name come last"
    refuses 'await join(join="drop", f(1))' 28 "arguments with a name come last"
    refuses 'scope(group-exit="abort"): pass' 14 'write `scope:`, `scope as g:` or'

    test_case "emit refuses a variant by name and line"
    run "$AWAITLAB" emit "$programs/two-joins.aw" -p js
    expect_stderr_has 'two-joins.aw:7:41: error: a construct that chooses `join` for itself'
}

test_case "a trace does not credit the profile with a choice that the program made"
run "$AWAITLAB" trace "$programs/two-joins.aw" -p tokio --format json
expect_status 0
expect_stdout_lacks '"setting":"join"'
