# embed(LAYER GLOB NAME) writes LAYER_rows.inc, with a row of name and text for each file. The name is
# what the regular expression NAME captures of its path. The rows are written while configuring, so
# that clang-tidy finds them without a build.
function(embed layer glob pattern)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${glob})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(rows "")
  foreach(file IN LISTS files)
    string(REGEX MATCH "${pattern}" match "${file}")
    file(READ ${file} text)
    string(APPEND rows "{\"${CMAKE_MATCH_1}\", R\"FILE(${text})FILE\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${layer}_rows.inc CONTENT "@rows@" @ONLY)
  target_include_directories(${layer} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
