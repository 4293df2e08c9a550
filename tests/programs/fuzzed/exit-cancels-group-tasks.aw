// The exit cancels a group's task itself, so one that has not started never does.
async fn member():
  defer print("member")

async fn owner():
  scope as group:
    group.spawn(member())

async fn main():
  spawn owner()

// expect asyncio: (nothing)
