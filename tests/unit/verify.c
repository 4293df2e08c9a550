/* The parts of `verify` and `fuzz` that need no real runtime. */
#include <string.h>

#include "generate/generate.h"
#include "os/process.h"
#include "tests/unit/outline.h"
#include "tests/unit/unit.h"
#include "verify/record.h"
#include "verify/shrink.h"

TEST(records_may_arrive_in_pieces_and_hold_newlines) {
    static const char stream[] = "noise\nB 0 0 \nP 5 3 a\nb\nE 9 4 boom\nP 10 5 after\n";
    Record record = {0};
    Text arrived = {0};
    size_t taken = 0;
    for (size_t i = 0; i < strlen(stream); i++) {
        text_append(&arrived, stream + i, 1);
        taken += record_read(&record, arrived.bytes + taken, arrived.length - taken);
    }
    ck_assert_uint_eq(record.outcome.line_starts.count, 1);
    ck_assert_str_eq(text_string(&record.outcome.output), "a\nb\n");
    ck_assert_int_eq(record.outcome.ending, ENDING_ERROR);
    ck_assert_str_eq(text_string(&record.outcome.error), "boom");
    text_free(&arrived);
    record_free(&record);
}

static const struct {
    const char *stream;
    bool is_late;
} TIMELINES[] = {
    {"B 0 0 \nP 900000 1 a\nO 900001 0 \n", false}, /* without timers, order is all there is */
    {"B 0 0 \nT 10 3 0.1\nT 20 3 0.2\nP 130000 1 a\nO 205000 0 \n", false},
    {"B 0 0 \nT 10 3 0.1\nT 20 3 0.2\nP 160000 1 a\nO 205000 0 \n", true},
    {"B 0 0 \nT 10 3 0.1\nP 97000 1 a\nO 97001 0 \n", false},   /* a coarse clock fires early */
    {"B 0 0 \nT 0 3 0.1\nT 130000 3 0.1\nO 260000 0 \n", true}, /* delays add up */
    {"B 0 0 \nT 0 3 0.1\nT 0 5 0.105\nO 105000 0 \n", true},    /* too close to tell apart */
};

TEST_EACH(a_run_is_late_when_the_order_of_its_instants_is_in_doubt, TIMELINES) {
    Record record = {0};
    record_read(&record, TIMELINES[_i].stream, strlen(TIMELINES[_i].stream));
    ck_assert_int_eq(record.worst_delay >= record_tolerance(&record), TIMELINES[_i].is_late);
    record_free(&record);
}

TEST(a_tie_is_in_doubt_when_slow_work_delayed_the_older_timer) {
    static const char prompt[] = "B 1 0 \nT 10 3 0.1\nT 20 3 0.2\nT 100500 3 0.1\n";
    static const char slow[] = "B 1 0 \nT 10 3 0.1\nT 4000 3 0.2\nT 100500 3 0.1\n";
    Record record = {0};
    record_read(&record, prompt, strlen(prompt));
    ck_assert(!record.has_slow_tie);
    record_free(&record);
    record_read(&record, slow, strlen(slow));
    ck_assert(record.has_slow_tie);
    record_free(&record);
}

static bool spawns_and_cancels(void *context, const Text *candidates, size_t count, bool *holds) {
    (void)context;
    for (size_t i = 0; i < count; i++) {
        const char *text = text_string(&candidates[i]);
        holds[i] = strstr(text, "fn f(") && strstr(text, "t = spawn") && strstr(text, "cancel t");
    }
    return true;
}

TEST(shrinking_drops_statements_functions_and_enclosing_blocks) {
    Text program = {0};
    text_add(&program, "async fn f():\n  print(1)\n  await sleep(1)\n\nasync fn g():\n  pass\n\n"
                       "async fn main():\n  try:\n    t = spawn f()\n    if true:\n      print(2)\n"
                       "      cancel t\n  catch e:\n    print(e)\n  finally:\n    print(3)\n");
    shrink_program(&program, spawns_and_cancels, NULL);
    ck_assert_str_eq(program.bytes,
                     "async fn f():\n  pass\n\nasync fn main():\n  t = spawn f()\n  cancel t\n");
    text_free(&program);
}

TEST_REPEATED(a_seed_gives_one_valid_program, 50) {
    GenerateOptions options = {(uint64_t)_i, 1 + (uint32_t)_i, 0, GENERATE_EVERYTHING};
    Text first = {0}, second = {0};
    generate_program(&options, &first);
    generate_program(&options, &second);
    ck_assert_str_eq(first.bytes, second.bytes);
    program_free(parse_valid(first.bytes, NULL));
    text_clear(&second);
    options.features = 0;
    generate_program(&options, &second);
    ck_assert_ptr_null(strstr(second.bytes, "cancel t"));
    text_free(&first);
    text_free(&second);
}

TEST(a_process_gives_its_output_and_status) {
    Text said = {0};
    ck_assert(process_run((const char *[]){"echo", "$a;", NULL}, "/", 10 * TIME_SECOND, &said));
    ck_assert_str_eq(said.bytes, "$a;\n");
    ck_assert(!process_run((const char *[]){"false", NULL}, "/", 10 * TIME_SECOND, &said));
    ck_assert(process_is_on_path("sh") && !process_is_on_path("no such program"));
    text_free(&said);
}

TEST(a_process_is_stopped_at_its_time_limit) {
    Text said = {0};
    ck_assert(!process_run((const char *[]){"sleep", "100", NULL}, "/", TIME_SECOND / 10, &said));
    ASSERT_CONTAINS(said.bytes, "was stopped");
    text_free(&said);
}
