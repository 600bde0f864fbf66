/* Reads numbers in files, whatever the program's locale. */
#ifndef CORE_TEXT_NUMBER_H
#define CORE_TEXT_NUMBER_H

/* Takes a finite number from *text, or the whole text "true" or "false" as 1 or 0. Otherwise leaves *text, and gives 0.
 */
double fbk_read_number(const char **text);

#endif
