// Operations on one end take turns, so long writes do not mix.
async fn send(stream, letter):
  line = letter
  for i in range(17): line += line
  await stream.write(line + "\n")

async fn main():
  reader, writer = pipe()
  first = spawn send(writer, "a"); second = spawn send(writer, "b")
  await sleep(1)
  for i in range(2):
    line = await reader.read_line()
    print(len(line), "a" in line and "b" in line)
  await first; await second

// expect: "131072 false" "131072 false"
