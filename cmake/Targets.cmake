# What every target of ours is built with. None of it reaches a project that links to us.
function(earshot_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF CXX_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE
      _WIN32_WINNT=0x0601 _CRT_SECURE_NO_WARNINGS NOMINMAX __USE_MINGW_ANSI_STDIO=1)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8
      $<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics> $<$<BOOL:${EARSHOT_WERROR}>:/WX>)
    return()
  endif()
  # A fused multiply-add rounds differently, and the output must be the same on every CPU.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-fast-math -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wundef
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
    $<$<BOOL:${EARSHOT_WERROR}>:-Werror>)
  if(MINGW) # whose own isfinite and isnan draw it
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  elseif(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -msimd128)
  endif()
  if(APPLE)
    target_compile_definitions(${target} PRIVATE _DARWIN_C_SOURCE)
  elseif(UNIX)
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
    target_link_libraries(${target} PRIVATE m)
  endif()
endfunction()

# The sources in the given folders, which are relative to the top of the project.
function(earshot_sources variable)
  set(found)
  foreach(folder ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS
      ${PROJECT_SOURCE_DIR}/${folder}/*.c ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
    list(APPEND found ${sources})
  endforeach()
  if(WIN32)
    list(FILTER found EXCLUDE REGEX "_posix\\.c$")
  else()
    list(FILTER found EXCLUDE REGEX "_windows\\.c$")
  endif()
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
