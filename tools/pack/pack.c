/* fbkit pack: the command line. */
#include "tools/pack/pack.h"

#include "core/error.h"
#include "core/files/pack.h"
#include "core/memory.h"
#include "tools/commands.h"

#include <getopt.h>
#include <sys/stat.h>

/* A slip, such as the names the wrong way round, must not cost anyone a file. */
static int check_replaceable(const char *path, const char *start, const char *what)
{
    char line[64];
    struct stat file;
    if (!path || stat(path, &file) < 0 || !S_ISREG(file.st_mode) || !fbk_file_read_line(path, line, sizeof line) ||
        strncmp(line, start, strlen(start)) == 0)
        return 0;
    return FBK_FAIL(EEXIST, "%s exists and is no %s; remove it first, or give another name", path, what);
}

/* Both files are made before either is written. */
static int make_pack(struct packer *packer, const char *source, const char *prefix)
{
    if (check_replaceable(packer->out, FBK_PACK_SIGNATURE, "pack") < 0 ||
        check_replaceable(packer->header, HEADER_START, "header from `fbkit pack`") < 0 ||
        gather_items(packer, source) < 0 || encode_items(packer) < 0)
        return fbk_failure();
    char *pack = NULL, *header = NULL;
    size_t pack_size = 0, header_size = 0;
    FILE *out = open_memstream(&pack, &pack_size);
    int result = close_memory(out, out ? write_pack(packer, out) : 0);
    if (result == 0 && packer->header) {
        out = open_memstream(&header, &header_size);
        result = close_memory(out, out ? write_header(packer, prefix, out) : 0);
        if (result == 0) result = fbk_file_replace(packer->header, header, header_size, 0666);
    }
    if (result == 0) result = fbk_file_replace(packer->out, pack, pack_size, 0666);
    free(pack);
    free(header);
    return result;
}

static bool is_identifier(const char *text)
{
    static const char characters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return *text > '9' && !text[strspn(text, characters)];
}

static int pack(int argc, char **argv)
{
    static const struct option known[] = { { "decode", no_argument, NULL, 'd' },
                                           { "font", required_argument, NULL, 'f' },
                                           { "characters", required_argument, NULL, 'c' },
                                           { "header", required_argument, NULL, 'H' },
                                           { "prefix", required_argument, NULL, 'p' },
                                           { "output", required_argument, NULL, 'o' },
                                           { 0 } };
    struct packer packer = { 0 };
    const char *prefix = "ASSET_", *characters = NULL;
    for (int letter; (letter = getopt_long(argc, argv, "o:", known, NULL)) != -1;) {
        if (letter == '?') return usage_error(&pack_command, NULL);
        packer.decode |= letter == 'd';
        if (letter == 'f' && add_font_size(&packer, optarg) < 0) return usage_error(&pack_command, fbk_error());
        if (letter == 'c') characters = optarg;
        if (optarg && strchr("Hop", letter))
            *(letter == 'H' ? &packer.header : letter == 'o' ? &packer.out : &prefix) = optarg;
    }
    if (argc - optind != (packer.out ? 1 : 2))
        return usage_error(&pack_command, "give one folder or list, and the pack to write");
    if (!is_identifier(prefix)) return usage_error(&pack_command, "--prefix must be a name that C allows");
    if (!packer.out) packer.out = argv[optind + 1];
    char *source = typed_path(argv[optind]);
    const bool ready = source && (!characters || add_font_characters(&packer, characters) == 0);
    const int result = ready ? make_pack(&packer, source, prefix) : fbk_failure();
    for (size_t i = 0; i < packer.count; i++) free_item(&packer.items[i]);
    fbk_histogram_release(&packer.colors);
    free(packer.items);
    free(packer.root);
    free(packer.characters);
    free(source);
    return result < 0 ? fbk_perror(argv[0]) : 0;
}

const struct command pack_command = {
    .name = "pack",
    .summary = "Put a game's files into one pack, decoded",
    .help = "Usage: fbkit pack [OPTION]... FOLDER|LIST OUT\n\n"
            "Packs the files below FOLDER, or those that LIST names one to a line, with the files that they need.\n"
            "A game loads from PROGRAM.pack, beside it or in its data folder, with no change to its code.\n"
            "A file that does not load stops the command, and leaves an existing OUT as it was.\n\n"
            "  --decode          also decode music and JPEGs, and render fonts, for a build without their libraries\n"
            "  --font SIZE       render fonts at this size, such as 24 or 12:sharp. It may be repeated\n"
            "  --characters FILE render only ASCII and the characters of this text\n"
            "  --header FILE     also write C constants for the names, and for a DAT list's sprite numbers\n"
            "  --prefix WORD     what those constants start with: ASSET_\n"
            "  -o, --output OUT  another way to give OUT\n",
    .run = pack,
};
