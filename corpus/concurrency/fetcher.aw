// Fetches many pages at once, but no more than two at a time, and gives up on slow ones.
async fn download(page):
  await sleep(page[1])
  if page[0] == "gone": throw "404"
  return "ok"

async fn fetcher(queue, results):
  async for page in queue:
    status = try await timeout(4, download(page), "too slow") catch e -> e
    await results.send(page[0] + ": " + status)

async fn main():
  pages, queue = channel(4)
  for page in [["home", 2], ["gone", 1], ["video", 9], ["news", 1]]:
    await pages.send(page)
  pages.close()

  results, finished = channel(4)
  scope:
    spawn fetcher(queue, results)
    spawn fetcher(queue, results)
    drop(results)
    async for line in finished: print(line)

// Results come in the order in which they finish, and one bad page spoils no other.
// expect: "gone: 404" "home: ok" "news: ok" "video: too slow"
