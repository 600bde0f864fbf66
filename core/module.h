/* The modules that are packaged apart, since each needs a library that the kit does not. */
#ifndef CORE_MODULE_H
#define CORE_MODULE_H

/* The path of NAME.so, in the folder `fbkit` beside libfbkit. `package` is named if it is missing. The caller frees it.
 */
char *fbk_module_path(const char *name, const char *package);

#endif
