import asyncio
from contextvars import ContextVar

user = ContextVar("user", default="nobody")
request: ContextVar[int] = ContextVar("request")


async def become(name):
    print(name, "was", user.get())
    user.set(name)
    await asyncio.sleep(0)
    print(name, "is", user.get())


async def main():
    token = user.set("main")
    await asyncio.gather(become("a"), become("b"))
    asyncio.get_running_loop().call_soon(lambda: print("callback", user.get()))
    await asyncio.wait_for(become("inline"), 1)
    print(await asyncio.to_thread(user.get), await asyncio.get_running_loop().run_in_executor(None, user.get))
    user.reset(token)
    with request.set(7):
        print(user.get(), request.get(), request.name)
    try:
        request.get()
    except LookupError:
        print(request.get(None))
    user.set("late")


user.set("module")
asyncio.run(main())
print(user.get())
