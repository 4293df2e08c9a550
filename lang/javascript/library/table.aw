// `console.table`, for rows that are primitives, or arrays and objects of primitives.

fn console__table(data, wanted):
  if not is_object(data): return console__log([data])
  if wanted != none or not (_is(data, "list") or is_kind(data, "object")): _refuse("this use of `console.table`")
  names = Object__keys(data)
  cells = object_with({})
  values = {}
  for name in names:
    row = get(data, name)
    if not is_object(row): values[name] = table_cell(row)
    for key in is_object(row) and Object__keys(row) or []:
      if key not in cells.props: cells.props[key] = {}
      cells.props[key][name] = table_cell(get(row, key))
  columns = [["(index)"] + names]
  for key in Object__keys(cells): columns.append(table_column(key, cells.props[key], names))
  if values: columns.append(table_column("Values", values, names))
  print_line(draw_table(columns))

fn table_cell(value):
  if is_object(value): _refuse("an object in a cell of `console.table`")
  return inspect(value, 0)

fn table_column(heading, cells, names):
  column = [heading]
  for name in names: column.append(cells.get(name, ""))
  return column

fn draw_table(columns):
  rules = []
  for column in columns:
    width = 0
    for cell in column: width = width_of(cell) > width and len(cell) or width
    for index in range(len(column)): column[index] += repeated(" ", width - len(column[index]))
    rules.append(repeated("─", width + 2))
  lines = ["┌" + _concat(rules, "┬") + "┐"]
  for index in range(len(columns[0])):
    row = []
    for column in columns: row.append(column[index])
    lines.append("│ " + _concat(row, " │ ") + " │")
    if index == 0: lines.append("├" + _concat(rules, "┼") + "┤")
  return _concat(lines + ["└" + _concat(rules, "┴") + "┘"], "\n")
