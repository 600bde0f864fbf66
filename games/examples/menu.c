/* A menu of settings, worked by keys, pad, mouse or touch. */
#include <fbkit.h>

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("menu");
    char name[11] = "Ada";
    bool filled = true;
    int radius = 80;
    fbk_menu *menu = fbk_menu_new(kit, NULL);
    fbk_menu_add(menu, &(fbk_menu_item){ .label = "Name", .text = name, .text_size = sizeof name });
    fbk_menu_add(menu, &(fbk_menu_item){ .label = "Radius", .slider = &radius, .low = 60, .high = 160 });
    fbk_menu_add(menu, &(fbk_menu_item){ .label = "Filled", .toggle = &filled });
    const int quit = fbk_menu_add(menu, &(fbk_menu_item){ .label = "Quit" });
    if (quit < 0) return fbk_perror("menu");
    while (fbk_frame(kit) && fbk_menu_step(menu) != quit) {
        fbk_clear(kit->screen, FBK_DARK_GRAY);
        (filled ? fbk_fill_circle : fbk_draw_circle)(kit->screen, 160, 100, radius, FBK_GREEN);
        fbk_text(kit->screen, 4, 4, FBK_WHITE, "Hello, %s", name);
        fbk_menu_draw(menu);
    }
    fbk_menu_free(menu);
    fbk_close(kit);
}
