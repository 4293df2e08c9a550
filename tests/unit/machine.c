/* What the machine and the search promise about size, loops and threads. */
#include "explore/explore.h"
#include "models/profile.h"
#include "tests/unit/sample.h"
#include "tests/unit/unit.h"

static const char *const runtimes[] = {"asyncio", "trio", "js", "csharp", "swift", "tokio", "smol"};

static Sample compile(const char *source) {
    Text text = {0};
    text_add(&text, source);
    Sample sample = sample_compile(&text);
    text_free(&text);
    return sample;
}

static Settings settings_of(const char *name) {
    Profile profile = {0};
    ck_assert(profile_find(&profile, name));
    Settings settings = profile.settings;
    profile_free(&profile);
    return settings;
}

static Exploration *search(const Sample *sample, const char *profile, size_t jobs) {
    Settings settings = settings_of(profile);
    ExploreOptions options = {
        .limits = LIMITS_DEFAULT, .max_states = EXPLORE_DEFAULT_STATES, .jobs = jobs};
    Exploration *exploration = explore(sample->bytecode, &settings, &options);
    ck_assert_int_eq(exploration_summary(exploration).limit, LIMIT_NONE);
    return exploration;
}

static void assert_count_under_tokio(const Sample *sample, const char *count) {
    Exploration *exploration = search(sample, "tokio", 1);
    ck_assert_str_eq(exploration_count(exploration), count);
    exploration_free(exploration);
}

TEST_EACH(a_live_task_costs_at_most_250_bytes_and_a_few_steps, runtimes) {
    enum { TASKS = 100000 };
    Sample sample = compile("async fn nap(n):\n"
                            "  await sleep(1)\n"
                            "  return n\n"
                            "async fn main():\n"
                            "  tasks = []\n"
                            "  for n in range(100000): tasks.append(spawn nap(n))\n"
                            "  total = 0\n"
                            "  for task in tasks: total += await task\n"
                            "  print(total)\n");
    Settings settings = settings_of(runtimes[_i]);
    Machine *machine = machine_create(sample.bytecode, &settings, LIMITS_DEFAULT);
    Outcome outcome = {0};
    outcome_of_run(&outcome, machine);
    ck_assert_str_eq(text_string(&outcome.output), "4999950000\n");
    ck_assert_uint_le(machine_memory(machine), 250 * TASKS);
    ck_assert_uint_le(machine_steps(machine), 50 * TASKS);
    outcome_free(&outcome);
    machine_destroy(machine);
    sample_free(&sample);
}

TEST(dead_cycles_are_freed_and_live_ones_kept) {
    Sample sample = compile("fn knot(n):\n"
                            "  loop = [n]\n"
                            "  loop.append(fn(): loop)\n"
                            "  return loop\n"
                            "fn main():\n"
                            "  kept = knot(7)\n"
                            "  for n in range(1000000): knot(n)\n"
                            "  print(kept[1]()[0])\n");
    Settings settings = settings_of("js");
    Machine *machine = machine_create(sample.bytecode, &settings, LIMITS_DEFAULT);
    Outcome outcome = {0};
    outcome_of_run(&outcome, machine);
    ck_assert_str_eq(text_string(&outcome.output), "7\n");
    ck_assert_uint_le(machine_memory(machine), 20 << 20);
    ck_assert_msg(machine_check_heap(machine, &outcome.waits), "%s", text_string(&outcome.waits));
    outcome_free(&outcome);
    machine_destroy(machine);
    sample_free(&sample);
}

static const char *const ways_to_wait[] = {"for task in tasks: await task", "await join(tasks)",
                                           "await sleep(1)"};

TEST_EACH(ten_printers_have_every_order_in_few_states, ways_to_wait) {
    Text source = {0};
    text_printf(&source,
                "async fn say(n): print(n)\n"
                "async fn main():\n"
                "  tasks = []\n"
                "  for n in range(10): tasks.append(spawn say(n))\n"
                "  %s\n",
                ways_to_wait[_i]);
    Sample sample = sample_compile(&source);
    Exploration *exploration = search(&sample, "tokio", 1);
    ck_assert_str_eq(exploration_count(exploration), "3628800");
    ck_assert_uint_le(exploration_summary(exploration).states, 4096);
    exploration_free(exploration);
    sample_free(&sample);
    text_free(&source);
}

TEST(a_search_for_one_output_skips_the_orders_of_starting) {
    Sample sample = compile("async fn say(n):\n"
                            "  await sleep(1)\n"
                            "  print(n)\n"
                            "async fn main():\n"
                            "  for n in range(10): spawn say(n)\n"
                            "  await sleep(2)\n");
    Settings settings = settings_of("tokio");
    ExploreOptions options = {
        .limits = LIMITS_DEFAULT, .max_states = 100, .find = "9 8 7 6 5 0 1 2 3 4"};
    Exploration *exploration = explore(sample.bytecode, &settings, &options);
    ck_assert_int_eq(exploration_summary(exploration).limit, LIMIT_NONE);
    ck_assert_str_eq(exploration_count(exploration), "1");
    exploration_free(exploration);
    sample_free(&sample);
}

