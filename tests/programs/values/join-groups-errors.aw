// Only Trio's join is a nursery.
async fn fail(): throw Timeout()

async fn main():
  try: await join(fail(), sleep(1))
  catch Timeout: print("bare")
  catch ErrorGroup: print("group")

// expect trio: group
// expect others: bare
