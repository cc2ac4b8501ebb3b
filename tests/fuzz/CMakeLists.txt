function(fuzzer name layer)
  add_executable(fuzz-${name} ${name}.cpp)
  target_link_libraries(fuzz-${name} PRIVATE ${layer})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endfunction()

fuzzer(read_command classify_shell)
fuzzer(plan_query codesearch_search)
fuzzer(read_segment codesearch_index)
