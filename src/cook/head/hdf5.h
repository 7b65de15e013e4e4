// The little that is read straight from HDF5, SOFA's container, to say why libmysofa refuses a
// file.
#ifndef EAR_COOK_HEAD_HDF5_H
#define EAR_COOK_HEAD_HDF5_H

#include <earshot/core.h>

bool ear_hdf5_has_signature(const uint8_t *bytes, size_t size);

// The length that the file's header gives it; 0 if that is not known, and UINT64_MAX if the header
// is itself cut short.
uint64_t ear_hdf5_stated_size(const uint8_t *bytes, size_t size);

// Finds a text attribute by searching for its name. False unless its value is stored beside that
// and fits.
bool ear_hdf5_find_text(const uint8_t *bytes, size_t size, const char *name, char *text,
                        size_t room);

#endif
