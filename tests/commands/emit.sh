#!/bin/sh
. "$(dirname "$0")/../lib.sh"

cat >background.aw <<'END'
async fn slow_write():
  print("A")
  // a slow write
  await sleep(2)
  print("B")

async fn leave_behind():
  task = spawn slow_write()

async fn main():
  await leave_behind()
  await sleep(1)
  print("C")
END

test_case "a simple program needs no support code, and keeps its names and comments"
run "$AWAITLAB" emit background.aw -p trio
expect_status 0
expect_stdout 'import trio


async def slow_write():
    print("A")
    # a slow write
    await trio.sleep(2)
    print("B")


async def leave_behind():
    async with trio.open_nursery() as nursery:
        nursery.start_soon(slow_write)


async def main():
    await leave_behind()
    await trio.sleep(1)
    print("C")


trio.run(main)'

test_case "each runtime gets its own way to spawn"
while read -r profile spawn; do
    run "$AWAITLAB" emit background.aw -p "$profile"
    expect_stdout_has "$spawn"
    expect_stdout_lacks Value
done <<'END'
asyncio task = asyncio.create_task(slow_write())
asyncio-taskgroup task = task_group.create_task(slow_write())
js const task = slow_write();
c# Task task = slow_write();
swift group.addTask { _ = try? await slow_write() }
tokio let task = tokio::spawn(slow_write());
smol let task = smol::spawn(slow_write());
END

test_case "-o writes a project, and says how to run it"
run "$AWAITLAB" emit background.aw -p smol -o new/project
expect_status 0
expect_stdout ""
expect_stderr_has "cargo build"
expect_has new/project/Cargo.toml 'smol = "2"'
expect_has new/project/main.rs "smol::block_on"

test_case "a folder that cannot be made is reported"
run "$AWAITLAB" emit background.aw -p js -o background.aw/project
expect_status 2
expect_stderr_has "cannot make background.aw/project"

test_case "what a runtime lacks is refused by name and line"
printf 'async fn main():\n  t = spawn sleep(1)\n  cancel t\n' >cancel.aw
run "$AWAITLAB" emit cancel.aw -p csharp
expect_status 2
expect_stdout ""
expect_stderr_has "cancel.aw:3:3: error: \`cancel\` has no translation for csharp"

test_case "settings that no runtime has are refused"
run "$AWAITLAB" emit background.aw -p trio --set extent=indefinite
expect_status 2
expect_stderr_has "they depart from trio in extent = indefinite"

test_case "settings that another runtime has give that runtime"
run "$AWAITLAB" emit background.aw -p asyncio --set spawn-start=at-once
expect_status 0
expect_stdout_has eager_task_factory
