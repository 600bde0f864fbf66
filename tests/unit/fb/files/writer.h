/* Writing files byte by byte, from their formats' descriptions, and checking what loads from them. */
#ifndef TESTS_UNIT_FB_FILES_WRITER_H
#define TESTS_UNIT_FB_FILES_WRITER_H

#include "fb/source.h"
#include "tests/support/check.h"

#define OPAQUE UINT32_C(0xff000000)

/* The file in the making. */
extern uint8_t written[1 << 17];
extern size_t written_size;

void start_file(const void *bytes, size_t size);
void put_bytes(const void *bytes, size_t size);
void put_little(uint32_t value, int size);
void put_big(uint32_t value, int size);
void pad_to(size_t size);
void patch_little(size_t at, uint32_t value, int size);

#define START_TEXT(text) start_file(text, sizeof(text) - 1)
#define PUT_TEXT(text) put_bytes(text, sizeof(text) - 1)

/* Returns its path. */
const char *save_file(const char *name);

/* A pixel as 0xffRRGGBB, or 0 if it is transparent. */
uint32_t loaded_argb(const fbk_surface *surface, const fbk_palette *palette, int at);

/* The frames' pixels follow each other in `argb`. Returns the images, to free. */
fbk_images *assert_frames(const char *name, int count, const uint32_t *argb);

/* Also checks that damaged copies do no harm. */
void assert_image(const char *name, int width, int height, const uint32_t *argb);

/* The image must be refused, by its name and with these words, and leave the palette as it was. */
void assert_refused(const char *name, const char *words);

/* Gives damaged copies of the file to a decoder. Each failure must name the file. */
void try_mutations(const char *name, int rounds, int (*decode)(struct fbk_source source));
int decode_image(struct fbk_source source);

#endif
