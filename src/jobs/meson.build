jobs_sources = files(
  'rp-job-kinds.c',
  'rp-job.c',
  'rp-queue.c',
)
