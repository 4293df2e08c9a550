#!/bin/sh
# Work on long strings counts against --max-steps, and indexing takes a few steps wherever it is.
. "$(dirname "$0")/../lib.sh"

# within STEPS LINE: runs the line with two strings of 100,000 characters that are not ASCII.
within() {
    cat >long.aw <<END
fn main():
  s = ""; t = ""; n = 100000; found = 0
  for i in range(n / 2): s += "é"; s += "世"; t += "😀"; t += "世"
  $2
  print(found)
END
    run "$AWAITLAB" run long.aw -p js --max-steps "$1"
}

test_case "indexing is linear overall, in any order"
for condition in 's[i] == "é"' 's[-1 - i] == "é"' 's[i] == t[i]' 's[i] == t[len(t) - 2 - i]' \
    's[i * 7919 % n] == "世"'; do
    within 2M "for i in range(n): found += int($condition)"
    expect_status 0
    expect_stdout 50000
done

test_case "a loop over the characters is linear"
within 1M 'for c in s: found += int(c == "é")'
expect_stdout 50000

test_case "each search or conversion of a long string counts against the limit"
within 2M 's += "!"
  for i in range(1000): found += int("!" in s)'
expect_status 3
within 2M 'blanks = " "
  for i in range(17): blanks += blanks
  blanks += "1"
  for i in range(1000): found += int(blanks)'
expect_status 3
