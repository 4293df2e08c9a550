# One non-recursive build. Each directory adds to these variables in its own local.am.

AM_CPPFLAGS = -D_XOPEN_SOURCE=700 -I$(srcdir) -I$(srcdir)/src $(LIBRARIES_CFLAGS) $(EDIT_CFLAGS) \
	-isystem $(srcdir)/build-aux/tree-sitter/lib/include
# The program and the shared library are linked from the same objects.
AM_CFLAGS = -std=c11 -fPIC -fvisibility=hidden -ffunction-sections $(WARNING_FLAGS) $(SANITIZER_FLAGS)
ARFLAGS = cr
GNUMAKEFLAGS = --no-print-directory
LDADD = libawaitlab.a $(LIBRARIES_LIBS)

bin_PROGRAMS =
noinst_LIBRARIES = libawaitlab.a
libawaitlab_a_SOURCES =
nodist_libawaitlab_a_SOURCES =

BUILT_SOURCES =
CLEANFILES = $(nodist_libawaitlab_a_SOURCES)
MAINTAINERCLEANFILES =
dist_doc_DATA = README.md CHANGELOG.md LICENSE
EXTRA_DIST = setup docs paper-notes corpus build-aux/install-packages $(EMBED_SCRIPT)

# Builds files into the program. The script shows the rule to write.
EMBED_SCRIPT = build-aux/embed
EMBED = $(AM_V_GEN)$(SHELL) $(srcdir)/$(EMBED_SCRIPT)

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(docdir)/docs'
	$(INSTALL_DATA) $(srcdir)/docs/*.md $(srcdir)/docs/*.svg '$(DESTDIR)$(docdir)/docs'

uninstall-local:
	rm -rf '$(DESTDIR)$(docdir)/docs'

include tests/local.am

include tests/bench/local.am
include tests/fuzz/local.am

include src/base/local.am
include lang/local.am
include lang/reader/local.am
include models/local.am
include src/heap/local.am
include src/os/local.am
include src/compile/local.am
include src/state/local.am
include src/scheduler/local.am
include src/tasks/local.am
include src/toolkit/local.am
include src/interpreter/local.am
include src/machine/local.am
include src/inspect/local.am
include src/explore/local.am
include src/compare/local.am
include src/expect/local.am
include src/designs/local.am
include src/generate/local.am
include src/lint/local.am
include src/render/local.am
include src/translate/local.am
include src/results/local.am
include src/library/local.am
include src/verify/local.am
include src/cli/local.am
include corpus/local.am
include share/local.am
