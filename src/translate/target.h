/* The real runtimes that a program can be translated for, and how each one is built and run. */
#ifndef AWAITLAB_TRANSLATE_TARGET_H
#define AWAITLAB_TRANSLATE_TARGET_H

#include <stddef.h>
#include <stdint.h>

#include "base/embedded.h"
#include "base/text.h"

enum { TARGET_MAX_WORDS = 10, TARGET_MAX_LAYERS = 5 };

/* A program and its arguments, up to the first NULL. It runs in the project's directory. */
typedef const char *CommandLine[TARGET_MAX_WORDS];

typedef struct {
    const char *tool; /* what must be on PATH */
    const char *how_to_get;
    const char *source_path;
    const char *project_path; /* of the one project file, or NULL */
    CommandLine build, run;   /* `build` may be empty */
    const char *extension;
    uint32_t runs_per_process;
} Toolchain;

typedef struct {
    const char *name; /* of the built-in profile that it defines */
    const Toolchain *toolchain;
    /* Each is NAME.forms in targets/, with any support files: NAME, NAME_toolkit, NAME_streams and
     * NAME_probe. A later layer overrides an earlier one. */
    const char *layers[TARGET_MAX_LAYERS];
    const char *project_file; /* in targets/ */
    CommandLine version;      /* its first line of output names the runtime's version */
    const char *version_prefix;
    const char *library; /* a package whose version in the project's lock file counts too */
} Target;

size_t target_count(void);
const Target *target_at(size_t index);

/* NULL if no target has that name. */
const Target *target_find(const char *name);

/* The file of targets/ whose name the format gives; or NULL. */
const EmbeddedFile *target_file(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
