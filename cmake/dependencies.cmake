# Everything comes from the system; scripts/packages.sh names Debian's packages.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_package(CURL 7.85 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(simdjson 3 REQUIRED)
find_package(tl-expected REQUIRED)
find_package(tomlplusplus REQUIRED)

# Linked by name rather than by path, so that a static program gets the static library.
foreach(package libcmark-gfm libcrypto libutf8proc sqlite3 yaml-cpp)
  pkg_check_modules(${package} REQUIRED ${package})
  add_library(by_name::${package} INTERFACE IMPORTED)
  target_include_directories(by_name::${package} INTERFACE ${${package}_INCLUDE_DIRS})
  target_link_libraries(by_name::${package} INTERFACE ${${package}_LDFLAGS})
endforeach()

# These two are compiled into hubward from their headers, since they come with no static library.
function(headers_of package name)
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE
                             $<TARGET_PROPERTY:${package},INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()
headers_of(fmt::fmt fmt_headers)
headers_of(tomlplusplus::tomlplusplus toml_headers)
