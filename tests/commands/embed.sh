#!/bin/sh
. "$(dirname "$0")/../lib.sh"

test_case "embed keeps every byte, and names a file by its base name"
mkdir pages
printf 'a"\\\000\377\n' >pages/odd.bin
: >empty
run sh "$ROOT/build-aux/embed" out/table.c table . pages/odd.bin empty
expect_status 0
tr -d ' \n' <out/table.c >squeezed
expect_has squeezed 'file_0[]={97,34,92,0,255,10,0};'
expect_has squeezed 'file_1[]={0};'
expect_has squeezed '{"odd.bin",'

test_case "embed fails on a missing file, and leaves no table"
run sh "$ROOT/build-aux/embed" missing.c table . absent
expect_status 1
expect test ! -e missing.c
