# shellcheck shell=sh
# Assertions for the scripts in tests/commands/, which print TAP:
#
#     #!/bin/sh
#     . "$(dirname "$0")/../lib.sh"
#
#     test_case "check accepts a clean program"
#     echo 'async fn main(): pass' >clean.aw
#     run "$AWAITLAB" check clean.aw
#     expect_status 0
#     expect_stderr ""
#
# A script runs in an empty directory of its own, with the source tree at $ROOT and the program at
# $AWAITLAB. A case ends where the next begins, and fails if it has asserted nothing.
set -u

ROOT=$(cd "$(dirname "$0")/../.." && pwd)
AWAITLAB=${AWAITLAB:-$ROOT/build/awaitlab}
export ROOT AWAITLAB

lib_scratch=$(mktemp -d) || exit 1
mkdir "$lib_scratch/work" && cd "$lib_scratch/work" || exit 1

# The files that hold the output of the last `run`.
STDOUT=$lib_scratch/stdout
STDERR=$lib_scratch/stderr

lib_cases=0 lib_failed=0 lib_name='' lib_assertions=0 lib_skipped='' lib_command=''

lib_end_case() {
    [ -n "$lib_name" ] || [ -e "$lib_scratch/failures" ] || return 0
    lib_cases=$((lib_cases + 1))
    [ "$lib_assertions" -gt 0 ] || [ -n "$lib_skipped" ] || fail "the case asserts nothing"
    if [ -e "$lib_scratch/failures" ]; then
        echo "not ok $lib_cases - $lib_name"
        sed 's/^/# /' "$lib_scratch/failures"
        rm "$lib_scratch/failures"
        lib_failed=1
    else
        echo "ok $lib_cases - $lib_name${lib_skipped:+ # SKIP $lib_skipped}"
    fi
}

# A script that reaches its end leaves with its last command's status, which may be 1.
lib_end_script() {
    [ "$1" -le 1 ] || fail "the script stopped with status $1"
    lib_end_case
    echo "1..$lib_cases"
    cd / && rm -rf "$lib_scratch"
    exit "$lib_failed"
}
trap 'lib_end_script $?' EXIT
trap 'exit 130' INT TERM

# test_case NAME
test_case() {
    lib_end_case
    lib_name=$1 lib_assertions=0 lib_skipped='' lib_command=''
}

# skip REASON: marks the case as skipped. The script itself must leave out the case's commands.
skip() {
    lib_skipped=$1
}

# The sanitizers bring their own allocator, and reserve terabytes of address space.
is_sanitized() {
    grep -q __asan_init "$AWAITLAB"
}

is_slow_build() {
    is_sanitized || grep -q __gcov_init "$AWAITLAB"
}

# sweep_share N: the Nth of three shares of tests/sweep.py. Under the sanitizers they cover only a
# third of it together, unless SWEEP asks for more.
sweep_share() {
    if is_sanitized && [ -z "${SWEEP:-}" ]; then echo "$((4 * $1 - 3))/9"; else echo "$1/3"; fi
}

lacks_readers() {
    grep -q 'configured with --disable-readers' "$AWAITLAB"
}

# Skips the case in a build that has no readers.
has_readers() {
    lacks_readers || return 0
    skip "this build has no readers"
    return 1
}

# fail LINE...: fails the case, which goes on.
fail() {
    printf '%s\n' ${lib_command:+"after: $lib_command"} "$@" >>"$lib_scratch/failures"
}

# run COMMAND...: keeps the command's output and status for the assertions below.
run() {
    lib_command=$*
    "$@" >"$STDOUT" 2>"$STDERR"
    echo $? >"$lib_scratch/status"
    if grep -q 'ERROR: [A-Za-z]*Sanitizer\|\.[ch]:[0-9:]* runtime error: ' "$STDERR"; then
        fail "$(head -n 40 "$STDERR")"
    fi
}

# expect COMMAND...: the command succeeds.
expect() {
    lib_assertions=$((lib_assertions + 1))
    "$@" >"$lib_scratch/said" 2>&1 || fail "failed: $*" "$(head -n 40 "$lib_scratch/said")"
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
    lib_assertions=$((lib_assertions + 1))
    [ "$1" = "$2" ] || fail "expected:" "$2" "but got:" "$1"
}

expect_status() {
    lib_assertions=$((lib_assertions + 1))
    read -r lib_status <"$lib_scratch/status"
    [ "$lib_status" = "$1" ] ||
        fail "expected status $1, but got $lib_status" "$(head -n 20 "$STDERR")"
}

expect_failure() {
    read -r lib_status <"$lib_scratch/status"
    expect test "$lib_status" -gt 0 -a "$lib_status" -le 3
}

# expect_has FILE TEXT and expect_lacks FILE TEXT look for fixed text, which may span lines.
expect_has() {
    lib_assertions=$((lib_assertions + 1))
    case $(cat "$1") in
    *"$2"*) ;;
    *) fail "expected to find:" "$2" "in:" "$(head -n 40 "$1")" ;;
    esac
}

expect_lacks() {
    lib_assertions=$((lib_assertions + 1))
    [ -f "$1" ] || fail "there is no file $1"
    case $(cat "$1") in
    *"$2"*) fail "expected not to find:" "$2" "in:" "$(head -n 40 "$1")" ;;
    esac
}

# The whole output, but for its last newlines.
expect_stdout() { expect_equal "$(cat "$STDOUT")" "$1"; }
expect_stderr() { expect_equal "$(cat "$STDERR")" "$1"; }

expect_stdout_has() { expect_has "$STDOUT" "$1"; }
expect_stderr_has() { expect_has "$STDERR" "$1"; }
expect_stdout_lacks() { expect_lacks "$STDOUT" "$1"; }
expect_stderr_lacks() { expect_lacks "$STDERR" "$1"; }
