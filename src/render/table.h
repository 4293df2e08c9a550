/* Tables for a terminal, Markdown, CSV and LaTeX. In each, a cell's text stays mere text. */
#ifndef AWAITLAB_RENDER_TABLE_H
#define AWAITLAB_RENDER_TABLE_H

#include <stdbool.h>

#include "base/array.h"
#include "base/text.h"

typedef enum { TABLE_TEXT, TABLE_MARKDOWN, TABLE_CSV, TABLE_LATEX } TableFormat;

/* Set `columns`, then add the cells row by row. A newline in a cell breaks its line. */
typedef struct {
    size_t columns;
    bool has_heading; /* the first row; Markdown always takes it as one */
    size_t indent;    /* for TABLE_TEXT */
    bool colour;      /* for TABLE_TEXT: a bold heading */
    ARRAY(Text) cells;
} Table;

/* Adds an empty cell to write in. The pointer is valid until the next cell is added. */
Text *table_cell(Table *table);
void table_add(Table *table, const char *text);

/* Appends the whole rows. TABLE_TEXT wraps the widest columns until it fits the page. */
void table_write(const Table *table, TableFormat format, Text *out);

/* Appends a remark that belongs under a table. CSV has no place for one, and gets nothing. */
void table_write_note(const char *note, TableFormat format, Text *out);

void table_free(Table *table);

#endif
