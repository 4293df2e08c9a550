async fn main():
  try:
    throw "boom"
  finally:
    await sleep(1)
    print("cleaned")

// expect: cleaned [error: boom]
