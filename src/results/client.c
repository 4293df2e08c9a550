#include "results/client.h"

static _Thread_local const Client *current;

const Client *client(void) {
    return current;
}

void client_set(const Client *new_client) {
    current = new_client;
}

void named_file_free(NamedFile *file) {
    text_free(&file->name);
    text_free(&file->contents);
}

void paths_free(Paths *paths) {
    for (size_t i = 0; i < paths->count; i++)
        free(paths->items[i]);
    ARRAY_FREE(*paths);
}
