/* Mapping a device's memory. Writing to an unplugged device raises SIGBUS, so that is caught here. */
#ifndef FB_DISPLAY_SCREENS_MAPPING_H
#define FB_DISPLAY_SCREENS_MAPPING_H

#include <fbkit/base.h>
#include <sys/types.h>

/* Returns NULL, with errno set, on failure. */
uint8_t *fbk_mapping_open(int fd, off_t offset, size_t size);
void fbk_mapping_close(uint8_t *start);

/* True once a write has failed. From then on the mapping is ordinary memory. */
bool fbk_mapping_vanished(const uint8_t *start);

#endif
