# The library that reads source files, for development builds and the command line.
pkg_check_modules(COOK_LIBRARIES REQUIRED IMPORTED_TARGET
  sndfile soxr libebur128 libmysofa libxxhash)
find_package(tomlplusplus REQUIRED)

earshot_sources(cook_sources src/cook src/cook/audio src/cook/head)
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

# Cached audio is keyed by the code that shapes it, so there is no version to forget to raise.
file(GLOB shaping_sources CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/src/base/maths.[ch]
  ${PROJECT_SOURCE_DIR}/src/cook/audio/*.[ch]
  ${PROJECT_SOURCE_DIR}/src/cook/head/*.[ch]
  ${PROJECT_SOURCE_DIR}/src/cook/media_cook.c
  ${PROJECT_SOURCE_DIR}/src/dsp/fft.[ch]
  ${PROJECT_SOURCE_DIR}/src/model/head.h
  ${PROJECT_SOURCE_DIR}/src/model/wave.[ch]
  ${PROJECT_SOURCE_DIR}/src/pack/head_format.[ch]
  ${PROJECT_SOURCE_DIR}/src/pack/stream_format.[ch]
  ${PROJECT_SOURCE_DIR}/src/pack/wave_format.[ch]
  ${PROJECT_SOURCE_DIR}/src/spatial/harmonics.h
  ${PROJECT_SOURCE_DIR}/src/spatial/head_grid.[ch])
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaping_sources})
set(cook_version ${PROJECT_VERSION})
foreach(source ${shaping_sources})
  file(SHA256 ${source} source_hash)
  string(SHA256 cook_version "${cook_version} ${source_hash}")
endforeach()
set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/cook/media_cook.c APPEND PROPERTY
  COMPILE_DEFINITIONS EAR_COOK_VERSION="${cook_version}")
