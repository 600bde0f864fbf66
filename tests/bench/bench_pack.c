/* Loading from packs beside loading from files, and the time to read and pack maps at two sizes. */
#include "tests/bench/harness.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_SPRITES = 10000 };

static fbk_palette *palette;

struct job {
    char folder[32], pack[40], command[100];
    char (*names)[48]; /* each is the folder, a slash, and the name in the pack */
    int count;
    bool cold; /* the heap must grow, as on a game's first load */
};

static void load(const struct job *job, bool packed)
{
    fbk_palette_reset(palette);
    fbk_pack *pack = packed ? fbk_pack_open(job->pack) : NULL;
    static fbk_sprite *sprites[MOST_SPRITES];
    const size_t skipped = packed ? strlen(job->folder) + 1 : 0;
    for (int i = 0; i < job->count; i++) sprites[i] = fbk_sprite_load(job->names[i] + skipped, palette);
    for (int i = 0; i < job->count; i++) {
        bench_require(sprites[i], job->names[i]);
        fbk_sprite_free(sprites[i]);
    }
    if (!job->count) {
        fbk_map *map = fbk_map_load(job->names[0] + skipped, palette, NULL);
        bench_require(map, job->names[0]);
        fbk_map_free(map);
    }
    fbk_pack_close(pack);
    if (job->cold) malloc_trim(0);
}

static void from_pack(void *job)
{
    load(job, true);
}

static void from_files(void *job)
{
    load(job, false);
}

static void shell(const char *command)
{
    bench_require(system(command) == 0, command); /* NOLINT(cert-env33-c): the text is all ours */
}

static void make_pack(void *job)
{
    shell(((const struct job *)job)->command);
}

static struct job new_job(const char *kind, int size, int count)
{
    static char names[MOST_SPRITES][48];
    struct job job = { .names = names, .count = count };
    snprintf(job.folder, sizeof job.folder, "./%s%d-%d", kind, size, count);
    snprintf(job.pack, sizeof job.pack, "%s.pack", job.folder);
    snprintf(job.command, sizeof job.command, "\"$BUILD/bin/fbkit\" pack %s %s", job.folder, job.pack);
    bench_require(mkdir(job.folder, 0777) == 0, job.folder);
    return job;
}

/* Blobs in 16 of the 200 colours that a game's art shares. */
static void write_sprite(const char *path, int size, fbk_random *random)
{
    fbk_surface *image = fbk_surface_new(size, size);
    const int first = fbk_random_int(random, 16, 200);
    for (int i = 0; i < 48; i++)
        fbk_fill_circle(image, fbk_random_int(random, size / 4, size * 3 / 4),
                        fbk_random_int(random, size / 4, size * 3 / 4), size / 4 - i * size / 200, first + i % 16);
    bench_require(fbk_image_save(path, image, palette) == 0, path);
    fbk_surface_free(image);
}

static void time_job(const char *name, struct job *job, int operations, bool packing)
{
    char title[80];
    make_pack(job);
    bench_run(&(struct bench_case){ .name = name,
                                    .context = job,
                                    .operations = operations,
                                    .fbkit = from_pack,
                                    .one_level = true,
                                    .peers = { { "files", from_files } } });
    snprintf(title, sizeof title, "%s: packing", name);
    if (packing)
        bench_run(&(struct bench_case){
            .name = title, .context = job, .operations = operations, .fbkit = make_pack, .one_level = true });
}

static void time_sprites(int size, int count, bool crowded, fbk_random *random)
{
    struct job job = new_job(crowded ? "crowded" : "sprites", size, count);
    fbk_palette_reset(palette);
    fbk_palette_fill(palette);
    for (int i = 0; i < count; i++) {
        snprintf(job.names[i], sizeof job.names[i], "%s/sprite%d.png", job.folder, i);
        for (int c = 16; crowded && c < FBK_COLORS; c++)
            fbk_palette_set(palette, c, (uint32_t)(c * 4 + i % 4) * 0x9e3779 & 0xffffff);
        write_sprite(job.names[i], size, random);
    }
    char name[40];
    snprintf(name, sizeof name, "%d of %dx%d%s", count, size, size, crowded ? ", 800 colours" : "");
    time_job(name, &job, count, size == 32 && !crowded);
    job.cold = true;
    if (!crowded) time_job("  into fresh memory", &job, count, false);
}

static void time_map(const char *kind, int columns, fbk_random *random)
{
    enum { ROWS = 100 };
    struct job job = new_job(kind, columns, 0);
    snprintf(job.names[0], sizeof job.names[0], "%s/tiles.png", job.folder);
    fbk_palette_fill(palette);
    write_sprite(job.names[0], 128, random);
    snprintf(job.names[0], sizeof job.names[0], "%s/map.%s", job.folder, kind);
    FILE *out = fopen(job.names[0], "w");
    bench_require(out, job.names[0]);
    const bool xml = strcmp(kind, "tmx") == 0, json = strcmp(kind, "tmj") == 0;
    if (xml)
        fprintf(out,
                "<map orientation='orthogonal' tilewidth='16' tileheight='16'><tileset tilewidth='16' tileheight='16'>"
                "<image source='tiles.png'/></tileset><layer width='%d' height='%d'><data encoding='csv'>",
                columns, ROWS);
    if (json)
        fprintf(out,
                "{\"orientation\":\"orthogonal\",\"tilewidth\":16,\"tileheight\":16,\"tilesets\":[{\"tilewidth\":16,"
                "\"tileheight\":16,\"image\":\"tiles.png\"}],\"layers\":[{\"type\":\"tilelayer\",\"width\":%d,"
                "\"height\":%d,\"data\":[",
                columns, ROWS);
    for (int i = 0; i < columns * ROWS; i++)
        fprintf(out, "%s%d", i % columns ? "," : i ? ",\n" : "", fbk_random_int(random, 0, 64));
    fputs(xml ? "</data></layer></map>" : json ? "]}]}" : "", out);
    fclose(out);
    char name[40];
    snprintf(name, sizeof name, "%s, %dx%d", kind, columns, ROWS);
    time_job(name, &job, columns * ROWS, xml);
}

int main(void)
{
    mallopt(M_TRIM_THRESHOLD, 1 << 30); /* or whether freed memory is kept would depend on what ran before */
    mallopt(M_MMAP_THRESHOLD, 1 << 24);
    char folder[] = "/tmp/fbkit-bench-XXXXXX";
    palette = fbk_palette_new();
    bench_require(palette && mkdtemp(folder) && chdir(folder) == 0, "a scratch folder");
    fbk_random random = bench_random();
    bench_heading("Sprites from a pack and from PNG files, for one sprite");
    time_sprites(16, 1000, false, &random);
    time_sprites(32, 1000, false, &random);
    time_sprites(64, 1000, false, &random);
    time_sprites(32, 1000, true, &random);
    time_sprites(32, MOST_SPRITES, false, &random);
    bench_heading("Maps from a pack and from files, for one cell");
    static const char *const kinds[] = { "tmx", "tmj", "csv" };
    for (int i = 0; i < 6; i++) time_map(kinds[i / 2], i % 2 ? 2500 : 250, &random);
    setenv("FOLDER", folder, 1);
    shell("rm -r \"$FOLDER\"");
    return 0;
}
