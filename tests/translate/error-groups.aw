// The errors of a group, taken by kind.
error Refused

async fn call(name):
  try: await sleep(1)
  finally: throw Refused(name)

async fn main():
  try:
    scope:
      spawn call("a")
      spawn call("a")
  catch* Refused as group:
    print(group.kind, group.errors)
