/* A line on standard error that follows a long job, if that is a terminal. */
#pragma once

#include "core/job.h"

/* Returns the watch to give the job. */
JobWatch *progress_start(void);

/* Erases the line, so that something else can be written; it comes back if the job goes on. */
void progress_erase(void);

/* Erases the line for good. Harmless if it never started. */
void progress_stop(void);
