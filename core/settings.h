/* The FBKIT_ settings: from the environment, else the user's fbkit.conf, else the machine's. */
#ifndef CORE_SETTINGS_H
#define CORE_SETTINGS_H

#include <fbkit/base.h>

#define FBK_SYSTEM_FOLDER "/etc/fbkit"

/* NULL if it is unset or empty. */
const char *fbk_setting(const char *name);

/* The value's index among `choices`, which end with NULL; `unset` if there is none; or an error that lists them. */
int fbk_setting_choice(const char *name, const char *const *choices, int unset);

/* Leaves *number as it is if the setting is unset. */
int fbk_setting_number(const char *name, int64_t low, int64_t high, int64_t *number);

/* FBKIT_LOCKED: 1, 0 or an error. */
int fbk_setting_locked(void);

/* Whether the launcher started this program. Quitting then only leads back there, so even a locked one may. */
bool fbk_setting_launched(void);

/* Takes in a settings file's text, which a zero byte follows, and cuts it up. `path` is for messages. */
void fbk_settings_read_text(char *text, size_t size, const char *path);

/* Fails if a settings file could not be understood, or the environment has a misspelt setting. */
int fbk_settings_check(void);

/* A file in the user's own folder, $XDG_CONFIG_HOME/fbkit. The caller frees it. NULL if the user has no home. */
char *fbk_user_config_path(const char *file);

/* The same in $XDG_DATA_HOME/fbkit. */
char *fbk_user_data_path(const char *file);

#endif
