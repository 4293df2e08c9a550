/* Picks the features for a seed, and writes the functions of the random program. */
#include "generate/generator.h"

static const char GARBAGE[] = "async fn stuck():\n"
                              "  defer print(\"lost\")\n"
                              "  try await never() catch e -> print(e)\n\n"
                              "fn allocate():\n"
                              "  kept = []\n"
                              "  for n in range(5000): kept.append([n])\n\n";

/*
 * Some features allow fewer tasks. A program that asks which thread it is on must be searched
 * without reductions, which is slow. Tasks that block must leave a worker free, or some runtimes
 * would add threads. A tree of cancelled tasks can end in very many orders.
 */
static uint32_t most_tasks(uint32_t features) {
    return features & GENERATE_THREADS                                     ? 3
           : features & (GENERATE_BLOCKING | GENERATE_BLOCK_ON)            ? 4
           : features & (GENERATE_TREES | GENERATE_KEPT | GENERATE_VALUES) ? 6
                                                                           : GENERATE_MAX_TASKS;
}

static uint32_t features_of_seed(uint64_t seed) {
    enum {
        WAITS = GENERATE_CHANNELS | GENERATE_LOCKS | GENERATE_EVENTS | GENERATE_TOKENS,
        LIBRARY = GENERATE_QUEUES | GENERATE_CONDITIONS | GENERATE_WAIT_FIRST | GENERATE_WAIT_ALL |
                  GENERATE_ON_DONE | GENERATE_UNTIL,
        TREES = GENERATE_TREES | GENERATE_GROUPS,
    };
    static const uint32_t by_last_digit[10] = {
        [0] = WAITS | GENERATE_GROUPS,
        [1] = GENERATE_CALLBACKS | GENERATE_GENERATORS,
        [2] = GENERATE_KEPT | GENERATE_OVERLAPS | GENERATE_ADOPTION | GENERATE_CALLBACKS |
              GENERATE_GENERATORS | GENERATE_LOCKS | GENERATE_CHANNELS,
        [3] = GENERATE_THREADS | GENERATE_LOST_TASKS,
        [4] = WAITS | GENERATE_SEMAPHORES | GENERATE_TOKEN_WAITS | GENERATE_BLOCK_ON |
              GENERATE_ACTORS,
        [5] = WAITS | GENERATE_GROUPS,
        [6] = GENERATE_PIPES,
        [7] = TREES,
        [8] = LIBRARY | GENERATE_VALUES | GENERATE_ERROR_GROUPS | GENERATE_GROUPS | GENERATE_TOKENS,
        [9] = TREES | GENERATE_BLOCKING,
    };
    return GENERATE_CANCEL | GENERATE_GLOBALS | by_last_digit[seed % COUNT_OF(by_last_digit)];
}

/* Returns how many of the allowed tasks it makes. */
static uint32_t write_body(Generator *g, Parameter parameter, uint32_t statements, uint32_t tasks) {
    g->parameter = parameter;
    g->statements_left = statements;
    g->tasks_left = tasks;
    g->variables = 0;
    g->handles = (Handles){.count = parameter == TAKES_HANDLE};
    g->depth = 1;
    if (g->features & GENERATE_TREES)
        generate_print_line(g, "defer ", "");
    generate_statements(g, statements);
    if (g->features & GENERATE_TREES)
        generate_sleep(g);
    return tasks - g->tasks_left;
}

static void write_helper(Generator *g, uint32_t statements, uint32_t tasks) {
    static const char *const parameters[] = {"", "tag", "t0"};
    Parameter parameter = one_in(g, 2) ? TAKES_TAG : TAKES_NOTHING;
    if (g->helper_count > 0 && one_in(g, 6))
        parameter = TAKES_HANDLE;
    char name = (char)('f' + g->helper_count);
    text_printf(g->out, "async fn %c(%s):\n", name, parameters[parameter]);
    Helper helper = {parameter, write_body(g, parameter, statements, tasks)};
    uint32_t ending = below(g, 5);
    if (ending < 3)
        text_printf(g->out, "  %s \"%c\"\n", ending == 0 ? "throw" : "return", name);
    add(g, "\n");
    g->helpers[g->helper_count++] = helper;
}

void generate_program(const GenerateOptions *options, Text *out) {
    Generator g = {.out = out,
                   .random = options->seed,
                   .features = options->features & features_of_seed(options->seed)};
    generate_resources(&g);
    uint32_t most = most_tasks(g.features);
    uint32_t tasks = (options->tasks && options->tasks < most ? options->tasks : most) - 1;
    if (g.features & GENERATE_LOST_TASKS)
        add(&g, GARBAGE);
    if (!one_in(&g, 4))
        g.features &= ~(uint32_t)GENERATE_GLOBALS;
    if (g.features & GENERATE_GLOBALS)
        add(&g, "count = 0\n\n");

    uint32_t helpers = 1 + below(&g, options->size < 2 * MAX_HELPERS ? 2 : MAX_HELPERS);
    bool is_tree = g.features & GENERATE_TREES;
    if (is_tree)
        helpers = 2 + below(&g, 2);
    uint32_t share = options->size / (helpers + 2) + 1;
    for (uint32_t i = 0; i < helpers; i++)
        write_helper(&g, 1 + below(&g, share), is_tree && i < tasks ? i : tasks / 2);
    add(&g, "async fn main():\n");
    write_body(&g, TAKES_NOTHING, share + 1 + below(&g, share), tasks);
    if (!one_in(&g, 3))
        generate_sleep(&g);
    if (g.features & GENERATE_GLOBALS)
        begin_line(&g, "print(count)\n");
}
