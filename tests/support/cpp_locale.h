// The global locale of C++, which its streams follow and setlocale does not touch.
#ifndef EAR_TESTS_CPP_LOCALE_H
#define EAR_TESTS_CPP_LOCALE_H

#ifdef __cplusplus
extern "C" {
#endif

// From now on a stream writes 1234.5 as 1.234,5. Returns whether one does.
int cpp_locale_use_commas(void);

#ifdef __cplusplus
}
#endif

#endif
