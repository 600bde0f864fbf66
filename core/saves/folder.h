/* Which folder holds a program's saves. docs/saves.md gives the rules. */
#ifndef CORE_SAVES_FOLDER_H
#define CORE_SAVES_FOLDER_H

#include <fbkit/base.h>

/* The folder of the game that has this name, or of this program if it is empty. The caller frees it. */
char *fbk_save_folder(const char *game, bool for_writing);

/* The path of `game` in the folder that holds the saves of all games. The caller frees it. */
char *fbk_saves_path(const char *game);

#endif
