/* The journals of `fuzz`. */
#include "verify/journal.h"

#include "os/folder.h"
#include "tests/unit/sample.h"
#include "tests/unit/unit.h"

/* A key depends on the translator, so the stored entry is moved to a key of this release. */
TEST(an_entry_of_release_0_1_0_is_recalled) {
    Text source = {0};
    Text folder = {0};
    text_add(&source, "fn main(): pass");
    Sample sample = sample_compile(&source);
    Trial trial = {.program = sample.program, .bytecode = sample.bytecode};
    const Target *target = target_find("js");
    Journal stored;
    Journal fresh;
    ck_assert(folder_make_temporary(&folder));
    ck_assert(journal_open(&fresh, folder.bytes, target, 1, 1));
    ck_assert(journal_add(&fresh, (Trial *[]){&trial}, 1, ""));
    journal_close(&fresh);
    ck_assert(journal_open(&fresh, folder.bytes, target, 1, 1));
    ck_assert(journal_open(&stored, SOURCE_ROOT "/tests/formats/0.1.0/journal", target, 1, 1));
    json_t *entry = json_object_iter_value(json_object_iter(stored.entries));
    ck_assert_int_eq(json_object_iter_set(fresh.entries, json_object_iter(fresh.entries), entry),
                     0);

    journal_recall(&fresh, &trial);
    ck_assert_uint_eq(trial.runs, 2);
    ck_assert_uint_eq(trial.late_runs, 1);
    ck_assert_uint_eq(trial.tallies.items[0].outcome.line_starts.count, 12);
    ck_assert_int_eq(trial.tallies.items[0].outcome.ending, ENDING_OK);
    ck_assert_str_eq(text_string(&fresh.version), "Node 26.10.0");

    journal_close(&stored);
    journal_close(&fresh);
    folder_remove(folder.bytes);
    trial_free(&trial);
    sample_free(&sample);
    text_free(&folder);
    text_free(&source);
}
