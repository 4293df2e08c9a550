// Indexing agrees with a loop over the characters, however a long string was put together.
fn check(text):
  i = 0
  for character in text:
    assert text[i] == character and text[i - len(text)] == character
    i += 1
  assert i == len(text)

async fn grow(text):
  pieces = ["a", "é", "世界", "😀", "xyz"]
  for i in range(90):
    text += pieces[i % 5]
    check(text)
    if i % 40 == 0: await yield_now()
  check("é" + text); check(text + text); check(str([text]))
  return len(text)

async fn main():
  ascii = ""
  for i in range(70): ascii += i % 10
  check("ééééééééééééééééééééééééééééééééé a constant, which is longer than two marks 世界")
  print(await join(grow(""), grow(ascii)))

// expect asyncio, trio: "[144, 214]"
