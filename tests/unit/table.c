#include "render/table.h"
#include "tests/unit/unit.h"

#define WORDS "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"

static const struct {
    TableFormat format;
    const char *cell, *written;
} CELLS[] = {
    {TABLE_TEXT, "a\nb", "界界  a\n      b\n"},
    {TABLE_TEXT, "\033[31m", "界界  \uFFFD[31m\n"},
    {TABLE_TEXT, WORDS, "twelve thirteen\n      fourteen\n"},
    {TABLE_MARKDOWN, "a|b\n<i>*c*", "| 界界 | a\\|b<br>\\<i\\>\\*c\\* |\n"},
    {TABLE_MARKDOWN, "[x](http://y)", "\\[x\\](http\\://y)"},
    {TABLE_CSV, "say \"a,b\"", "界界,\"say \"\"a,b\"\"\"\r\n"},
    {TABLE_CSV, "=1+1", "界界,'=1+1\r\n"},
    {TABLE_LATEX, "\\input{x} 5% a_b", "& \\textbackslash{}input\\{x\\} 5\\% a\\_b \\\\\n"},
    {TABLE_LATEX, "a\n[b]", "{@{}l@{}}a\\\\{[}b]\\end{tabular}"},
};

TEST_EACH(a_cell_stays_text, CELLS) {
    Table table = {.columns = 2, .has_heading = true};
    table_add(&table, "x");
    table_add(&table, "y");
    table_add(&table, "界界");
    table_add(&table, CELLS[_i].cell);
    Text out = {0};
    table_write(&table, CELLS[_i].format, &out);
    ASSERT_CONTAINS(out.bytes, CELLS[_i].written);
    text_free(&out);
    table_free(&table);
}

TEST(a_word_stays_whole_while_another_column_can_wrap) {
    static const char word[] = "a-name-that-is-longer-than-half-of-the-whole-page";
    Table table = {.columns = 2};
    table_add(&table, word);
    table_add(&table, WORDS);
    Text out = {0};
    table_write(&table, TABLE_TEXT, &out);
    ASSERT_CONTAINS(out.bytes, word);
    text_free(&out);
    table_free(&table);
}
