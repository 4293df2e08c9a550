#!/bin/sh
# What awaitlab inherits: PATH, ignored and blocked signals, and closed descriptors.
. "$(dirname "$0")/../lib.sh"

echo 'async fn main(): print("A")' >a.aw
mkdir -p venv/bin
cat >venv/bin/node <<'END'
#!/bin/sh
case $1 in --print) echo Node 26 ;; *) exec helper ;; esac
END
cat >venv/bin/helper <<'END'
#!/bin/sh
printf 'B 0 0 \nP 0 1 A\nO 0 0 \n'
END
chmod +x venv/bin/*
here=$PWD

# verifies COMMAND...: the command starts `verify`, which must find the runtime and pass.
verifies() {
    run "$@" "$AWAITLAB" verify "$here/a.aw" -p js --runs 1
    expect_status 0
    expect_stdout_has "js, on Node 26"
    expect_stdout_has "Ok: 1."
}

test_case "a relative or empty entry of PATH finds a runtime, and the programs that it starts"
verifies env PATH=venv/bin
for path in . '' :/nowhere /nowhere: /nowhere::/nowhere; do
    verifies env -C venv/bin PATH="$path"
done

test_case "a folder on PATH that has the program's name is passed over"
mkdir -p decoy/node
verifies env PATH=decoy:venv/bin
run env PATH="$here/decoy" "$AWAITLAB" verify a.aw -p js
expect_stderr_has "\`node\` is not on PATH"

test_case "a virtual environment on a relative entry is the Python that runs"
if python3 -c 'import sys, venv; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    python3 -m venv --without-pip pyenv && mv pyenv py:env
    echo '__version__ = "0.1"' >"$(echo py:env/lib/python*/site-packages)/trio.py"
    run env -C py:env PATH="bin:$PATH" "$AWAITLAB" verify ../a.aw -p trio
    expect_stderr_has "but found 0.1"
else
    skip "there is no Python 3.11"
fi

test_case "verify works with SIGCHLD ignored or blocked"
verifies env --ignore-signal=CHLD PATH="$here/venv/bin"
verifies env --block-signal=CHLD PATH="$here/venv/bin"

test_case "a figure is drawn with SIGCHLD ignored, and with Graphviz on a relative entry"
if command -v dot >/dev/null; then
    "$AWAITLAB" trace a.aw -p js,trio -o usual.svg
    expect env --ignore-signal=CHLD "$AWAITLAB" trace a.aw -p js,trio -o ignored.svg
    expect cmp usual.svg ignored.svg
    ln -s "$(command -v dot)" venv/bin/dot
    expect env PATH=venv/bin "$AWAITLAB" trace a.aw -p js,trio -o relative.svg
    expect cmp usual.svg relative.svg
else
    skip "Graphviz is not installed"
fi

test_case "a child starts with no signal ignored or blocked"
mkdir signals
cat >signals/node <<END
#!/bin/sh
[ "\$1" != --print ] || exec echo Node 26
env --list-signal-handling true 2>'$here/handling'
exec '$here/venv/bin/helper'
END
chmod +x signals/node
verifies env --ignore-signal=HUP,USR1 --block-signal=ALRM PATH="$here/signals:$PATH"
expect cmp handling /dev/null

# pester OPTION ARGUMENT...: runs awaitlab under that option of env, with SIGINT after SIGINT.
pester() {
    option=$1
    shift
    rm -f started && mkfifo started
    env --default-signal=INT "$option=INT" sh -c 'echo >started; exec "$@"' sh "$AWAITLAB" "$@" &
    child=$!
    read -r _ <started
    while kill -INT "$child" 2>/dev/null; do sleep 0.01; done &
    wait "$child"
    status=$?
    wait
    return "$status"
}

cat >busy.aw <<'END'
total = 0
async fn count():
  for i in range(9):
    total += i
    await yield_now()
async fn main():
  tasks = [spawn count(), spawn count(), spawn count(), spawn count()]
  await join(tasks)
END
echo 'async fn main(): await sleep(0.3); print("A")' >sleepy.aw

for option in --ignore-signal --block-signal; do
    test_case "under $option, SIGINT stops no search, real-time run or verify"
    run pester $option explore busy.aw -p tokio --max-states 100000
    expect_stdout_has "--max-states"
    run pester $option run sleepy.aw -p asyncio --real-time
    expect_status 0
    expect_stdout A
    PATH=$here/venv/bin:$PATH run pester $option verify a.aw -p js --runs 50
    expect_status 0
done

test_case "verify works with standard input or error closed"
for closed in '<&-' '2>&-' '<&- 2>&-'; do
    verifies env PATH="$here/venv/bin:$PATH" sh -c "exec \"\$@\" $closed" sh
done

test_case "no file takes the place of a closed descriptor"
run sh -c '"$@" <&- >&- 2>&-' sh env PATH="$here/venv/bin" "$AWAITLAB" verify a.aw -p js -o report
expect_status 0
expect_has report "Ok: 1."
run sh -c '"$@" >&-' sh "$AWAITLAB" run a.aw -p js --real-time --record a.rec
expect_status 2
expect_stderr_has "cannot write to standard output: Bad file descriptor"
run sh -c '"$@" <&-' sh "$AWAITLAB" run - -p js
expect_stderr_has "cannot read -: Bad file descriptor"
