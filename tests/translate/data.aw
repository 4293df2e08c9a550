// Maps, records, formats, named arguments and `choose`.
fn noted(value):
  print("noted", value)
  return value

fn span(start, end = 10): return end - start

fn main():
  stock = {"a": 1, 2: [3]}
  stock["b"] = 2
  stock["a"] += 4
  print(stock, len(stock), "b" in stock, stock.get("z"), stock.get("z", 0))
  print(stock.pop(2))
  print(stock.keys(), stock.values(), stock.items(), stock.pop("z", "gone"))
  for key in stock: print(key)
  print(stock == {"b": 2, "a": 5}, not {}, try stock["z"] catch e -> e, [9007199254740993])
  point = {x = 1, class = "p", twice = fn(n): 2 * n}
  point.x += 2
  point.class = "q"
  print(point.twice(point.x), point.class, {a = [1], b = "c"}, {a = 1} == {a = 1})
  print(f"{point.x:>4}|{3.14159:.2f}|{point.class:*^5}|{2.5:6.1f}|{7:3}")
  print(span(4), span(end = noted(3), start = noted(1)), choose(1, 2) < 3, choose([4]))
