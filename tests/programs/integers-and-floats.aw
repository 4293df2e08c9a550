// An integer and a float compare by their exact values, even where no float equals the integer.
fn order(a, b):
  assert (a == b) == (b == a) and (a == b) != (a != b)
  assert (a < b) == (b > a) and (a <= b) == (b >= a) and (a <= b) != (a > b)
  assert (a == b) == (a in [b]) and (a == b) == ([[a]] == [[b]])
  if a < b: return "less"
  if a > b: return "greater"
  return "equal"

fn main():
  print(order(9007199254740993, 9007199254740992.0))
  print(order(9007199254740992, 9007199254740992.0))
  print(order(9007199254740995, 9007199254740996.0))
  print(order(-9007199254740993, -9007199254740992.0))
  print(order(9223372036854775807, 9223372036854775808.0))
  print(order(-9223372036854775808, -9223372036854775808.0))
  print(order(-9223372036854775807, -9223372036854775808.0))
  print(order(0, -0.0)); print(order(1, 1.5))
  print(9007199254740993 == 9007199254740992.0)
  print(int(9007199254740994.0)); print(str(9007199254740994.0))
  infinity = 1e308 * 10
  print(order(9223372036854775807, infinity))
  print(try int(infinity - infinity) catch e -> e)

// expect: greater equal less less less equal greater equal less false 9007199254740994 9007199254740994.0 less "cannot make an integer of nan"
