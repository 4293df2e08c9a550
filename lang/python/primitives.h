/* The primitives that only Python's library needs, in the columns of lang/primitives.h. */
#ifndef AWAITLAB_LANG_PYTHON_PRIMITIVES_H
#define AWAITLAB_LANG_PYTHON_PRIMITIVES_H

#define PYTHON_PRIMITIVES(P)

#endif
