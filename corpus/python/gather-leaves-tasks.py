# One of two downloads fails. What becomes of the other?
import asyncio


async def download(name, seconds):
    await asyncio.sleep(seconds)
    if name == "map":
        raise OSError("no route")
    print("got", name)


async def main():
    try:
        await asyncio.gather(download("map", 1), download("photo", 2))
    except Exception:
        print("failed")
    await asyncio.sleep(2)


asyncio.run(main())

# gather() raises at once, and lets the other download go on:
# expect asyncio, js: failed "got photo"
# A nursery cancels it, and try_join! drops it:
# expect trio, tokio, smol: failed
# Task.WhenAll waits for it first:
# expect csharp: "got photo" failed
