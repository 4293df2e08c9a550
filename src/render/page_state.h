/* The machine's states and the program's async functions, as the page reads them. */
#ifndef AWAITLAB_RENDER_PAGE_STATE_H
#define AWAITLAB_RENDER_PAGE_STATE_H

#include "inspect/inspect.h"
#include "render/step_json.h"

/* Steps repeat most of a state, so each distinct JSON value is kept once and known by a number. */
uint32_t page_share(Names *shared, json_t *value);

/* Where the functions of a program can suspend. A zeroed Awaits is empty. */
typedef struct {
    ARRAY(Position) places; /* in source order within each function */
    ARRAY(size_t) starts;   /* by function, and one more */
} Awaits;

void awaits_find(Awaits *awaits, const Program *program);
void awaits_free(Awaits *awaits);

/* An array with an object for each async function. */
json_t *json_of_functions(const Awaits *awaits, const Program *program);

/* An object whose tasks and lists are shared. */
json_t *json_of_view(const View *view, const Awaits *awaits, Names *shared);

#endif
