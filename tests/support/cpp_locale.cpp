#include "support/cpp_locale.h"

#include <locale>
#include <sstream>

namespace {

// Not the system's own: glibc leaks in loading one from LOCPATH, which the sanitizer would report.
struct commas : std::numpunct<char> {
    char do_decimal_point() const override {
        return ',';
    }
    char do_thousands_sep() const override {
        return '.';
    }
    std::string do_grouping() const override {
        return "\3";
    }
};

} // namespace

int cpp_locale_use_commas(void) {
    std::locale::global(std::locale(std::locale::classic(), new commas));
    std::ostringstream text;
    text << 1234.5;
    return text.str() == "1.234,5";
}
