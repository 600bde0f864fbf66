/* Each of input's parsers, run on any bytes: for the fuzz targets and the mutation test. */
#ifndef TESTS_UNIT_INPUT_PARSERS_H
#define TESTS_UNIT_INPUT_PARSERS_H

#include <stddef.h>
#include <stdint.h>

/* Each aborts if a key or finger is left down, or a value is out of range. */
void parse_terminal(const uint8_t *data, size_t size);
void parse_device_events(const uint8_t *data, size_t size);
void parse_mappings(const uint8_t *data, size_t size);
void parse_calibrations(const uint8_t *data, size_t size);
void parse_recording(const uint8_t *data, size_t size);

#endif
