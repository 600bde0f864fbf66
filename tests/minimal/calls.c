/* Makes the call that its argument names, and prints why that failed. */
#include <fbkit.h>
#include <string.h>

static bool succeeds(fbk_kit *kit, const char *call, const char *file)
{
    if (strcmp(call, "image") == 0) return fbk_image_load(file, kit->palette, NULL);
    if (strcmp(call, "music") == 0) return fbk_music_load(file);
    if (strcmp(call, "map") == 0) return fbk_map_load(file, kit->palette, NULL);
    return true;
}

int main(int argc, char **argv)
{
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 64, .height = 48 });
    return kit && (argc < 3 || succeeds(kit, argv[1], argv[2])) ? 0 : fbk_perror("calls");
}
