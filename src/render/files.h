/* The page's parts and the TeX preambles, which are built into the program. */
#ifndef AWAITLAB_RENDER_FILES_H
#define AWAITLAB_RENDER_FILES_H

#include "base/embedded.h"

extern const EmbeddedFile render_files[];

static inline const char *render_file(const char *name) {
    return embedded_find(render_files, name)->bytes;
}

#endif
