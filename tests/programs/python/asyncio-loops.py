import asyncio


async def count(name, turns):
    for turn in range(turns):
        print(name, turn, asyncio.current_task().get_name())
        await asyncio.sleep(0)
    return name


async def background():
    try:
        await count("background", 20)
    finally:
        print("background ends")


async def start_background():
    global task
    task = asyncio.create_task(background())


with asyncio.Runner(debug=False) as runner:
    runner.run(start_background())
    print("between")
    print(runner.run(count("second", 1)), runner.get_loop().is_running())
print(task.cancelled())

loop = asyncio.new_event_loop()
asyncio.set_event_loop(loop)
left = loop.create_task(count("left", 20))
print(loop.run_until_complete(asyncio.gather(count("a", 1), count("b", 2))))
loop.call_soon(loop.stop)
loop.call_soon(print, "same turn")
loop.run_forever()
print(loop, left.done())
loop.close()
try:
    loop.call_soon(print)
except RuntimeError as error:
    print(error, loop.is_closed())
