#pragma once

#include "shared/cil/rp-buffer.h"

/* A .NET assembly as ECMA-335 lays it out, read without running it. The hook weaves through this
 * and `game doctor` looks through it. Rows count from 1; 0 is none. */

typedef struct RpAssembly RpAssembly;

/* The bytes must outlive the assembly. Returns NULL for anything that is not a sound assembly. */
RpAssembly *rp_assembly_open (const void *image, size_t size);
void rp_assembly_close (RpAssembly *self);

/* As the compiler wrote it, such as "Assembly-CSharp.dll". */
const char *rp_assembly_get_file_name (const RpAssembly *self);
uint32_t rp_assembly_count_methods (const RpAssembly *self);

/* `name` is as in "Namespace.Type" or "Namespace.Outer/Inner". */
uint32_t rp_assembly_find_type (const RpAssembly *self, const char *name);
/* The base type, if this assembly defines it. */
uint32_t rp_assembly_get_base (const RpAssembly *self, uint32_t type);
uint32_t rp_assembly_find_field (const RpAssembly *self, uint32_t type, const char *name);
bool rp_assembly_read_constant (const RpAssembly *self, uint32_t field, int32_t *value);

/* The type's first method after `after` that matches, as rp_shape_matches() has it. A `name` that
 * ends in * matches any ending. */
uint32_t rp_assembly_find_method (const RpAssembly *self, uint32_t type, const char *name,
                                  const char *shape, uint32_t after);

/* A shape is a signature in brief: "#" for an instance method or "." for a static one, the return
 * type, and the parameters in brackets. The types are
 *   - void   b bool   i int   f float   d double   s string   v other value types
 *   g a generic instance, such as long?   o anything else
 * In a pattern, ? is any one character and * the remaining parameters: "#b(gb)", "??(*)".
 * After a space it may name a parameter's type, by which the hook tells overloads of one shape
 * apart. */
#define RP_SHAPE_SIZE 32

bool rp_assembly_method_is_static (const RpAssembly *self, uint32_t method);
char rp_shape_get_letter (unsigned element_type);
bool rp_shape_matches (const char *pattern, const char *shape);
