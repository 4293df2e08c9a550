/* The primitives of lang/javascript/primitives.h. */
#include "interpreter/primitives.h"
