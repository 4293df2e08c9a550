// Two deadlines are a ten-thousandth of a second apart, which is less than a real timer's lateness.
async fn after(delay, tag):
  await sleep(delay)
  print(tag)

async fn main():
  a = spawn after(1, "sooner")
  b = spawn after(1.0001, "later")
  await a
  await b

// expect trio: sooner later
// expect trio timers=loose: sooner later | later sooner
