#pragma once

#include <glib.h>

/* g_set_error() as an expression that is FALSE, to be returned. It is a macro so that compilers
 * and analysers see that value, which a variadic function would hide from them. */
#define rp_fail(error, domain, code, ...) (g_set_error (error, domain, code, __VA_ARGS__), FALSE)

/* The same as NULL, for a function that returns a pointer. */
#define rp_fail_null(error, domain, code, ...)                                                     \
  (g_set_error (error, domain, code, __VA_ARGS__), NULL)
/* The same for g_propagate_error(), which takes `failure`. */
#define rp_propagate(error, failure) (g_propagate_error (error, failure), FALSE)
#define rp_propagate_null(error, failure) (g_propagate_error (error, failure), NULL)
