/* What Reprise uses of a header that libepoxy installs only for Windows. See
 * ../../check-sources.sh. */
#include <windows.h>

#include <epoxy/gl.h>

#define WGL_CONTEXT_MAJOR_VERSION_ARB 0x2091
#define WGL_CONTEXT_MINOR_VERSION_ARB 0x2092

HGLRC wglCreateContextAttribsARB (HDC device, HGLRC shared, const int *attributes);
bool epoxy_has_wgl_extension (HDC device, const char *name);
void epoxy_handle_external_wglMakeCurrent (void);
