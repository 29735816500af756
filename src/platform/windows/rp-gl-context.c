#include "platform/rp-gl-context.h"

#include <epoxy/wgl.h>
#include <glib/gi18n.h>

#define WINDOW_CLASS L"RepriseOpenGL"

struct _RpGlContext
{
  HDC device;
  HGLRC context;
};

/* From the second context on, libepoxy calls through a table for each thread. That table is empty
 * until this fills it, so it comes before a thread's first call, even of wglMakeCurrent(). */
static void
prepare_thread (void)
{
  epoxy_handle_external_wglMakeCurrent ();
}

/* The change to tables must not catch GTK's thread with an empty one. The first call only counts.
 */
__attribute__ ((constructor)) static void
prepare_main_thread (void)
{
  prepare_thread ();
  prepare_thread ();
}

/* WGL needs a window, which is never shown. A window ends with its thread, so it has its own. */
static gpointer
keep_window (gpointer answers)
{
  const WNDCLASSW window_class = { .style = CS_OWNDC,
                                   .lpfnWndProc = DefWindowProcW,
                                   .hInstance = GetModuleHandleW (NULL),
                                   .lpszClassName = WINDOW_CLASS };
  const PIXELFORMATDESCRIPTOR format = { .nSize = sizeof format,
                                         .nVersion = 1,
                                         .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                         .iPixelType = PFD_TYPE_RGBA,
                                         .cColorBits = 32 };
  HDC device = NULL;
  HWND window;
  MSG message;

  RegisterClassW (&window_class);
  window = CreateWindowW (WINDOW_CLASS, L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL,
                          window_class.hInstance, NULL);
  if (window != NULL)
    device = GetDC (window);
  if (device != NULL && !SetPixelFormat (device, ChoosePixelFormat (device, &format), &format))
    device = NULL;

  g_async_queue_push (answers, &device);
  g_async_queue_unref (answers);
  while (GetMessageW (&message, NULL, 0, 0) > 0)
    DispatchMessageW (&message);

  return NULL;
}

static gpointer
open_device (gpointer data)
{
  g_autoptr (GAsyncQueue) answers = g_async_queue_new ();

  g_thread_unref (g_thread_new ("opengl", keep_window, g_async_queue_ref (answers)));
  return *(HDC *) g_async_queue_pop (answers);
}

/* Only a context of the old kind can be asked for a newer one. */
static HGLRC
create_context (HDC device)
{
  static const int attributes[] = { WGL_CONTEXT_MAJOR_VERSION_ARB, 3, WGL_CONTEXT_MINOR_VERSION_ARB,
                                    3, 0 };
  HGLRC old, context = NULL;

  prepare_thread ();
  old = wglCreateContext (device);
  if (old == NULL)
    return NULL;

  if (wglMakeCurrent (device, old) && epoxy_gl_version () >= 30
      && epoxy_has_wgl_extension (device, "WGL_ARB_create_context"))
    context = wglCreateContextAttribsARB (device, NULL, attributes);

  wglMakeCurrent (NULL, NULL);
  wglDeleteContext (old);
  return context;
}

RpGlContext *
rp_gl_context_new (GError **error)
{
  static GOnce opening = G_ONCE_INIT;
  HDC device = g_once (&opening, open_device, NULL);
  RpGlContext self = { device, device != NULL ? create_context (device) : NULL };

  if (self.context != NULL && wglMakeCurrent (device, self.context))
    return g_memdup2 (&self, sizeof self);

  if (self.context != NULL)
    wglDeleteContext (self.context);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("No driver for OpenGL ES 3 or OpenGL 3.3 is installed"));
  return NULL;
}

void
rp_gl_context_free (RpGlContext *self)
{
  rp_gl_context_leave (self);
  wglDeleteContext (self->context);
  g_free (self);
}

gboolean
rp_gl_context_enter (RpGlContext *self)
{
  prepare_thread ();
  return wglMakeCurrent (self->device, self->context);
}

void
rp_gl_context_leave (RpGlContext *self)
{
  prepare_thread ();
  wglMakeCurrent (NULL, NULL);
}

gboolean
rp_gl_context_may_find_card (void)
{
  return TRUE;
}
