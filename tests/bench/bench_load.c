/* Loaders that have no peer, at a usual size and at ten times that. The time for each item should not grow. */
#include "tests/bench/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SIDE = 16, COLUMNS = 64 }; /* page.png is a grid of pictures */

static fbk_palette *palette;

static void write_xml_atlas(FILE *out, int count)
{
    fputs("<TextureAtlas imagePath='page.png'>", out);
    for (int i = 0; i < count; i++)
        fprintf(out, "<SubTexture name='hero_%d' x='%d' y='%d' width='16' height='16'/>\n", i, i % COLUMNS * SIDE,
                i / COLUMNS * SIDE);
    fputs("</TextureAtlas>", out);
}

static void write_bmfont(FILE *out, int count)
{
    fputs("info size=16\ncommon lineHeight=16 base=13 pages=1\npage id=0 file=\"page.png\"\n", out);
    for (int i = 0; i < count; i++)
        fprintf(out, "char id=%d x=%d y=%d width=16 height=16 xoffset=0 yoffset=0 xadvance=16 page=0\n", ' ' + i,
                i % COLUMNS * SIDE, i / COLUMNS * SIDE);
    for (int i = 0; i < count; i++)
        fprintf(out, "kerning first=%d second=%d amount=-1\n", ' ' + i, ' ' + i * 7 % count);
}

static void write_bdf(FILE *out, int count)
{
    fprintf(out,
            "STARTFONT 2.1\nFONT made\nSIZE 16 72 72\nFONTBOUNDINGBOX 8 16 0 -3\nSTARTPROPERTIES 4\nFONT_ASCENT 13\n"
            "FONT_DESCENT 3\nCHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS %d\n",
            count);
    for (int i = 0; i < count; i++) {
        fprintf(out, "STARTCHAR c%d\nENCODING %d\nSWIDTH 500 0\nDWIDTH 8 0\nBBX 8 16 0 -3\nBITMAP\n", i, ' ' + i);
        for (int row = 0; row < SIDE; row++) fprintf(out, "%02X\n", (unsigned)(i * 37 + row * 11) % 256);
        fputs("ENDCHAR\n", out);
    }
    fputs("ENDFONT\n", out);
}

static void write_objects(FILE *out, int count)
{
    fputs("<map orientation='orthogonal' width='500' height='500' tilewidth='16' tileheight='16'><objectgroup>"
          "<properties><property name='solid' type='bool' value='true'/></properties>",
          out);
    for (int i = 0; i < count; i++)
        fprintf(out, "<object id='%d' name='rock%d' x='%d' y='%d'><polygon points='0,0 20,4 16,18 2,14'/></object>\n",
                i + 1, i, i % 200 * 40, i / 200 * 40);
    fputs("</objectgroup></map>", out);
}

/* A little-endian number, followed by zeros up to `size` bytes. */
static void put(FILE *out, uint32_t value, int size)
{
    for (int i = 0; i < size; i++, value >>= 8) fputc((int)(value & 255), out);
}

/* Frames of 32×32, each with one uncompressed cel. */
static void write_aseprite(FILE *out, int count)
{
    enum { WIDTH = 32, HEADER = 128, FRAME = 16, LAYER = 24, CEL = 26 + WIDTH * WIDTH * 4 };
    put(out, (uint32_t)(HEADER + LAYER + count * (FRAME + CEL)), 4), put(out, 0xa5e0, 2), put(out, (uint32_t)count, 2);
    put(out, WIDTH, 2), put(out, WIDTH, 2), put(out, 32, 2), put(out, 1, HEADER - 14);
    for (int i = 0; i < count; i++) {
        put(out, FRAME + CEL + (i ? 0 : LAYER), 4), put(out, 0xf1fa, 2), put(out, i ? 1 : 2, 2), put(out, 100, 8);
        if (i == 0) put(out, LAYER, 4), put(out, 0x2004, 2), put(out, 1, 12), put(out, 255, 6);
        put(out, CEL, 4), put(out, 0x2005, 8), put(out, 255, 10), put(out, WIDTH, 2), put(out, WIDTH, 2);
        for (int at = 0; at < WIDTH * WIDTH; at++)
            put(out, at % WIDTH < 4 ? 0 : 0xff000000 | (at / 5 + i) % 24 * 0x090507, 4);
    }
}

struct job {
    const char *name, *file;
    int usual_count;
    void (*write)(FILE *out, int count);
    bench_batch *load;
};

static void load_sheet(void *context)
{
    const struct job *job = context;
    fbk_palette_reset(palette);
    fbk_sheet *sheet = fbk_sheet_load(job->file, palette, NULL);
    bench_require(sheet && sheet->count >= job->usual_count, job->name);
    fbk_sheet_free(sheet);
}

static void load_font(void *context)
{
    const struct job *job = context;
    fbk_palette_reset(palette);
    fbk_font *font = fbk_font_load_with(job->file, &(fbk_font_options){ .palette = palette });
    bench_require(font, job->name);
    fbk_font_free(font);
}

static void load_map(void *context)
{
    const struct job *job = context;
    fbk_map *map = fbk_map_load(job->file, palette, NULL);
    bench_require(map && map->object_count >= job->usual_count, job->name);
    fbk_map_free(map);
}

static void write_page(int count, fbk_random *random)
{
    fbk_surface *page = fbk_surface_new(COLUMNS * SIDE, (count / COLUMNS + 1) * SIDE);
    for (int i = 0; i < count; i++)
        fbk_fill_circle(page, i % COLUMNS * SIDE + 8, i / COLUMNS * SIDE + 8, fbk_random_int(random, 3, 7), 1 + i % 15);
    bench_require(fbk_image_save("page.png", page, palette) == 0, "the page is saved");
    fbk_surface_free(page);
}

int main(void)
{
    static struct job jobs[] = {
        { "XML atlas: sprites", "./atlas.xml", 250, write_xml_atlas, load_sheet },
        { "Aseprite file: frames", "./hero.ase", 30, write_aseprite, load_sheet },
        { "BMFont: glyphs", "./font.fnt", 250, write_bmfont, load_font },
        { "BDF font: glyphs", "./font.bdf", 250, write_bdf, load_font },
        { "TMX map: solid polygons", "./rocks.tmx", 500, write_objects, load_map },
    };
    char folder[] = "/tmp/fbkit-bench-XXXXXX", name[64];
    fbk_random random = bench_random();
    palette = fbk_palette_new();
    bench_require(palette && mkdtemp(folder) && chdir(folder) == 0, "a scratch folder is made");
    bench_heading("Loading, for each item");
    for (struct job *job = jobs; job < jobs + sizeof jobs / sizeof *jobs; job++) {
        for (int count = job->usual_count; count <= 10 * job->usual_count; count *= 10) {
            write_page(count, &random);
            FILE *out = fopen(job->file, "wb");
            bench_require(out, job->file);
            job->write(out, count);
            fclose(out);
            snprintf(name, sizeof name, "%s, %d", job->name, count);
            bench_run(&(struct bench_case){
                .name = name, .context = job, .operations = count, .fbkit = job->load, .one_level = true });
        }
        unlink(job->file);
    }
    return unlink("page.png") < 0 || rmdir(folder) < 0;
}
