/* The primitives of lang/python/primitives.h. */
#include "interpreter/primitives.h"
