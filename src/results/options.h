/* Every option of every command, in one table. The command line takes them as `--max-steps 9`, and
 * the library as the member `"max_steps": 9`. */
#ifndef AWAITLAB_RESULTS_OPTIONS_H
#define AWAITLAB_RESULTS_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

/* O(constant, name, letter or 0, name of its value or NULL, help), in the order of `--help`. */
/* clang-format off */
#define OPTIONS(O) \
    O(PROFILE, "profile", 'p', "PROFILE", "a built-in profile's name, or a profile file's path") \
    O(SET, "set", 0, "KEY=VALUE", "override one setting; may be repeated") \
    O(TIMERS, "timers", 0, "MODE", "strict, or loose: any timer may be late") \
    O(ENTRY, "entry", 0, "NAME", "start at this function instead of main") \
    O(LANGUAGE, "language", 0, "NAME", "aw, py, js or mjs, whatever the file's name says") \
    O(SEED, "seed", 0, "N", "take the random schedule with this number") \
    O(SCHEDULE, "schedule", 0, "S", "replay this schedule, or the one in @FILE") \
    O(REAL_TIME, "real-time", 0, NULL, "use the real clock, pipes, sockets and standard input") \
    O(TIME_SCALE, "time-scale", 0, "X", "in real time, make a second last X seconds") \
    O(RECORD, "record", 0, "FILE", "in real time, save what the system answers in FILE") \
    O(REPLAY, "replay", 0, "FILE", "repeat the real run that --record saved in FILE") \
    O(STATS, "stats", 0, NULL, "count tasks, polls, wake-ups, memory and each worker's load") \
    O(FIND, "find", 0, "TEXT", "look only for outcomes whose lines, joined by spaces, are TEXT") \
    O(LEVEL, "level", 0, "LEVEL", "show decisions, scheduling (the default) or all steps") \
    O(EXPECT, "expect", 0, "FILE", "take the expectations from FILE, not from the programs") \
    O(OUTPUT, "output", 0, "TEXT", "the printed lines, apart or joined by spaces") \
    O(VARY, "vary", 0, "KEY,...", "vary these settings instead of the nine dimensions") \
    O(SETS, "sets", 0, NULL, "group by the set of all outcomes, not by the default one") \
    O(EXIT_CODE, "exit-code", 0, NULL, "exit with status 1 if the profiles differ") \
    O(TRAITS, "traits", 0, NULL, "show the traits as well as the dimensions") \
    O(AGAINST, "against", 0, "NAME", "use this real runtime, whatever the profile's settings") \
    O(RUNS, "runs", 0, "N", "run each program N times") \
    O(JOBS, "jobs", 0, "N", "work on N threads, or have N real runs going at once") \
    O(UNSEEN, "unseen", 0, "N", "list N predicted outcomes that no run had (default 3)") \
    O(PROGRAMS, "programs", 0, "N", "generate N programs (default 100)") \
    O(SIZE, "size", 0, "N", "give a program about N statements (default 16)") \
    O(SHARD, "shard", 0, "I/N", "take only the Ith of every N programs") \
    O(SHRINK, "shrink", 0, "N", "shrink the first N mismatches of a profile (default 3)") \
    O(FORMAT, "format", 0, "FORMAT", "write in one of the formats named above") \
    O(JSON, "json", 0, NULL, "write JSON") \
    O(OUT, "out", 'o', "PATH", "write to PATH instead of standard output") \
    O(MAX_OUTCOMES, "max-outcomes", 0, "N", "list at most N outcomes (default 100)") \
    O(MAX_LINES, "max-lines", 0, "N", "try programs of at most N lines (default 12)") \
    O(MAX_SKETCHES, "max-sketches", 0, "N", "try at most N programs, not counting their prints") \
    O(MAX_STATES, "max-states", 0, "N", "stop a search after N states") \
    O(MAX_STEPS, "max-steps", 0, "N", "stop after N steps") \
    O(MAX_MEMORY, "max-memory", 0, "SIZE", "stop at this much memory, such as 512M or 8G") \
    O(MAX_OUTPUT, "max-output", 0, "SIZE", "stop when this much has been printed") \
    O(MAX_DEPTH, "max-depth", 0, "N", "stop at N nested calls") \
    O(HELP, "help", 'h', NULL, "show this help")
/* clang-format on */

#define OPTION_CONSTANT(constant, ...) OPTION_##constant,
typedef enum { OPTIONS(OPTION_CONSTANT) OPTION_COUNT } Option;

/* A set of options, such as `TAKES(JSON) | TAKES_LIMITS`. */
typedef uint64_t OptionSet;
_Static_assert(OPTION_COUNT <= 64, "an OptionSet has a bit for each option");
#define TAKES(constant) ((OptionSet)1 << OPTION_##constant)
#define TAKES_PROGRAM (TAKES(ENTRY) | TAKES(LANGUAGE))
#define TAKES_SETTINGS (TAKES(SET) | TAKES(TIMERS))
#define TAKES_PROFILE (TAKES(PROFILE) | TAKES_SETTINGS)
#define TAKES_LIMITS (TAKES(MAX_STEPS) | TAKES(MAX_MEMORY) | TAKES(MAX_OUTPUT) | TAKES(MAX_DEPTH))
#define TAKES_SEARCH_LIMITS (TAKES_LIMITS | TAKES(MAX_STATES))

typedef struct {
    const char *name;
    char letter;
    const char *value_name;
    const char *help;
} OptionInfo;

const OptionInfo *option_info(Option option);

typedef ARRAY(const char *) Words;

/* The words belong to the client. A flag's value is "". */
typedef struct {
    const char *command;
    Words operands;
    Words values[OPTION_COUNT];
} Arguments;

void arguments_free(Arguments *arguments);

bool option_given(const Arguments *arguments, Option option);

/* The last value given, or NULL. */
const char *option_text(const Arguments *arguments, Option option);

/* The value of -o, or NULL if it is absent or "-", which stands for standard output. */
const char *option_out_path(const Arguments *arguments);

/* Whether -o gives a path. */
bool option_has_out_path(const Arguments *arguments);

/*
 * These leave the result alone if the option is absent, and return false after reporting a bad
 * value. A number may end in K, M or G: powers of 1024 for a SIZE, and of 1000 otherwise.
 */
bool option_number(const Arguments *arguments, Option option, uint64_t least, uint64_t most,
                   uint64_t *number);
bool option_choice(const Arguments *arguments, Option option, const char *const *choices,
                   size_t count, size_t *chosen);

/* Returns false after reporting that both options are given. */
bool options_exclude(const Arguments *arguments, Option one, Option other);

#endif
