#include "render/table.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/wrap.h"

enum { GUTTER = 2, NARROWEST_WRAPPED = 12, LATEX_LINE_WIDTH = 48 };

Text *table_cell(Table *table) {
    ARRAY_PUSH(table->cells, (Text){0});
    return &ARRAY_LAST(table->cells);
}

void table_add(Table *table, const char *text) {
    text_add(table_cell(table), text);
}

void table_free(Table *table) {
    for (size_t i = 0; i < table->cells.count; i++)
        text_free(&table->cells.items[i]);
    ARRAY_FREE(table->cells);
}

/* A copy without control characters, except for its newlines. */
static char *printable_copy(const char *bytes, size_t length) {
    Text copy = {0};
    size_t start = 0;
    for (size_t end = 0; end <= length; end++) {
        if (end < length && bytes[end] != '\n' && bytes[end] != '\t')
            continue;
        text_append_printable(&copy, bytes + start, end - start);
        if (end < length)
            text_add(&copy, bytes[end] == '\n' ? "\n" : " ");
        start = end + 1;
    }
    return text_take(&copy);
}

/* The cells of a table, made printable. */
typedef struct {
    const Table *table;
    size_t rows, columns;
    char **cells;
} Grid;

static size_t widest_part(const char *text, const char *separators) {
    size_t widest = 0;
    while (*text) {
        size_t length = strcspn(text, separators);
        size_t width = text_display_width(text, length);
        widest = width > widest ? width : widest;
        text += length + (text[length] != '\0');
    }
    return widest;
}

/* Takes one from the widest column that is above its least width. False if there is none. */
static bool narrow_one(const Grid *grid, size_t *widths, const size_t *least) {
    size_t *widest = NULL;
    for (size_t column = 0; column < grid->columns; column++)
        if (widths[column] > NARROWEST_WRAPPED && (!least || widths[column] > least[column]) &&
            (!widest || widths[column] > *widest))
            widest = &widths[column];
    if (widest)
        --*widest;
    return widest != NULL;
}

/* A word is broken only when no column has a space left to wrap at. */
static void choose_widths(const Grid *grid, size_t *widths) {
    size_t *least = memory_alloc(grid->columns * sizeof *least);
    size_t total = grid->table->indent + GUTTER * (grid->columns - 1);
    for (size_t column = 0; column < grid->columns; column++) {
        for (size_t row = 0; row < grid->rows; row++) {
            const char *cell = grid->cells[row * grid->columns + column];
            size_t width = widest_part(cell, "\n"), word = widest_part(cell, " \n");
            least[column] = word > least[column] ? word : least[column];
            if (width > widths[column])
                widths[column] = width < PAGE_WIDTH ? width : PAGE_WIDTH;
        }
        total += widths[column];
    }
    while (total > PAGE_WIDTH &&
           (narrow_one(grid, widths, least) || narrow_one(grid, widths, NULL)))
        total--;
    free(least);
}

/* Writes the next line of each cell, and returns whether any has more. */
static bool write_text_line(const Grid *grid, const char **rests, const size_t *widths, Text *out) {
    bool more = false;
    size_t padding = grid->table->indent;
    for (size_t column = 0; column < grid->columns; column++) {
        const char *line = rests[column];
        size_t length = wrap_next_line(&rests[column], widths[column]);
        if (length > 0) {
            text_repeat(out, ' ', padding);
            text_append(out, line, length);
            padding = 0;
        }
        padding += widths[column] + GUTTER - text_display_width(line, length);
        more = more || *rests[column];
    }
    return more;
}

static void write_text(const Grid *grid, Text *out) {
    size_t *widths = memory_alloc(grid->columns * sizeof *widths);
    const char **rests = memory_alloc(grid->columns * sizeof *rests);
    choose_widths(grid, widths);
    for (size_t row = 0; row < grid->rows; row++) {
        bool bold = row == 0 && grid->table->has_heading && grid->table->colour;
        memcpy(rests, grid->cells + row * grid->columns, grid->columns * sizeof *rests);
        for (bool more = true; more;) {
            text_add(out, bold ? "\033[1m" : "");
            more = write_text_line(grid, rests, widths, out);
            text_add(out, bold ? "\033[0m\n" : "\n");
        }
    }
    free(rests);
    free(widths);
}

/* Also escapes what GitHub would turn into a link, a mention, an emoji or mathematics. */
static void add_markdown(Text *out, const char *text) {
    for (const char *byte = text; *byte; byte++) {
        bool starts_link = (*byte == ':' && byte[1] && !isspace((unsigned char)byte[1])) ||
                           (*byte == '.' && byte - text >= 3 && strncmp(byte - 3, "www", 3) == 0);
        if (starts_link || strchr("\\`*_[]<>|&~$@#!", *byte))
            text_add(out, "\\");
        if (*byte == '\n')
            text_add(out, "<br>");
        else
            text_append(out, byte, 1);
    }
}

