// Names that a target, its library or the support code also has.
delay = 1
value = "global"
token = token()

fn pause(): return "paused"
fn Task(name): return [name]
fn Environment(): return worker() >= 0
fn serve(Channel): return Channel + 1

async fn main():
  await after(delay / 10.0, fn(): print(value))
  await sleep(0, token)
  tx, rx = channel(1)
  await tx.send(serve(1))
  print(pause(), Task("a"), Environment(), await rx.recv(), now() > 0.05)
