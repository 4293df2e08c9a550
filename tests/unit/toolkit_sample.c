#include "tests/unit/toolkit_sample.h"

#include "base/memory.h"
#include "base/random.h"

enum { STATEMENTS_IN_A_THEME = 5 };

/* Each statement works on the globals of its theme's opening, and may add to the list `seen`. */
typedef struct {
    const char *opening;
    const char *statements[STATEMENTS_IN_A_THEME];
} Theme;

static const Theme THEMES[] = {
    {"tx, rx = channel(1)\n",
     {"await tx.send(id)", "seen.append(await rx.recv())",
      "seen.append(await timeout(1, rx.recv()))", "await race(tx.send(id), sleep(1))",
      "tx.close()"}},
    {"near, far = channel(0)\n",
     {"await near.send(id)", "seen.append(await far.recv())", "await timeout(1, near.send(id))",
      "async for item in far: seen.append(item); break", "drop(near)"}},
    {"lock = mutex()\nasync fn hold():\n  async with lock: await sleep(1)\n",
     {"await hold()", "async with lock: print(id)", "await timeout(1, hold())",
      "async with lock: await yield_now()", "await race(hold(), hold())"}},
    {"plain = sync_mutex()\nfn work():\n  with plain: block(1)\n",
     {"work()", "with plain: await sleep(1)", "await spawn_blocking(work)",
      "await timeout(1, spawn_blocking(work))", "seen.append(worker() > 1)"}},
    {"stop = token(); go = event()\n",
     {"await sleep(1, stop)", "stop.cancel()", "go.set()", "await go.wait()", "stop.check()"}},
    {"async fn member(fails):\n  defer print('m')\n  await sleep(1)\n  if fails: throw 'x'\n",
     {"scope: spawn member(false)", "scope: spawn member(true); await sleep(1)",
      "scope as g: g.spawn(member(true)); seen.append(await g.next())",
      "scope as g: g.spawn(member(false)); await yield_now(); g.cancel()",
      "scope as g: h = spawn sleep(1); g.spawn(detach h); throw 'y'"}},
    {"async fn items():\n  defer print('d')\n  try: yield 1; await sleep(1); yield 2\n"
     "  finally: await yield_now()\nshared = items()\n",
     {"async for item in items(): break", "async for item in shared: seen.append(item)",
      "seen.append(await timeout(1, shared.next()))", "await items().next()", "drop(shared)"}},
    {"resolve, promised = promise(); wakers = []\nfn poll(waker):\n"
     "  if now() >= 1: return ready(1)\n  wakers.append(waker)\n  return pending\n",
     {"after(1, fn(): resolve(id))", "seen.append(await promised.then(fn(x): x))",
      "await timeout(2, future(poll))", "if wakers: wakers[0].wake()",
      "seen.append(await race(promised, sleep(1)))"}},
};

static size_t pick(uint64_t *random, size_t count) {
    return (size_t)(random_next(random) % count);
}

static void add_task(Text *out, size_t task, const Theme *const *themes, uint64_t *random) {
    text_printf(out, "async fn t%zu(id):\n  seen = []\n  defer print(id, seen)\n", task);
    for (size_t left = 1 + pick(random, 2); left > 0; left--) {
        const Theme *theme = themes[pick(random, 4) == 0];
        text_add(out, pick(random, 4) ? "" : "  await sleep(1)\n");
        text_printf(out, "  try:\n    %s\n  catch e: seen.append(e)\n",
                    theme->statements[pick(random, STATEMENTS_IN_A_THEME)]);
    }
}

void toolkit_sample_generate(uint64_t seed, Text *out) {
    size_t first = (size_t)(seed % COUNT_OF(THEMES));
    size_t second = (first + 1 + pick(&seed, COUNT_OF(THEMES) - 1)) % COUNT_OF(THEMES);
    const Theme *const themes[] = {&THEMES[first], &THEMES[second]};
    size_t tasks = 2 + (pick(&seed, 3) == 0);
    text_printf(out, "%s%s", themes[0]->opening, themes[1]->opening);
    for (size_t task = 0; task < tasks; task++)
        add_task(out, task, themes, &seed);
    text_add(out, "async fn main():\n");
    for (size_t task = 0; task < tasks; task++)
        text_printf(out, "  h%zu = spawn t%zu(%zu)\n", task, task, task);
    text_add(out, pick(&seed, 3) ? "" : "  await timeout(1, t0(9))\n");
    text_add(out, pick(&seed, 3) ? "" : "  await sleep(1); cancel h0\n");
    text_add(out, pick(&seed, 4) ? "  await sleep(9)\n" : "  await sleep(1)\n");
}
