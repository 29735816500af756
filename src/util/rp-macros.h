#pragma once

#include <glib.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and members. */

/* Defines prefix_ref() and prefix_unref() for a struct from g_atomic_rc_box_new(). `clear` frees
 * what the struct holds. */
#define RP_DEFINE_REF_COUNTING(Type, prefix, clear)                                                \
  Type *prefix##_ref (Type *self) { return g_atomic_rc_box_acquire (self); }                       \
  void prefix##_unref (Type *self)                                                                 \
  {                                                                                                \
    g_atomic_rc_box_release_full (self, (GDestroyNotify) (clear));                                 \
  }

/* Defines a GCompareFunc that sorts structs by one number. `sign` is 1 to put the least first, and
 * -1 to put the greatest first. */
#define RP_DEFINE_COMPARE(name, Type, member, sign)                                                \
  static int name (gconstpointer a, gconstpointer b)                                               \
  {                                                                                                \
    const Type *first = a, *second = b;                                                            \
    return (sign) * ((first->member > second->member) - (first->member < second->member));         \
  }

/* NOLINTEND(bugprone-macro-parentheses) */
