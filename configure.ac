AC_INIT([awaitlab], [0.1.0])
AC_CONFIG_SRCDIR([lang/tree.h])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
AC_PROG_LN_S
AC_SEARCH_LIBS([fmod], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])

# A release carries the generated scanner and parser, so only a checkout needs these two.
AM_MISSING_PROG([FLEX], [flex])
AM_MISSING_PROG([BISON], [bison])

# Recordings and journals store XXH3 hashes, whose values were fixed in xxHash 0.8.
PKG_CHECK_MODULES([LIBRARIES], [jansson >= 2.13 inih libxxhash >= 0.8 libutf8proc])
PKG_CHECK_MODULES([EDIT], [libedit])
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_ARG_ENABLE([sanitizers],
    [AS_HELP_STRING([--enable-sanitizers], [build with AddressSanitizer and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
    [SANITIZER_FLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"])
AC_SUBST([SANITIZER_FLAGS])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
WARNING_FLAGS="-Wall -Wextra"
AS_IF([test "$enable_werror" = yes], [WARNING_FLAGS="$WARNING_FLAGS -Werror"])
AC_SUBST([WARNING_FLAGS])

AC_ARG_WITH([epoll],
    [AS_HELP_STRING([--without-epoll], [leave out real time and real sockets])],
    [], [with_epoll=check])
have_epoll=no
AS_IF([test "$with_epoll" != no], [AC_CHECK_HEADER([sys/epoll.h], [have_epoll=yes])])
AS_IF([test "$with_epoll,$have_epoll" = yes,no], [AC_MSG_ERROR([sys/epoll.h was not found])])
AS_IF([test "$have_epoll" = yes], [AC_DEFINE([HAVE_EPOLL], [1], [Define to use epoll.])])
AM_CONDITIONAL([HAVE_EPOLL], [test "$have_epoll" = yes])

AC_ARG_ENABLE([library],
    [AS_HELP_STRING([--disable-library], [leave out libawaitlab, which needs an ELF linker])])
AM_CONDITIONAL([BUILD_LIBRARY], [test "$enable_library" != no])
PKG_INSTALLDIR

AC_ARG_ENABLE([readers],
    [AS_HELP_STRING([--disable-readers], [leave out Python and JavaScript, and so tree-sitter])])
AS_IF([test "$enable_readers" != no && test ! -f "$srcdir/build-aux/tree-sitter/SHA256SUMS"],
    [AC_MSG_ERROR([tree-sitter is missing: run build-aux/fetch-tree-sitter, or give --disable-readers])])
AM_CONDITIONAL([BUILD_READERS], [test "$enable_readers" != no])

AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
