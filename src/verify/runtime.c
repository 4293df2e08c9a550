#include "verify/runtime.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "os/folder.h"
#include "os/process.h"
#include "translate/needs.h"
#include "translate/translate.h"
#include "verify/original.h"
#include "verify/runs.h"

static const Time VERSION_LIMIT = 60 * TIME_SECOND, BUILD_LIMIT = 1800 * TIME_SECOND;

enum { SHOWN_BUILD_OUTPUT = 4000, CONFIRMING_RUNS = 8, CONFIRMING_SLOWDOWN = 4 };

/* If so many programs in a row fail alone, no more are tried. */
enum { CULPRITS_OF_BROKEN_TOOLCHAIN = 4 };

bool runtime_open(Runtime *runtime, const Target *target, uint32_t jobs, Text *error) {
    const Toolchain *toolchain = target->toolchain;
    *runtime = (Runtime){.target = target, .jobs = jobs, .slowdown = 1};
    if (!process_is_on_path(toolchain->tool)) {
        text_printf(error, "`%s` is not on PATH; %s", toolchain->tool, toolchain->how_to_get);
        return false;
    }
    if (!folder_make_temporary(&runtime->folder)) {
        text_printf(error, "cannot make %s: %s", runtime->folder.bytes, strerror(errno));
        text_clear(&runtime->folder);
        return false;
    }
    Text said = {0};
    bool works = process_run(target->version, runtime->folder.bytes, VERSION_LIMIT, &said);
    const char *version = text_string(&said);
    text_add(&runtime->version, target->version_prefix ? target->version_prefix : "");
    text_append(&runtime->version, version, strcspn(version, "(\n"));
    if (runtime->version.length > 0 && runtime->version.bytes[runtime->version.length - 1] == ' ')
        text_truncate(&runtime->version, runtime->version.length - 1);
    if (!works)
        text_printf(error, "`%s` cannot run it; %s", target->version[0], toolchain->how_to_get);
    text_free(&said);
    return works && needs_met(target, NULL, text_string(&runtime->version), error);
}

void runtime_close(Runtime *runtime) {
    if (runtime->folder.length > 0)
        folder_remove(runtime->folder.bytes);
    text_free(&runtime->folder);
    text_free(&runtime->version);
}

/* Which version of a crate Cargo picks is known only after the first build. */
static void add_library_version(Runtime *runtime) {
    const char *library = runtime->target->library;
    Text lock = {0}, entry = {0}, version = {0};
    if (!library || strstr(runtime->version.bytes, library))
        return;
    text_printf(&entry, "name = \"%s\"\nversion = \"", library);
    folder_read(runtime->folder.bytes, "Cargo.lock", &lock);
    const char *found = strstr(text_string(&lock), entry.bytes);
    if (found) {
        found += entry.length;
        text_printf(&version, "%s %.*s, %s", library, (int)strcspn(found, "\""), found,
                    runtime->version.bytes);
        text_free(&runtime->version);
        runtime->version = version;
    }
    text_free(&lock);
    text_free(&entry);
}

static bool write_project(Runtime *runtime, const Text *source) {
    const Target *target = runtime->target;
    const char *folder = runtime->folder.bytes;
    Text project = {0};
    if (target->project_file)
        text_add(&project, target_file("%s", target->project_file)->bytes);
    bool written = folder_write(folder, target->toolchain->source_path, source, false) &&
                   (!target->project_file ||
                    folder_write(folder, target->toolchain->project_path, &project, false));
    text_free(&project);
    return written;
}

static bool build(Runtime *runtime, Translation *translation, Text *error) {
    const char *const *command = runtime->target->toolchain->build;
    Text source = {0}, said = {0};
    translation_write(translation, &source);
    bool built = write_project(runtime, &source);
    if (!built) {
        text_printf(error, "cannot write in %s: %s", runtime->folder.bytes, strerror(errno));
    } else if (command[0] && !process_run(command, runtime->folder.bytes, BUILD_LIMIT, &said)) {
        text_printf(error, "`%s` failed:\n%.*s", command[0], SHOWN_BUILD_OUTPUT,
                    text_string(&said));
        built = false;
    }
    add_library_version(runtime);
    text_free(&source);
    text_free(&said);
    return built;
}

/* Gives `translated` those of the trials that have a translation. */
static Translation *translate_trials(const Runtime *runtime, Trial *const *trials, size_t count,
                                     Trials *translated) {
    Translation *translation = translation_create(runtime->target, TRANSLATE_PROBE);
    for (size_t i = 0; i < count; i++)
        if (translation_add(translation, trials[i]->program, &trials[i]->refusals))
            ARRAY_PUSH(*translated, trials[i]);
    return translation;
}

