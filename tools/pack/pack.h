/* Making a pack: gather.c finds the files, encode.c decodes each into its blob, and write.c lays them out. */
#ifndef TOOLS_PACK_PACK_H
#define TOOLS_PACK_PACK_H

#include "core/files/file.h"
#include "fb/color/histogram.h"
#include "tools/files/identify.h"

#include <fbkit/text.h>
#include <stdio.h>

#define HEADER_START "/* Written by `fbkit pack`"

enum { MAX_FONT_SIZES = 16 };

struct item {
    char *name, *path; /* in the pack, and on disk */
    bool needed;       /* another file names it */
    enum file_kind kind;
    enum fbk_blob_kind blob_kind;
    struct fbk_bytes blob;
};

struct packer {
    struct item *items;
    size_t count, capacity;
    char *root; /* what the paths of files below it start with */
    const char *out, *header;
    bool decode;                            /* music, JPEGs and fonts too, for a build without their libraries */
    fbk_font_options fonts[MAX_FONT_SIZES]; /* the sizes to render fonts at */
    int font_count;
    bool *characters;            /* for each code point, whether to render it; NULL for all */
    struct fbk_histogram colors; /* of all the images */
    uint64_t bytes;
    int failure; /* of noting a file that another names */
};

/* Finds the files of a folder or a list, and those that they name, each once and in the pack's order. */
int gather_items(struct packer *packer, const char *source);

/* Takes over `name` and `path`. NULL if either is. */
struct item *add_item(struct packer *packer, char *name, char *path);
void sort_items(struct packer *packer);
void free_item(struct item *item);

/* Gives each item its blob, and adds the shared palette. */
int encode_items(struct packer *packer);

int encode_jpeg(struct packer *packer, const struct fbk_asset *file, FILE *out);
int encode_picture(struct packer *packer, const struct fbk_asset *file, FILE *out);
int encode_font(const struct packer *packer, struct fbk_asset *file, FILE *out);

/* The arguments of --font and --characters. */
int add_font_size(struct packer *packer, const char *argument);
int add_font_characters(struct packer *packer, const char *path);
int encode_aseprite(struct packer *packer, const struct fbk_asset *file, FILE *out);

/* Both write to memory. */
int write_pack(const struct packer *packer, FILE *out);
int write_header(const struct packer *packer, const char *prefix, FILE *out);

/* Closes a stream from open_memstream, which may be NULL. Returns `result`, unless the stream failed. */
int close_memory(FILE *out, int result);

#endif
