#!/bin/sh
# Runs every example in the README and docs/. tests/doc-examples gives the convention.
. "$(dirname "$0")/../lib.sh"

for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
    test_case "the examples of ${page#"$ROOT"/}"
    if [ "${page##*/}" = library.md ] && { is_sanitized || [ ! -e "${AWAITLAB%/*}/libawaitlab.so" ]; }; then
        skip "they need a library that a host without the sanitizers can load"
        continue
    fi
    run sh "$ROOT/tests/doc-examples" "$page"
    if grep -q "this awaitlab was built without it" "$STDOUT"; then
        skip "they need epoll"
        continue
    fi
    if grep -q "configured with --disable-readers" "$STDOUT"; then
        skip "they need the readers"
        continue
    fi
    expect_status 0
    expect diff -u "$page" "$STDOUT"
done

test_case "a wrong example is caught"
fence='```'
printf '%s\n' "${fence}console" '$ seq 4; false' 1 ... 4 '$ echo $?' 1 "$fence" >right.md
run sh "$ROOT/tests/doc-examples" right.md
expect_stdout "$(cat right.md)"
sed 's/^4$/5/' right.md >wrong.md
run sh "$ROOT/tests/doc-examples" wrong.md
expect_stdout_has "$(seq 4)"
printf '%s\n' "${fence}aw" 'fn main(): print(1)' '// expect: 2' "$fence" >false.md
run sh "$ROOT/tests/doc-examples" false.md
expect_status 1
