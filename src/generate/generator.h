/* What the files of the program generator share. */
#ifndef AWAITLAB_GENERATE_GENERATOR_H
#define AWAITLAB_GENERATE_GENERATOR_H

#include <stdbool.h>

#include "base/memory.h"
#include "base/random.h"
#include "generate/generate.h"

enum { MAX_HELPERS = 4, MAX_HANDLES = 8, MAX_NESTING = 3, LETTERS = 26 };

typedef enum { TAKES_NOTHING, TAKES_TAG, TAKES_HANDLE } Parameter;

typedef struct {
    Parameter parameter;
    uint32_t tasks; /* how many tasks one call of it makes */
} Helper;

typedef struct {
    uint32_t numbers[MAX_HANDLES], count;
} Handles;

typedef struct {
    Text *out;
    uint64_t random;
    uint32_t features;
    uint32_t labels, tags;
    Helper helpers[MAX_HELPERS];
    uint32_t helper_count; /* a function calls only those written before it */

    /* Of the function being written. */
    Parameter parameter;
    uint32_t statements_left, tasks_left, variables, depth;
    Handles handles; /* the handle variables that are certain to be assigned here */
} Generator;

typedef struct {
    void (*write)(Generator *);
    uint32_t weight;
    uint32_t tasks;   /* how many tasks the statement itself makes */
    uint32_t feature; /* the GenerateFeature that it needs, or 0 */
    bool needs_handle, needs_helper, nests;
} Statement;

/* Top-level code for the programs that have all of the features. */
typedef struct {
    uint32_t features;
    const char *code;
} Declaration;

static inline uint32_t below(Generator *g, uint32_t bound) {
    return (uint32_t)(random_next(&g->random) % bound);
}

static inline bool one_in(Generator *g, uint32_t odds) {
    return below(g, odds) == 0;
}

static inline void add(Generator *g, const char *text) {
    text_add(g->out, text);
}

static inline void begin_line(Generator *g, const char *text) {
    text_repeat(g->out, ' ', (size_t)2 * g->depth);
    add(g, text);
}

/* generate_core.c */

/* A string that no other place in the program prints. */
void generate_label(Generator *g);

/* A line that prints a label, then `rest`. */
void generate_print_line(Generator *g, const char *start, const char *rest);

/* Calls a helper that the budget of tasks allows, or else sleeps. */
void generate_call(Generator *g);

/* These write the text before and after the operand of an await. The second usually adds a print,
 * to show that the await returned; if the first returned true, it prints the result too. */
bool generate_await_start(Generator *g);
void generate_await_end(Generator *g, bool keeps_result);

void generate_print(Generator *g);
void generate_sleep(Generator *g);

/* A sleep or a yield. */
void generate_pause(Generator *g);

/* Writes up to `most` statements, and at least one even if the function has none left. */
void generate_statements(Generator *g, uint32_t most);

/* Writes one to three statements, indented one level further. */
void generate_block(Generator *g);

/* Each of these tables is in the file of its name, and ends with a zeroed row. */
extern const Statement GENERATE_TOOLKIT_STATEMENTS[], GENERATE_KEPT_STATEMENTS[],
    GENERATE_PERMIT_STATEMENTS[], GENERATE_LIBRARY_STATEMENTS[];
extern const Declaration GENERATE_KEPT_DECLARATIONS[], GENERATE_LIBRARY_DECLARATIONS[];

/* generate_toolkit.c */

/* Awaits an op that may never end, with a timeout. */
void generate_bounded_wait(Generator *g, const char *op);

/* Keeps about two thirds of the toolkit's parts, and makes the resources that they share. */
void generate_resources(Generator *g);

#endif