/* After 128 sends the task gives way, and only there can the cancellation stop it. */
TEST(a_search_still_sees_a_spent_budget) {
    Sample sample = compile("async fn flood(tx):\n"
                            "  print(\"start\")\n"
                            "  for n in range(130): await tx.send(n)\n"
                            "  print(\"done\")\n"
                            "async fn main():\n"
                            "  tx, rx = channel(200)\n"
                            "  task = spawn flood(tx)\n"
                            "  cancel task\n"
                            "  await sleep(1)\n");
    assert_count_under_tokio(&sample, "3");
    sample_free(&sample);
}

/* Forty lines in four sequences of ten can be interleaved in 40! / 10!^4 ways. */
TEST(a_count_may_need_more_than_64_bits) {
    Sample sample = compile("async fn say(tag):\n"
                            "  for n in range(10): print(tag)\n"
                            "async fn main():\n"
                            "  for tag in \"abcd\": spawn say(tag)\n"
                            "  await sleep(1)\n");
    assert_count_under_tokio(&sample, "4705360871073570227520");
    sample_free(&sample);
}

static const struct {
    const char *profile, *source;
    Endless endless;
} loops[] = {
    {"js", "fn main():\n  while true: pass\n", ENDLESS_TRAPPED},
    {"asyncio", "fn main():\n  while true: print(\"y\")\n", ENDLESS_TRAPPED},
    {"trio", "async fn main():\n  while true: await sleep(1)\n", ENDLESS_TRAPPED},
    {"js", "fn main():\n  n = 0\n  while n < 100000: n += 1\n", ENDLESS_NEVER},
    {"tokio",
     "done = false\n"
     "async fn finish(): done = true\n"
     "async fn main():\n"
     "  spawn finish()\n"
     "  while not done: pass\n",
     ENDLESS_NEVER},
    {"tokio", /* a worker keeps the task that it has just spawned for itself */
     "done = false\n"
     "async fn finish(): done = true\n"
     "async fn spin():\n"
     "  spawn finish()\n"
     "  while not done: pass\n"
     "async fn main(): await spawn spin()\n",
     ENDLESS_POSSIBLE},
    {"csharp", /* two polite tasks can give way to each other for ever */
     "wants = [false, false]\n"
     "async fn pass_by(me):\n"
     "  await yield_now()\n"
     "  wants[me] = true\n"
     "  while wants[1 - me]: wants[me] = false; wants[me] = true\n"
     "  wants[me] = false\n"
     "async fn main(): await join(pass_by(0), pass_by(1))\n",
     ENDLESS_POSSIBLE},
};

TEST_EACH(a_search_tells_which_loops_can_end, loops) {
    Sample sample = compile(loops[_i].source);
    Exploration *exploration = search(&sample, loops[_i].profile, 1);
    Outcome run = {0};
    ck_assert_int_eq(exploration_summary(exploration).endless, loops[_i].endless);
    ck_assert(exploration_endless_run(exploration, &run) == (loops[_i].endless != ENDLESS_NEVER));
    outcome_free(&run);
    exploration_free(exploration);
    sample_free(&sample);
}

/* Three tasks that add four times each can lose all but two of their twelve additions. */
TEST(any_number_of_threads_gives_the_same_search) {
    Sample sample = compile("count = 0\n"
                            "async fn add():\n"
                            "  for n in range(4): count += 1\n"
                            "async fn main():\n"
                            "  for task in [spawn add(), spawn add(), spawn add()]: await task\n"
                            "  print(count)\n");
    Exploration *one = search(&sample, "tokio", 1);
    Exploration *three = search(&sample, "tokio", 3);
    ck_assert_uint_gt(exploration_summary(one).states, 8192);
    ck_assert_uint_eq(exploration_summary(one).states, exploration_summary(three).states);
    ck_assert_str_eq(exploration_count(one), "11");
    ck_assert(!exploration_exceeds(one, three, NULL) && !exploration_exceeds(three, one, NULL));
    exploration_free(one);
    exploration_free(three);
    sample_free(&sample);
}

/* Each variable is read only after a handler, a clean-up or a loop's exit has taken control. */
static const char *const late_reads[] = {
    "try:\n    await sleep(1)\n    throw 0\n  catch: print(seen)",
    "defer print(seen)\n  await sleep(1)",
    "while true:\n    try: break\n    finally: await join(sleep(1), sleep(1))\n  print(seen)",
    "for n in range(2):\n    if n == 1: print(seen)\n    await join(sleep(1), sleep(1))",
    "await join(sleep(1), sleep(1))\n  for seen in []: pass\n  print(seen)",
};

TEST_EACH(a_variable_counts_while_it_may_still_be_read, late_reads) {
    Text source = {0};
    text_printf(&source,
                "flag = 0\n"
                "async fn set(): flag = 1\n"
                "async fn main():\n"
                "  task = spawn set()\n"
                "  seen = flag\n"
                "  await task\n"
                "  spawn sleep(1); spawn sleep(1)\n"
                "  %s\n",
                late_reads[_i]);
    Sample sample = sample_compile(&source);
    assert_count_under_tokio(&sample, "2");
    sample_free(&sample);
    text_free(&source);
}
