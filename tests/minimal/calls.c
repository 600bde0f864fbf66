/* Makes the call that its argument names, and prints why that failed. */
#include <fbkit.h>
#include <string.h>

static bool succeeds(fbk_kit *kit, const char *call, const char *file)
{
    if (strcmp(call, "image") == 0) return fbk_image_load(file, kit->palette, NULL);
    if (strcmp(call, "music") == 0) return fbk_music_load(file);
    if (strcmp(call, "map") == 0) return fbk_map_load(file, kit->palette, NULL);
    if (strcmp(call, "save-image") == 0) return fbk_image_save(file, kit->screen, kit->palette) == 0;
    if (strcmp(call, "save-paths") == 0) return fbk_paths_save(file, fbk_paths_new(1), FBK_PATH_FBKIT) == 0;
    if (strcmp(call, "save-sound") == 0) return fbk_sound_save(fbk_sound_new_tone(&(fbk_tone){ 0 }), file) == 0;
    if (strcmp(call, "alert") == 0) return fbk_alert(kit, file, &(fbk_alert_options){ .ticks = 1 }) == 0;
    if (strcmp(call, "cpu") == 0) return fbk_cpu_use(FBK_CPU_NEON) == 0;
    return true;
}

int main(int argc, char **argv)
{
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 64, .height = 48 });
    return kit && (argc < 3 || succeeds(kit, argv[1], argv[2])) ? 0 : fbk_perror("calls");
}
