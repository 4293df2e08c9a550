/* Kinds of error: their declarations, and their names after `catch`. Private to lang/. */
#ifndef AWAITLAB_LANG_ERROR_KINDS_H
#define AWAITLAB_LANG_ERROR_KINDS_H

#include "lang/syntax.h"

#define NO_ERROR_KIND UINT32_MAX

void error_kinds_add_built_in(Program *program);

/* `error name(parent)`; `parent` may be NULL. */
void error_kinds_declare(Parser *parser, const Node *name, const Node *parent);

/* The kind of that name, or NO_ERROR_KIND. */
uint32_t error_kinds_find(const Program *program, const char *name);

void error_kinds_report_unknown(const Program *program, Diagnostics *diagnostics, const Node *name);

/* Gives a NODE_TRY or a NODE_TRY_EXPRESSION the filters that tree.h describes. */
void error_kinds_settle(Program *program, Diagnostics *diagnostics, Node *node);

#endif
