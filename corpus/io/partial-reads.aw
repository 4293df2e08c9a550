// A stream has no messages. One write may arrive as several reads, so a reader must loop.
async fn main():
  reader, writer = pipe()
  await writer.write("abc")
  writer.close()
  while true:
    chunk = await reader.read(100)   // up to 100 bytes, or none at the end
    if chunk == none: break
    print(chunk)

// `run` gives the usual case, which hides the mistake of trusting one read. `explore` does not.
// expect usually: abc
// expect: abc | a bc | ab c | a b c
