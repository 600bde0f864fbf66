#include "tools/editors/common/ui/ui.h"

enum { SIDE = 9 };

/* clang-format off */
static const char icons[][SIDE * SIDE + 1] = {
    [ICON_PENCIL] =
        "      ## "
        "     ####"
        "    # ###"
        "   #   # "
        "  #   #  "
        " #   #   "
        "##  #    "
        "####     "
        "###      ",
    [ICON_ERASER] =
        "     #   "
        "    ###  "
        "   ##### "
        "  #######"
        " # ##### "
        "#   ###  "
        "#    #   "
        " #  #    "
        "  #######",
    [ICON_LINE] =
        "       ##"
        "       ##"
        "      #  "
        "     #   "
        "    #    "
        "   #     "
        "  #      "
        "##       "
        "##       ",
    [ICON_RECTANGLE] =
        "         "
        "#########"
        "#       #"
        "#       #"
        "#       #"
        "#       #"
        "#       #"
        "#########"
        "         ",
    [ICON_BOX] =
        "         "
        "#########"
        "#########"
        "#########"
        "#########"
        "#########"
        "#########"
        "#########"
        "         ",
    [ICON_FILL] =
        "  #      "
        "   #     "
        "  # #    "
        " #   #   "
        "#######  "
        " ##### # "
        "  ###  # "
        "   #  ###"
        "      ###",
    [ICON_PICK] =
        "      ###"
        "    #####"
        "    #####"
        "   # ### "
        "  #   ## "
        " #   #   "
        " #  #    "
        "# ##     "
        "##       ",
    [ICON_PAN] =
        "    #    "
        "   ###   "
        "    #    "
        " #  #  # "
        "#########"
        " #  #  # "
        "    #    "
        "   ###   "
        "    #    ",
    [ICON_MIRROR] =
        "    #    "
        "#       #"
        "##  #  ##"
        "###   # #"
        "### # # #"
        "###   # #"
        "##  #  ##"
        "#       #"
        "    #    ",
    [ICON_FLIP] =
        " ####### "
        "  #####  "
        "   ###   "
        "         "
        "# # # # #"
        "         "
        "   ###   "
        "  #   #  "
        " ####### ",
    [ICON_POINT] =
        "         "
        "  #####  "
        "  #   #  "
        "  # # #  "
        "  #   #  "
        "  #####  "
        " #     # "
        "#       #"
        "         ",
    [ICON_PATH] =
        "      ###"
        "      ###"
        "      ###"
        "  ### #  "
        "  ####   "
        "  ###    "
        " #       "
        "##       "
        "##       ",
    [ICON_CURVE] =
        "     ####"
        "   ##    "
        "  #      "
        " #       "
        " #       "
        "#        "
        "#        "
        "#        "
        "#        ",
};
/* clang-format on */

void ui_icon(fbk_surface *target, enum ui_icon icon, int x, int y, int color)
{
    for (int i = 0; i < SIDE * SIDE; i++)
        if (icons[icon][i] == '#') fbk_put_pixel(target, x + i % SIDE, y + i / SIDE, color);
}
