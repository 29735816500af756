app_sources = files(
  'edit/rp-edits.c',
  'edit/rp-stripping.c',
  'library/rp-demo.c',
  'library/rp-index.c',
  'library/rp-library-requests.c',
  'library/rp-library-service.c',
  'library/rp-loaded-trace.c',
  'library/rp-tick-view.c',
  'work/rp-work-progress.c',
  'work/rp-work.c',
)

# These need FFmpeg.
app_media_sources = files(
  'video/rp-job-kinds.c',
  'video/rp-job.c',
  'video/rp-queue.c',
  'video/rp-watch.c',
)
