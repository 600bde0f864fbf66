/* Keys by their USB HID usages, which are also SDL's scancodes. Both calls return 0 for a key that they do not know. */
#ifndef INPUT_USAGES_H
#define INPUT_USAGES_H

int fbk_key_to_usage(int key);
int fbk_key_from_usage(int usage);

#endif
