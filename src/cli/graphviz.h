/* Runs Graphviz's `dot`. */
#ifndef AWAITLAB_CLI_GRAPHVIZ_H
#define AWAITLAB_CLI_GRAPHVIZ_H

#include "render/figure.h"

bool graphviz_is_installed(void);

/* Reports a failure. */
bool graphviz_lay_out(Figure *figure);

#endif
