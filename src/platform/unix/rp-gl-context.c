#include "platform/rp-gl-context.h"

#include <dlfcn.h>
#include <epoxy/egl.h>
#include <glib/gi18n.h>

struct _RpGlContext
{
  EGLDisplay display;
  EGLContext context;
};

/* libepoxy aborts if it misses an API's library, so that is looked for first. */
static const struct
{
  EGLenum name;
  const char *library;
  EGLint minor_version;
} apis[] = { { EGL_OPENGL_ES_API, "libGLESv2.so.2", 0 }, { EGL_OPENGL_API, "libGL.so.1", 3 } };

/* All contexts share the display, so it is never closed. */
static gpointer
open_display (gpointer data)
{
  EGLDisplay display;

  if (!epoxy_has_egl ()
      || !epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
    return EGL_NO_DISPLAY;

  display = eglGetPlatformDisplayEXT (EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  return eglInitialize (display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

RpGlContext *
rp_gl_context_new (GError **error)
{
  static GOnce opening = G_ONCE_INIT;
  RpGlContext self = { g_once (&opening, open_display, NULL), EGL_NO_CONTEXT };

  for (guint i = 0; self.display != EGL_NO_DISPLAY && i < G_N_ELEMENTS (apis); i++)
    {
      const EGLint attributes[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                    apis[i].minor_version, EGL_NONE };

      if (dlopen (apis[i].library, RTLD_LAZY) == NULL || !eglBindAPI (apis[i].name))
        continue;

      self.context = eglCreateContext (self.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
      if (self.context == EGL_NO_CONTEXT)
        continue;
      if (eglMakeCurrent (self.display, EGL_NO_SURFACE, EGL_NO_SURFACE, self.context))
        return g_memdup2 (&self, sizeof self);

      eglDestroyContext (self.display, self.context);
    }

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("No driver for OpenGL ES 3 or OpenGL 3.3 is installed"));
  return NULL;
}

void
rp_gl_context_free (RpGlContext *self)
{
  rp_gl_context_leave (self);
  eglDestroyContext (self->display, self->context);
  eglReleaseThread ();
  g_free (self);
}

gboolean
rp_gl_context_enter (RpGlContext *self)
{
  return (gboolean) eglMakeCurrent (self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context);
}

void
rp_gl_context_leave (RpGlContext *self)
{
  eglMakeCurrent (self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

gboolean
rp_gl_context_may_find_card (void)
{
  return g_file_test ("/dev/dri", G_FILE_TEST_EXISTS)
         || g_file_test ("/dev/nvidiactl", G_FILE_TEST_EXISTS);
}

#ifdef __SANITIZE_ADDRESS__
/* Mesa's LLVM tells libgcc how to unwind the shaders that it compiles. libgcc 12 sorts that into
 * new memory under a lock, and deadlocks when the sanitizer unwinds the allocation. No shader is
 * ever unwound, so these take the place of libgcc's functions. */
void __register_frame (void *frames);
void __deregister_frame (void *frames);

void
__register_frame (void *frames)
{
}

void
__deregister_frame (void *frames)
{
}
#endif
