/* What Reprise uses of a header that GLib installs only for Windows. See ../../check-sources.sh. */
GOutputStream *g_win32_output_stream_new (void *handle, gboolean close_handle);
