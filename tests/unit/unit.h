/* Unit tests, on Check. Each file is a suite named after it, and each TEST registers itself:
 *
 *     #include "tests/unit/unit.h"
 *
 *     TEST(empty_text_reads_as_an_empty_string) {
 *         ck_assert_str_eq(text_string(&(Text){0}), "");
 *     }
 *
 * List a new file in tests/local.am. `build/unit-tests SUITE` runs one suite. */
#ifndef AWAITLAB_TESTS_UNIT_UNIT_H
#define AWAITLAB_TESTS_UNIT_UNIT_H

#include <check.h>

#include "base/memory.h"

#define TEST(name) TEST_REPEATED(name, 1)

/* One case for each row of a static array, with the row's index in `_i`. */
#define TEST_EACH(name, rows) TEST_REPEATED(name, COUNT_OF(rows))

#define TEST_REPEATED(name, count) \
    static void name(int _i); \
    __attribute__((constructor)) static void register_##name(void) { \
        static const TTest test = {#name, name, __FILE__, __LINE__}; \
        unit_register(&test, (int)(count)); \
    } \
    static void name(int _i CK_ATTRIBUTE_UNUSED)

#define ASSERT_CONTAINS(text, part) unit_assert_contains(__FILE__, __LINE__, text, part)

void unit_register(const TTest *test, int count);
void unit_assert_contains(const char *file, int line, const char *text, const char *part);

#endif