static bool build_and_run(Runtime *runtime, Trial *const *trials, size_t count, Text *error) {
    Trials built = {0};
    Translation *translation = translate_trials(runtime, trials, count, &built);
    bool done = built.count == 0 || (build(runtime, translation, error) &&
                                     runs_perform(runtime, built.items, built.count, error));
    ARRAY_FREE(built);
    translation_destroy(translation);
    return done;
}

/* The first line with "error" or "Error", which is how every toolchain here marks the cause. */
static void add_cause(Text *out, const char *said) {
    const char *line = strstr(said, "rror");
    for (line = line ? line : said; line > said && line[-1] != '\n';)
        line--;
    text_append_printable(out, line, strcspn(line, "\n"));
}

typedef struct {
    uint32_t culprits_in_a_row;
    bool any_ran;
} CulpritSearch;

/* Runs each half of a batch that has failed, so that one program cannot stop the rest. Returns
 * false if the fault seems to be the toolchain's. */
static bool run_apart(Runtime *runtime, Trial *const *trials, size_t count, const Text *cause,
                      CulpritSearch *search) {
    if (count == 1) {
        text_add(&trials[0]->trouble, "its translation does not build or start: ");
        add_cause(&trials[0]->trouble, text_string(cause));
        return ++search->culprits_in_a_row < CULPRITS_OF_BROKEN_TOOLCHAIN;
    }
    bool go_on = true;
    for (size_t first = 0, size = count / 2; go_on && first < count;
         first += size, size = count - first) {
        Text error = {0};
        if (build_and_run(runtime, trials + first, size, &error))
            *search = (CulpritSearch){.any_ran = true};
        else
            go_on =
                !process_interrupted() && run_apart(runtime, trials + first, size, &error, search);
        text_free(&error);
    }
    return go_on;
}

/* Drops from the list those that were refused, which take no part in a build. */
static void keep_translated(Trials *trials) {
    size_t kept = 0;
    for (size_t i = 0; i < trials->count; i++)
        if (trials->items[i]->refusals.error_count == 0)
            trials->items[kept++] = trials->items[i];
    trials->count = kept;
}

/* One that is not ready has `trouble`. */
static bool is_ready(const Runtime *runtime, Trial *trial, const Settings *settings,
                     Limits limits) {
    if (program_is_foreign(trial->program) && !trial->original)
        return true; /* for the translator to refuse */
    return trial_plan(trial, settings, limits) &&
           needs_met(runtime->target, trial->original ? NULL : trial->program,
                     text_string(&runtime->version), &trial->trouble);
}

bool runtime_run(Runtime *runtime, Trial *const *trials, size_t count, const Settings *settings,
                 Limits limits, Text *error) {
    Trials planned = {0};
    for (size_t i = 0; i < count && error->length == 0; i++) {
        Trial *trial = trials[i];
        if (trial->runs >= trial->runs_wanted || !is_ready(runtime, trial, settings, limits))
            continue;
        if (trial->original)
            original_run(runtime, trial, error);
        else
            ARRAY_PUSH(planned, trial);
    }
    if (error->length > 0) {
        ARRAY_FREE(planned);
        return false;
    }
    bool done = build_and_run(runtime, planned.items, planned.count, error);
    if (!done && !process_interrupted()) {
        CulpritSearch search = {0};
        keep_translated(&planned);
        done = run_apart(runtime, planned.items, planned.count, error, &search) && search.any_ran;
    }
    if (done)
        text_clear(error);
    ARRAY_FREE(planned);
    return done;
}

bool runtime_judge(Runtime *runtime, Trial *trial, const Settings *settings,
                   const JudgeOptions *options, Text *error) {
    trial_judge(trial, settings, options);
    if (!trial_doubt(trial, settings, options))
        return true;
    uint32_t wanted = trial->runs_wanted, slowdown = runtime->slowdown;
    trial->runs_wanted = trial->runs + CONFIRMING_RUNS;
    runtime->slowdown = CONFIRMING_SLOWDOWN;
    bool ran = runtime_run(runtime, &trial, 1, settings, options->search.limits, error);
    if (trial->runs == trial->runs_wanted)
        trial_drop_doubtful(trial);
    trial->runs_wanted = wanted;
    runtime->slowdown = slowdown;
    trial_judge(trial, settings, options);
    return ran;
}
