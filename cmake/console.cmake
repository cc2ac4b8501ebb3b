# Gives the layer `console` its table: a row for each file of src/console/page. The rows are written
# while configuring, so that clang-tidy finds them without a build.
block()
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/console/page/[a-z]*.*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(rows "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    string(APPEND rows "{\"/${name}\", R\"PAGE(${text})PAGE\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/page_rows.inc CONTENT "@rows@" @ONLY)
  target_include_directories(console PRIVATE ${PROJECT_BINARY_DIR}/generated)
endblock()
