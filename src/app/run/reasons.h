/* What a discovery has to say for itself, on standard error and on the screen alike. */
#pragma once

#include "app/run/discovery.h"

/* Sentences for g_free: why it stopped; why it may not be sound, or NULL; and how
 * source->hidden[index] was found or why it was not, which needs the truth. */
char *discovery_reason(const Discovery *discovery);
char *discovery_warning(const Discovery *discovery);
char *discovery_fate(const Discovery *discovery, size_t index);
