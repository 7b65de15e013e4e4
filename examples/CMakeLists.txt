earshot_sources(sound_sources examples/sounds)
add_executable(example_sounds ${sound_sources})
earshot_configure(example_sounds)
target_link_libraries(example_sounds PRIVATE earshot_cli_parts)

add_executable(example_first first.c)
earshot_configure(example_first)
target_link_libraries(example_first PRIVATE earshot::cook)

add_executable(example_patrol patrol.c)
earshot_configure(example_patrol)
target_link_libraries(example_patrol PRIVATE earshot::studio)

add_custom_target(earshot_examples DEPENDS earshot_cli example_sounds example_first
  example_patrol)
