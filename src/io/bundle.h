/* The files under data/, compiled into the program by data/embed.sh. */
#pragma once

typedef struct {
    const char *path; /* such as "data/codes/hamming-7-4.alist" */
    const char *text;
} BundledFile;

/* Ends with a NULL path. */
extern const BundledFile bundled_files[];
