add_executable(fuzz-read-command read_command.cpp)
target_link_libraries(fuzz-read-command PRIVATE guard)
target_link_options(fuzz-read-command PRIVATE -fsanitize=fuzzer)
