/* The primitives that only JavaScript's library needs, in the columns of lang/primitives.h. */
#ifndef AWAITLAB_LANG_JAVASCRIPT_PRIMITIVES_H
#define AWAITLAB_LANG_JAVASCRIPT_PRIMITIVES_H

#define JAVASCRIPT_PRIMITIVES(P)

#endif
