#!/bin/sh
# Fails every allocation in turn: the program's own, and those of its libraries.
. "$(dirname "$0")/../lib.sh"

library=$(dirname "$AWAITLAB")/failing-malloc.so
cat >small.aw <<'END'
async fn café(delay):
  await sleep(delay); print([delay, "é"])
async fn main():
  task = spawn café(2)
  await café(1)
// expect may: ...
END
# Enough open brackets that bison's stack must grow.
printf 'deep = %s1%s\n' "$(printf '%0250d' 0 | tr 0 '(')" "$(printf '%0250d' 0 | tr 0 ')')" >>small.aw
printf 'base = trio\nworkers = 2\n' >mine.ini

failing() {
    allocation=$1
    shift
    FAIL_ALLOCATION=$allocation LD_PRELOAD=$library "$AWAITLAB" "$@" >out 2>err
}

# A failure must be reported, or else leave the answer as it was: stdio can do without a buffer.
check_failure() {
    IFS= read -r said <err
    case $1:$said in
    [23]:awaitlab:*memory*) ;;
    "0:") cmp -s out whole || fail "without allocation $2, the output is wrong:" "$(head out)" ;;
    *) fail "without allocation $2, the status is $1:" "$(head err)" ;;
    esac
}

# survives ARGUMENT...
survives() {
    test_case "$* reports a failed allocation"
    if is_slow_build; then
        skip "the instruments allocate too"
        return
    fi
    expect failing 0 "$@"
    mv out whole
    count=$(tail -n 1 err)
    expect test "$count" -gt 100
    for number in $(seq "$count"); do
        failing "$number" "$@"
        check_failure $? "$number"
    done
    echo "# $count allocations"
}

survives run small.aw -p mine.ini --json
survives explore small.aw -p smol --json
survives diff small.aw -p js,trio
survives test small.aw -p js --json
survives emit small.aw -p trio
survives why small.aw js trio
survives trace small.aw -p trio --format perfetto
