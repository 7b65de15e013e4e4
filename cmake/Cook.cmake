# The library that reads source files, for development builds and the command line.
pkg_check_modules(COOK_LIBRARIES REQUIRED IMPORTED_TARGET sndfile soxr libebur128)
find_package(tomlplusplus REQUIRED)

earshot_sources(cook_sources src/cook src/cook/audio)
add_library(earshot_cook STATIC ${cook_sources})
add_library(earshot::cook ALIAS earshot_cook)
earshot_configure(earshot_cook)
target_link_libraries(earshot_cook
  PUBLIC earshot
  PRIVATE PkgConfig::COOK_LIBRARIES tomlplusplus::tomlplusplus)

target_compile_definitions(earshot_cook PRIVATE EAR_WITH_OPUS=$<BOOL:${EARSHOT_OPUS}>)
if(EARSHOT_OPUS)
  target_link_libraries(earshot_cook PRIVATE PkgConfig::OPUS)
endif()
