# The shared libraries, and all that is installed.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_custom_target(earshot_installed) # builds no more than that
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/earshot)

# The upper libraries use the insides of the lower ones, which are not exported. So each shared
# library holds those below it, and a program links just one.
function(earshot_add_shared name export_name)
  set(target ${name}_shared)
  add_library(${target} SHARED)
  add_library(earshot::${export_name} ALIAS ${target})
  foreach(part ${ARGN})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${part}>)
    get_target_property(libraries ${part} LINK_LIBRARIES)
    list(FILTER libraries EXCLUDE REGEX "^earshot")
    target_link_libraries(${target} PRIVATE ${libraries})
  endforeach()
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} EXPORT_NAME ${export_name}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  if(name STREQUAL "earshot")
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
  else()
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
  # Hidden visibility leaves the C++ library's templates exported.
  if(APPLE)
    target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_ear_*")
  elseif(UNIX)
    target_link_options(${target} PRIVATE
      "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map" "LINKER:--no-undefined")
  endif()
endfunction()

# `static_libraries` and `static_packages` are what only a static link needs.
function(earshot_install_pkg_config name description static_libraries static_packages)
  file(RELATIVE_PATH up ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/earshot.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# A library is a component of the CMake package, with its static form and perhaps its shared one.
function(earshot_install_library name component shared_name)
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${component})
  add_dependencies(earshot_installed ${name})
  install(TARGETS ${name} EXPORT ${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${name} NAMESPACE earshot:: DESTINATION ${package_folder} FILE part-${component}.cmake)
  if(EARSHOT_SHARED_LIBRARIES)
    earshot_add_shared(${name} ${shared_name} ${name} ${ARGN})
    add_dependencies(earshot_installed ${name}_shared)
    install(TARGETS ${name}_shared EXPORT shared INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endfunction()

set(libraries "-lm ${CMAKE_THREAD_LIBS_INIT}")
set(packages "")
if(CMAKE_DL_LIBS)
  string(APPEND libraries " -l${CMAKE_DL_LIBS}")
endif()
if(EARSHOT_CUBEB)
  string(APPEND libraries " -lcubeb")
endif()
if(EARSHOT_OPUS)
  string(APPEND packages " opus")
endif()
earshot_install_library(earshot earshot shared)
earshot_install_pkg_config(earshot "${PROJECT_DESCRIPTION}" "${libraries}" "${packages}")

if(TARGET earshot_cook)
  list(JOIN EARSHOT_COOK_PACKAGES " " cook_packages)
  set(libraries "-learshot -lstdc++ ${libraries}")
  string(APPEND packages " ${cook_packages} tomlplusplus")
  earshot_install_library(earshot_cook cook cook_shared earshot)
  earshot_install_pkg_config(earshot_cook "Earshot, reading source files" "${libraries}" "${packages}")
endif()
if(TARGET earshot_studio)
  earshot_install_library(earshot_studio studio studio_shared earshot_cook earshot)
  earshot_install_pkg_config(earshot_studio "Earshot, reading source files and serving its studio"
    "-learshot_cook -lcivetweb ${libraries}" "${packages}")
endif()
if(EARSHOT_SHARED_LIBRARIES)
  install(EXPORT shared NAMESPACE earshot:: DESTINATION ${package_folder} FILE part-shared.cmake)
endif()
if(TARGET earshot_cli)
  add_dependencies(earshot_installed earshot_cli)
  install(TARGETS earshot_cli)
endif()
install(DIRECTORY include/earshot TYPE INCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE README.md TYPE DOC)

configure_package_config_file(cmake/earshotConfig.cmake.in earshotConfig.cmake
  INSTALL_DESTINATION ${package_folder})
# A later release never breaks a program, whatever its number.
write_basic_package_version_file(earshotConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/earshotConfig.cmake ${PROJECT_BINARY_DIR}/earshotConfigVersion.cmake
  DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Earshot project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION sound)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # For the static libraries.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pkg-config, libcubeb-dev, libopus-dev")
  include(CPack)
endif()
