async fn main():
  x, name, format = 3.14159, "é", "mine"
  print(f"{x} {x:.2f} [{name:>3}] [{name:*^5}] [{name:3}] [{7:3}] {{{format}}}")
  print(f'{-42:06} {5:+} {1234567:,} {255:x} {5:04b} {0.256:.1%} {1234.5:,.1f} {1500:.1e} {2:.1f}')
  print(f"{[1, 'a']} { {'k': 1}['k'] } {await join([])}\t{1 + 2}" + f"", f"{1}{2}", f"{none:>5}")
  print(try f"{name:d}" catch e -> e)

// expect: "3.14159 3.14 [  é] [**é**] [é  ] [  7] {mine}" "-00042 +5 1,234,567 ff 0101 25.6% 1,234.5 1.5e+03 2.0" "[1, \"a\"] 1 []\t3 12  none" "this format needs an integer, not a string"
