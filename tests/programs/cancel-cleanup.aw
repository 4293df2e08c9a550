async fn worker():
  defer print("defer")
  try:
    await sleep(5)
  finally:
    print(is_cancelled())

async fn main():
  print(is_cancelled())
  t = spawn worker()
  await sleep(1)
  cancel t
  await sleep(1)

// expect asyncio: false false defer
// expect trio, swift: false true defer
// expect tokio, smol: false defer
