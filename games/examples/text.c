/* Text: formatted, scaled, aligned, wrapped and measured, and in a font from a sheet. */
#include <fbkit.h>

int main(void)
{
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 320, .height = 200 });
    if (!kit) return fbk_perror("text");
    fbk_surface *screen = kit->screen, *sheet = fbk_image_load("digits.pcx", kit->palette, NULL);
    fbk_font *digits = fbk_font_new(sheet, 14, 16, &(fbk_font_options){ .characters = "0123456789" });
    if (!digits) return fbk_perror("text");
    fbk_surface_free(sheet);

    const char *story = "Déjà vu: the café in Århus serves crème brûlée for £4½, and señor Müller wants two.";
    const fbk_text_options title = { .color = FBK_YELLOW, .scale = 3, .align = FBK_ALIGN_CENTER, .shadow = FBK_RED };
    const fbk_text_options boxed = {
        .align = FBK_ALIGN_CENTER, .valign = FBK_ALIGN_MIDDLE, .wrap = 190, .line_spacing = 2
    };
    const fbk_rect box = fbk_text_measure(&boxed, "%s", story);
    while (fbk_frame(kit)) {
        fbk_clear(screen, FBK_NAVY);
        fbk_text_with(screen, 160, 8, &title, "High Scores");
        fbk_text(screen, 10, 54, FBK_CYAN, "Tick %d  ♥♥♥ ★ ←↑→↓", (int)(kit->ticks % 100000));
        fbk_text_with(screen, 310, 50, &(fbk_text_options){ .font = digits, .align = FBK_ALIGN_RIGHT }, "%08d",
                      (int)(kit->ticks % 10000 * 7351));

        fbk_fill_rect(screen, 160 + box.x - 6, 105 + box.y - 6, box.w + 12, box.h + 12, FBK_BLUE);
        fbk_text_with(screen, 160, 105, &boxed, "%s", story);
        fbk_text(screen, 10, 145, FBK_LIGHT_GRAY,
                 "ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789 !?&@#$%%*+-=\n"
                 "abcdefghijklmnopqrstuvwxyz .,:;'\"()[]{}<>/\\|_~^\n"
                 "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞß ¡¿«»§¶°±×÷µ€¥¢\n"
                 "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ ▲▶▼◀✓•…");
    }
    fbk_font_free(digits);
    fbk_close(kit);
}
