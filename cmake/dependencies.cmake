# Everything comes from the system; scripts/packages.sh names Debian's packages.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(CURL 7.85 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(LibArchive 3.3 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(simdjson 3 REQUIRED)
find_package(tl-expected REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

# Linked by name rather than by path, so that a static program gets the static library.
foreach(package libcmark-gfm libcrypto libssl libutf8proc sqlite3 yaml-cpp)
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
target_compile_definitions(fmt_headers INTERFACE FMT_HEADER_ONLY)
headers_of(tomlplusplus::tomlplusplus toml_headers)

# Loading libarchive and all that it needs would slow every start. From the static library come
# only the readers that are called, and they need only zlib, which libcurl loads anyway.
find_library(STATIC_LIBARCHIVE libarchive.a)
add_library(archive_reader INTERFACE)
if(LINUX AND STATIC_LIBARCHIVE)
  target_include_directories(archive_reader SYSTEM INTERFACE ${LibArchive_INCLUDE_DIRS})
  target_link_libraries(archive_reader INTERFACE ${STATIC_LIBARCHIVE} ZLIB::ZLIB)
else()
  target_link_libraries(archive_reader INTERFACE LibArchive::LibArchive)
endif()

# Static too where it can be, since every shared library slows every start.
find_library(HIREDIS NAMES libhiredis.a hiredis REQUIRED)
find_path(HIREDIS_HEADERS hiredis/hiredis.h REQUIRED)
add_library(redis_client INTERFACE)
target_include_directories(redis_client SYSTEM INTERFACE ${HIREDIS_HEADERS})
target_link_libraries(redis_client INTERFACE ${HIREDIS})
