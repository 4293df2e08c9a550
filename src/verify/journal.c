#include "verify/journal.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "os/folder.h"
#include "render/json.h"
#include "translate/needs.h"
#include "translate/translate.h"

static void read_entries(Journal *journal, const char *lines) {
    for (size_t length; *lines; lines += length + 1) {
        length = strcspn(lines, "\n");
        json_t *entry = json_loadb(lines, length, 0, NULL);
        const char *key = json_string_value(json_object_get(entry, "key"));
        if (key)
            json_object_set(journal->entries, key, entry);
        json_decref(entry);
        if (!lines[length])
            return;
    }
}

bool journal_open(Journal *journal, const char *folder, const Target *target, uint64_t shard,
                  uint64_t shards) {
    *journal = (Journal){.folder = folder, .target = target, .entries = json_object()};
    text_printf(&journal->file_name, "%s.%" PRIu64 "-of-%" PRIu64 ".jsonl", target->name, shard,
                shards);
    Text pattern = {0}, lines = {0};
    text_printf(&pattern, "%s.*-of-*.jsonl", target->name);
    bool opened = folder_make(folder) && folder_read_matching(folder, pattern.bytes, &lines);
    read_entries(journal, text_string(&lines));
    text_free(&pattern);
    text_free(&lines);
    return opened;
}

void journal_close(Journal *journal) {
    json_decref(journal->entries);
    text_free(&journal->file_name);
    text_free(&journal->version);
}

static json_t *key_of(const Journal *journal, const Trial *trial) {
    Translation *translation = translation_create(journal->target, TRANSLATE_PLAIN);
    Diagnostics refusals = {0};
    Text source = {0};
    translation_add(translation, trial->program, &refusals);
    translation_write(translation, &source);
    json_t *key = json_sprintf("%016" PRIx64, (uint64_t)XXH3_64bits(source.bytes, source.length));
    text_free(&source);
    diagnostics_free(&refusals);
    translation_destroy(translation);
    return key;
}

static void recall_tally(Trial *trial, json_t *tally) {
    json_t *lines, *line;
    const char *ending, *error = "";
    int runs;
    if (json_unpack(tally, "{so ss s?s si}", "output", &lines, "ending", &ending, "error", &error,
                    "runs", &runs) != 0 ||
        runs <= 0)
        return;
    Outcome outcome = {.ending = ENDING_OK};
    while (outcome.ending < ENDING_LIMIT && strcmp(ending_name(outcome.ending), ending) != 0)
        outcome.ending++;
    text_add(&outcome.error, error);
    size_t index;
    json_array_foreach(lines, index, line) {
        if (json_is_string(line))
            outcome_add_line(&outcome, json_string_value(line), json_string_length(line));
    }
    trial_add_runs(trial, &outcome, (uint32_t)runs);
}

static void set_version(Journal *journal, const char *version) {
    text_clear(&journal->version);
    text_add(&journal->version, version ? version : "");
}

static bool was_new_enough(const Journal *journal, const Trial *trial, const char *version) {
    Text reason = {0};
    bool was = !version || needs_met(journal->target, trial->program, version, &reason);
    text_free(&reason);
    return was;
}

void journal_recall(Journal *journal, Trial *trial) {
    json_t *key = key_of(journal, trial), *tally;
    json_t *entry = json_object_get(journal->entries, json_string_value(key));
    json_decref(key);
    const char *version = json_string_value(json_object_get(entry, "runtime"));
    if (!entry || !was_new_enough(journal, trial, version))
        return;
    size_t index;
    json_array_foreach(json_object_get(entry, "outcomes"), index, tally) {
        recall_tally(trial, tally);
    }
    trial->late_runs = (uint32_t)json_integer_value(json_object_get(entry, "late"));
    set_version(journal, version);
}

json_t *journal_tally(const Tally *tally) {
    const Outcome *outcome = &tally->outcome;
    json_t *lines = json_array();
    for (size_t i = 0; i < outcome->line_starts.count; i++) {
        size_t length;
        const char *line = outcome_line(outcome, i, &length);
        json_array_append_new(lines, json_of_bytes(line, length));
    }
    json_t *error = outcome->ending == ENDING_ERROR ? json_of_text(&outcome->error) : NULL;
    return json_pack("{so ss so* sI}", "output", lines, "ending", ending_name(outcome->ending),
                     "error", error, "runs", (json_int_t)tally->runs);
}

bool journal_add(Journal *journal, Trial *const *trials, size_t count, const char *version) {
    /* The first newline ends any line that a killed writer left unfinished. */
    Text lines = {0};
    text_add(&lines, "\n");
    for (size_t i = 0; i < count; i++) {
        json_t *tallies = json_array();
        for (size_t j = 0; j < trials[i]->tallies.count; j++)
            json_array_append_new(tallies, journal_tally(&trials[i]->tallies.items[j]));
        json_t *entry = json_pack("{so so sI so}", "key", key_of(journal, trials[i]), "runtime",
                                  json_of_string(version), "late", (json_int_t)trials[i]->late_runs,
                                  "outcomes", tallies);
        char *line = json_dumps(entry, JSON_COMPACT);
        text_printf(&lines, "%s\n", line);
        free(line);
        json_decref(entry);
    }
    set_version(journal, version);
    bool written = folder_write(journal->folder, journal->file_name.bytes, &lines, true);
    text_free(&lines);
    return written;
}
