#include "tests/unit/unit.h"

#include <math.h>
#include <stdalign.h>

#include "base/array.h"
#include "base/embedded.h"
#include "base/float_text.h"
#include "base/names.h"
#include "base/suggest.h"

TEST(array_keeps_its_items_as_it_grows) {
    ARRAY(size_t) array = {0};
    while (array.count < 1000)
        ARRAY_PUSH(array, array.count * 2);
    for (size_t i = 0; i < array.count; i++)
        ck_assert_uint_eq(array.items[i], i * 2);
    ARRAY_FREE(array);
    ck_assert_uint_eq(array.count, 0);
}

TEST(text_formats_pieces_of_any_length) {
    Text text = {0};
    ck_assert_str_eq(text_string(&text), "");
    for (int width = 250; width < 260; width++) {
        text_clear(&text);
        text_add(&text, "<");
        text_printf(&text, "%*d", width, 7);
        ck_assert_uint_eq(text.length, width + 1);
        ck_assert_str_eq(text_string(&text) + width, "7");
    }
    text_free(&text);
}

TEST(width_counts_columns) {
    const char *sample = "a世e\xCC\x81\xFF";
    ck_assert_uint_eq(text_display_width(sample, strlen(sample)), 5);
}

static const struct {
    double value;
    const char *text;
} FLOATS[] = {
    {2, "2.0"},      {0.1, "0.1"},        {1e20, "1e+20"},     {1e15, "1000000000000000.0"},
    {1e16, "1e+16"}, {1e-4, "0.0001"},    {1.5e-5, "1.5e-05"}, {0.1 + 0.2, "0.30000000000000004"},
    {-0.0, "-0.0"},  {-12.25, "-12.25"},  {5e-324, "5e-324"},  {0x1p-44, "5.684341886080802e-14"},
    {1e23, "1e+23"}, {-INFINITY, "-inf"}, {NAN, "nan"},
};

TEST_EACH(floats_are_shortest, FLOATS) {
    Text text = {0};
    text_add_float(&text, FLOATS[_i].value);
    ck_assert_str_eq(text_string(&text), FLOATS[_i].text);
    text_free(&text);
}

TEST(names_are_dense_stable_and_hold_any_bytes) {
    Names names = {0};
    ck_assert_uint_eq(names_find(&names, "", 0), NAMES_ABSENT);
    const char *empty = names_text(&names, names_intern(&names, "", 0));
    uint32_t wrong = 0;
    for (int round = 0; round < 2; round++)
        for (uint32_t key = 1; key < 100000; key++)
            wrong += names_intern(&names, (const char *)&key, sizeof key) != key;
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_eq(names.count, 100000);
    ck_assert_ptr_eq(names_text(&names, 0), empty);
    ck_assert_uint_eq(names_length(&names, 256), sizeof(uint32_t));
    ck_assert_uint_eq(names_find(&names, "", 0), 0);
    ck_assert_uint_eq(names_find(&names, "absent", 6), NAMES_ABSENT);
    names_free(&names);
}

TEST(pool_aligns_after_odd_sizes) {
    Pool pool = {0};
    for (size_t size = 1; size < 4000000; size = size * 3 + 2) {
        memset(pool_alloc_bytes(&pool, size), 1, size);
        const char *block = pool_alloc(&pool, size);
        ck_assert_uint_eq((uintptr_t)block % alignof(max_align_t), 0);
        ck_assert_int_eq(block[0] | block[size - 1], 0);
    }
    pool_free(&pool);
}

TEST(suggestions_are_close_or_absent) {
    const char *const words[] = {"sleep", "shield", "join", "x"};
    ck_assert_str_eq(suggest_closest("selep", words, COUNT_OF(words)), "sleep");
    ck_assert_str_eq(suggest_closest("JOIN", words, COUNT_OF(words)), "join");
    ck_assert_ptr_null(suggest_closest("race", words, COUNT_OF(words)));
    ck_assert_ptr_null(suggest_closest("y", words, COUNT_OF(words)));
}

TEST(embedded_files_are_found_by_name) {
    const EmbeddedFile table[] = {{"a", "1", 1, "a"}, {"b", "2", 1, "b"}, {0}};
    ck_assert_ptr_eq(embedded_find(table, "b"), &table[1]);
    ck_assert_ptr_null(embedded_find(table, "c"));
}
