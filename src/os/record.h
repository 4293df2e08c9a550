/* Recordings of what an Os answered. docs/real-time.md has the format. */
#ifndef AWAITLAB_OS_RECORD_H
#define AWAITLAB_OS_RECORD_H

#include <stdbool.h>
#include <stdio.h>

#include "base/text.h"
#include "os/os.h"

/* What a recording belongs to. */
typedef struct {
    uint64_t program;    /* a hash of the source */
    const char *options; /* those that decide what the program does */
} RecordLabel;

/*
 * The file and `problem` stay the caller's. Before either Os answers OS_BROKEN it puts the cause in
 * `problem`, where making or destroying it may also leave one.
 */

/* Takes over `inner`, and writes down its answers. */
Os *os_recorder(Os *inner, FILE *file, RecordLabel label, Text *problem);

/* Gives the recorded answers, and calls no system. It checks the whole file first. */
Os *os_replayer(FILE *file, RecordLabel label, Text *problem);

/* Whether the replayer has a recording of version 1. */
bool os_replayer_is_old(const Os *replayer);

/* What the writer and the reader share. */

#define RECORD_MAGIC "awaitlab-recording"
enum { RECORD_VERSION = 2 };

const char *record_verb_name(OsVerb verb);
const char *record_status_name(OsStatus status);

/* Appends bytes as printable ASCII, with %XX for the rest and for % itself. */
void record_add_escaped(Text *out, const char *bytes, size_t length);

/* The checksum of the lines so far, given that of those before this one, or 0. */
uint64_t record_checksum(uint64_t previous, const char *line, size_t length);

#endif
