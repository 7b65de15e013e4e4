// The platform layer, for a command-line program alone: its arguments and its console, in UTF-8.
#ifndef EAR_BASE_PROGRAM_H
#define EAR_BASE_PROGRAM_H

#include <earshot/core.h>

// Call it first, with the arguments of main. It replaces them with UTF-8 ones, and has the console
// read and show UTF-8 until the program exits; on Windows it then shows nothing until a stream is
// flushed. False when out of memory.
bool ear_program_use_utf8(int *count, char ***words);

#endif