static void write_markdown(const Grid *grid, Text *out) {
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t column = 0; column < grid->columns; column++) {
            text_add(out, "| ");
            add_markdown(out, grid->cells[row * grid->columns + column]);
            text_add(out, " ");
        }
        text_add(out, "|\n");
        for (size_t column = 0; row == 0 && column < grid->columns; column++)
            text_add(out, column + 1 < grid->columns ? "|---" : "|---|\n");
    }
}

/* RFC 4180, with an apostrophe before what a spreadsheet would take for a formula. */
static void add_csv(Text *out, const char *text) {
    char first = text[strspn(text, " \n")];
    bool quoted = strpbrk(text, ",;\"\n") != NULL;
    text_add(out, quoted ? "\"" : "");
    text_add(out, first && strchr("=+-@", first) ? "'" : "");
    for (; *text; text++)
        text_repeat(out, *text, *text == '"' ? 2 : 1);
    text_add(out, quoted ? "\"" : "");
}

static void write_csv(const Grid *grid, Text *out) {
    for (size_t i = 0; i < grid->rows * grid->columns; i++) {
        add_csv(out, grid->cells[i]);
        text_add(out, (i + 1) % grid->columns == 0 ? "\r\n" : ",");
    }
}

static const char *latex_escape(const char *byte) {
    switch (*byte) {
    case '\\': return "\\textbackslash{}";
    case '~': return "\\textasciitilde{}";
    case '^': return "\\textasciicircum{}";
    case '<': return "\\textless{}";
    case '>': return "\\textgreater{}";
    case '|': return "\\textbar{}";
    case '`': return "\\textasciigrave{}";
    case '"': return "\\texttt{\\char34}";
    case '[': return "{[}"; /* after a row's end, these two would be its arguments */
    case '*': return "{*}";
    case '-': return byte[1] == '-' ? "-{}" : NULL; /* no ligatures */
    case ',': return byte[1] == ',' ? ",{}" : NULL;
    case '\'': return byte[1] == '\'' ? "'{}" : NULL;
    default: return NULL;
    }
}

static void add_latex(Text *out, const char *text, size_t length) {
    enum { REPLACEMENT_SIZE = sizeof "\uFFFD" - 1 };
    for (const char *byte = text; byte < text + length; byte++) {
        const char *escape = latex_escape(byte);
        if (strncmp(byte, "\uFFFD", REPLACEMENT_SIZE) == 0) { /* which TeX's fonts lack */
            text_add(out, "?");
            byte += REPLACEMENT_SIZE - 1;
        } else if (escape) {
            text_add(out, escape);
        } else {
            text_printf(out, "%s%c", strchr("#$%&_{}", *byte) ? "\\" : "", *byte);
        }
    }
}

static void add_latex_cell(Text *out, const char *text) {
    bool stacked = strchr(text, '\n') || widest_part(text, "\n") > LATEX_LINE_WIDTH;
    text_add(out, stacked ? "\\begin{tabular}[t]{@{}l@{}}" : "");
    while (*text) {
        const char *line = text;
        size_t length = wrap_next_line(&text, LATEX_LINE_WIDTH);
        add_latex(out, line, length);
        text_add(out, *text ? "\\\\" : "");
    }
    text_add(out, stacked ? "\\end{tabular}" : "");
}

static void write_latex(const Grid *grid, Text *out) {
    text_add(out, "\\begin{tabular}{");
    text_repeat(out, 'l', grid->columns);
    text_add(out, "}\n\\hline\n");
    for (size_t i = 0; i < grid->rows * grid->columns; i++) {
        add_latex_cell(out, grid->cells[i]);
        text_add(out, (i + 1) % grid->columns == 0 ? " \\\\\n" : " & ");
        if (i + 1 == grid->columns && grid->table->has_heading)
            text_add(out, "\\hline\n");
    }
    text_add(out, "\\hline\n\\end{tabular}\n");
}

void table_write(const Table *table, TableFormat format, Text *out) {
    size_t count = table->cells.count;
    Grid grid = {table, count / table->columns, table->columns,
                 memory_alloc(count * sizeof *grid.cells)};
    for (size_t i = 0; i < count; i++)
        grid.cells[i] =
            printable_copy(text_string(&table->cells.items[i]), table->cells.items[i].length);
    switch (format) {
    case TABLE_TEXT: write_text(&grid, out); break;
    case TABLE_MARKDOWN: write_markdown(&grid, out); break;
    case TABLE_CSV: write_csv(&grid, out); break;
    case TABLE_LATEX: write_latex(&grid, out); break;
    }
    for (size_t i = 0; i < count; i++)
        free(grid.cells[i]);
    free(grid.cells);
}

void table_write_note(const char *note, TableFormat format, Text *out) {
    char *text = printable_copy(note, strlen(note));
    switch (format) {
    case TABLE_TEXT: wrap_add(out, text, 0, GUTTER); break;
    case TABLE_MARKDOWN:
        text_add(out, "\n");
        add_markdown(out, text);
        text_add(out, "\n");
        break;
    case TABLE_LATEX:
        text_add(out, "\n\\noindent ");
        add_latex(out, text, strlen(text));
        text_add(out, "\n");
        break;
    case TABLE_CSV: break;
    }
    free(text);
}
