/*
 * Folders in which a command, not the user, chooses the names of the files.
 *
 * Such a name may be that of someone's own work, such as Cargo.toml. So each folder has a ledger,
 * .awaitlab-written, with a line "HASH NAME" for every file that awaitlab has written there. A file
 * is replaced only if the ledger has its present contents, or if it would stay the same.
 */
#ifndef AWAITLAB_CLI_OUT_FOLDER_H
#define AWAITLAB_CLI_OUT_FOLDER_H

#include "results/client.h"

/* Whether writing the file would lose nobody's work. Reports nothing. */
bool out_folder_has_room_for(const char *folder, const NamedFile *file);

/* Makes the folder if need be, and writes the files. If one may not be replaced, it writes none.
 * Reports a failure. */
bool out_folder_write(const char *folder, const NamedFile *files, size_t count);

/* Writes built-in files, whose paths are TOPIC/NAME. The folder must be new, since an older copy
 * may have been edited. Reports a failure. */
bool out_folder_copy(const char *folder, const EmbeddedFile *files);

#endif
