/* The game that make-system.sh packages: it shows a sprite from its pack, and counts its starts in a save. */
#include <fbkit.h>
#include <stdio.h>

int main(void)
{
    int32_t starts = 0;
    fbk_save_read("starts", 1, &starts, sizeof starts);
    starts++;
    fbk_kit *kit = fbk_open(NULL);
    const fbk_sprite *rocket = kit ? fbk_sprite_load("rocket.png", kit->palette) : NULL;
    if (!rocket) return fbk_perror("rocket");
    if (fbk_locked(kit) && fbk_save_write("starts", 1, &starts, sizeof starts) < 0) return fbk_perror("rocket");
    if (starts == 2) fbk_sleep(25000); /* slow loading, which the watchdog must allow */
    fprintf(stderr, "start number %d\n", (int)starts);
    while (fbk_frame(kit)) {
        fbk_clear(kit->screen, FBK_NAVY);
        fbk_blit(kit->screen, rocket, 140, 90);
        fbk_text(kit->screen, 8, 8, FBK_WHITE, "Start %d", (int)starts);
    }
    return fbk_close(kit) < 0;
}
