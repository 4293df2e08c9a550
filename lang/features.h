/* The constructs that a reader of the tree may not support, and where a program first uses each. */
#ifndef AWAITLAB_LANG_FEATURES_H
#define AWAITLAB_LANG_FEATURES_H

#include "lang/source.h"

/* F(constant, its name in a message) */
/* clang-format off */
#define FEATURES(F) \
    F(ERROR_VALUE,    "an error with a kind") \
    F(CATCH_BY_KIND,  "a `catch` by kind") \
    F(CATCH_STAR,     "`catch*`") \
    F(MAP,            "a map") \
    F(RECORD,         "a record") \
    F(FIELD,          "a field") \
    F(FORMAT,         "`format`, or a format after `:` in a format string,") \
    F(DEFAULT_VALUE,  "a function with default arguments, used as a value,") \
    F(ARGUMENT_ORDER, "a call that evaluates its named arguments out of order") \
    F(CHOOSE,         "`choose`") \
    F(LIBRARY,        "a function of the library") \
    F(ISOLATED,       "an `isolated` parameter")
/* clang-format on */

#define FEATURE_CONSTANT(constant, name) FEATURE_##constant,
typedef enum { FEATURES(FEATURE_CONSTANT) FEATURE_COUNT } Feature;

typedef struct FeatureUse {
    const char *name; /* to complete "... has no translation"; NULL if the program has no use */
    Position at;
} FeatureUse;

#endif
