/* Showing art on a screen whose palette it has to share. */
#include "core/memory.h"
#include "fb/color/rgb.h"
#include "tools/editors/sprites/edit.h"

/*
 * Where more colours differ than the screen has room for, those that are nearest to an earlier one are shown as that
 * one. The colour being edited comes first, so it is always exact.
 */
void shown_colors_update(struct shown_colors *shown, fbk_palette *palette, const struct art *art, int exact)
{
    uint32_t argb[FBK_COLORS], rgb[FBK_COLORS];
    art_shown_colors(art, argb);
    if (exact == shown->exact && memcmp(argb, shown->argb, sizeof argb) == 0) return;
    memcpy(shown->argb, argb, sizeof argb);
    shown->exact = exact;

    int gap[FBK_COLORS], twin[FBK_COLORS], distinct = 0;
    for (int n = 0; n < FBK_COLORS; n++) {
        const int i = (exact + n) % FBK_COLORS, alpha = (int)(argb[i] >> 24);
        rgb[i] = fbk_rgb_mix(fbk_palette_color(palette, UI_CHECK_DARK), argb[i] & FBK_RGB_MASK, alpha + alpha / 255);
        gap[i] = INT_MAX, twin[i] = i;
        for (int m = 0; m < n; m++) {
            const int other = (exact + m) % FBK_COLORS, distance = fbk_rgb_distance(rgb[i], rgb[other]);
            if (argb[other] >> 24 && distance < gap[i]) gap[i] = distance, twin[i] = other;
        }
        if (!alpha) gap[i] = 0;
        distinct += gap[i] > 0;
    }
    for (; distinct > FBK_COLORS - UI_COLORS; distinct--) {
        int least = -1;
        for (int i = 0; i < FBK_COLORS; i++)
            if (gap[i] && (least < 0 || gap[i] < gap[least])) least = i;
        gap[FBK_MAX(least, 0)] = 0;
    }
    for (int n = 0, next = UI_COLORS; n < FBK_COLORS; n++) {
        const int i = (exact + n) % FBK_COLORS;
        shown->entry[i] = (uint8_t)(argb[i] >> 24 == 0 ? 0 : gap[i] ? next++ : shown->entry[twin[i]]);
        if (gap[i]) fbk_palette_set(palette, shown->entry[i], rgb[i]);
    }
}

void draw_frame(const struct sprite_editor *edit, const struct view *view, int frame, int behind)
{
    const fbk_surface *screen = edit->editor.ui.screen, source = art_frame(edit->art, frame);
    const uint8_t *faint = behind < 0 ? NULL : art_frame(edit->art, behind).pixels, *entry = edit->shown.entry;
    const fbk_rect area = view->area;
    const fbk_point origin = view->origin, end = view_to_screen(view, (fbk_point){ source.width, source.height });
    const int left = FBK_MAX(origin.x, area.x), right = FBK_MIN(end.x, area.x + area.w);
    const int square = view->scale >= 4 * VIEW_ONE ? 2 * view->scale / VIEW_ONE : 8;
    struct {
        int column, checker;
    } across[UI_WIDTH];
    for (int x = left; x < right; x++) {
        across[x].column = (x - origin.x) * VIEW_ONE / view->scale;
        across[x].checker = (x - origin.x) / square & 1;
    }
    for (int y = FBK_MAX(origin.y, area.y); y < FBK_MIN(end.y, area.y + area.h); y++) {
        const int row = (y - origin.y) * VIEW_ONE / view->scale * source.pitch, checker = (y - origin.y) / square & 1;
        uint8_t *to = screen->pixels + y * screen->pitch;
        for (int x = left; x < right; x++) {
            uint8_t color = entry[source.pixels[row + across[x].column]];
            if (!color && faint && x & y & 1) color = entry[faint[row + across[x].column]];
            to[x] = color ? color : (uint8_t)(UI_CHECK_DARK + (checker ^ across[x].checker));
        }
    }
}
