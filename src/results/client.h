/*
 * Whoever has asked for a result: the command line, or a call of the library. A command reaches the
 * outside world only through its client, so the same code serves both. A thread has one client at a
 * time, as a process has one standard output. Worker threads have none.
 */
#ifndef AWAITLAB_RESULTS_CLIENT_H
#define AWAITLAB_RESULTS_CLIENT_H

#include <stdio.h>

#include "base/embedded.h"
#include "explore/explore.h"
#include "os/record.h"
#include "render/figure.h"
#include "results/options.h"

/* On the command line, standard output and standard error. */
typedef enum { TO_ANSWER, TO_MESSAGES } Destination;

typedef enum { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_STREAM } FileKind;

typedef struct {
    Text name, contents;
} NamedFile;

typedef ARRAY(char *) Paths;

/* The world that --real-time, --record or --replay puts a run in. A zeroed Outside is the virtual
 * world. It must not move once it is open. */
typedef struct {
    Os *os;
    bool is_old_recording;
    const char *path;
    FILE *file;
    Text problem;
} Outside;

/* Unless its comment says otherwise, a function that fails has reported why. */
typedef struct {
    void (*write)(Destination destination, const char *bytes, size_t length);
    bool (*has_failed)(void); /* whether any write to the answer has */
    bool (*has_colour)(Destination destination);

    /* If set, is also given each error as data; of several in one file, the first. `file` is NULL
     * for an error that is not in a file. */
    void (*note_error)(const char *file, Position at, const char *cause);

    /* Sets the options' `progress`, which will count `unit`, until `unwatch`. */
    void (*watch)(ExploreOptions *options, const char *unit);
    void (*unwatch)(void);

    FileKind (*kind_of)(const char *path);

    /* Announces an input, so that no output will overwrite it. */
    bool (*will_read)(const char *path);

    /* Reports nothing, and returns 0 or the cause as errno gives it. */
    int (*read)(Source *source, const char *path);

    /* Appends and announces the programs that operands name, which may be folders of files in that
     * language. */
    bool (*find_programs)(Paths *paths, const Words *operands, Language language);

    /* The second is as fclose. */
    FILE *(*open_recording)(const char *path);
    int (*close_recording)(FILE *file);

    /* Whether Graphviz is at hand, in silence. If so, `lay_out` runs it. */
    bool (*has_graphviz)(void);
    bool (*lay_out)(Figure *figure);

    /* Only a client that takes --real-time or runs real runtimes needs these. */
    bool (*open_real_time)(Outside *outside, const Arguments *arguments, RecordLabel label);
    void (*flush)(void);

    /* Only a client that takes -o needs these. `copy_files` makes a new folder. */
    bool (*may_write)(const char *path);
    bool (*write_files)(const char *folder, const NamedFile *files, size_t count);
    bool (*copy_files)(const char *folder, const EmbeddedFile *files);
} Client;

const Client *client(void);
void client_set(const Client *new_client);

void named_file_free(NamedFile *file);
void paths_free(Paths *paths);

#endif
