// A condition, and its misuse.
stock = 0

async fn buy(changed):
  async with changed:
    await changed.wait_for(fn(): stock > 0)
    print("bought")

async fn main():
  changed = condition()
  buyer = spawn buy(changed)
  for amount in [0, 1]:
    await sleep(1)
    async with changed:
      stock = amount
      changed.notify_all()
  await buyer
  print(try changed.notify() catch e -> e)
