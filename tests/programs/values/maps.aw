fn main():
  m = {"a": 1, 2: "two", true: [3],}
  print(m, len(m), m["a"], m[2.0], "a" in m, 1 in m, "b" not in m)
  m["a"] += 4; m["b"] = none
  print(m.keys(), m.values(), m.items()[0])
  print(m.get("z"), m.get("z", 0), m.get("b", 0), m.pop(2), m.pop(2, "gone"))
  m[2] = "back"
  for key in m: m[str(key) + "!"] = 0
  print(m.keys())
  print({} or "empty", {1: 1, 2: 2} == {2: 2, 1: 1}, {1: 1} == {1: 2}, {1: 1} == {2: 1})
  print(try m["z"] catch e -> e)
  print(try m.pop("z") catch e -> e)
  print(try m[[1]] catch e -> e)
  print(try [1].get(0) catch e -> e)
  loop = {}; loop["self"] = loop
  print(loop)

// expect: "{\"a\": 1, 2: \"two\", true: [3]} 3 1 two true false true" "[\"a\", 2, true, \"b\"] [5, \"two\", [3], none] [\"a\", 5]" "none 0 none two gone" "[\"a\", true, \"b\", 2, \"a!\", \"true!\", \"b!\", \"2!\"]" "empty true false false" "the map has no key \"z\"" "the map has no key \"z\"" "a map's key is a string, a number or a boolean, not a list" "a list has no method `get`" "{\"self\": {...}}"
