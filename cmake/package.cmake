# What is installed beside the two programs, and how CPack wraps it up.

# printed(FILE FOLDER arguments…) installs what `hubward arguments…` prints as FOLDER/FILE.
add_custom_target(printed ALL)
function(printed file folder)
  set(output ${PROJECT_BINARY_DIR}/generated/${file})
  add_custom_command(OUTPUT ${output} COMMAND hubward ${ARGN} > ${output} DEPENDS hubward VERBATIM)
  target_sources(printed PRIVATE ${output})
  install(FILES ${output} DESTINATION ${folder})
endfunction()

printed(hubward ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completion bash)
printed(_hubward ${CMAKE_INSTALL_DATADIR}/zsh/site-functions completion zsh)
printed(hubward.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completion fish)
printed(hubward.1 ${CMAKE_INSTALL_MANDIR}/man1 reference hubward.1)
printed(hubward-hook.1 ${CMAKE_INSTALL_MANDIR}/man1 reference hubward-hook.1)

install(DIRECTORY skills DESTINATION ${CMAKE_INSTALL_DATADIR}/hubward)
install(FILES packaging/hubward.service DESTINATION ${CMAKE_INSTALL_DATADIR}/hubward)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md SECURITY.md LICENSE TYPE DOC)

# The notices of the libraries that are compiled into the programs, where the system has them.
foreach(package libarchive-dev libboost1.81-dev libhiredis-dev
                libc6-dev libcli11-dev libexpected-dev libfmt-dev libsqlite3-dev
                libssl-dev libtomlplusplus-dev libutf8proc-dev libyaml-cpp-dev nlohmann-json3-dev)
  string(REGEX REPLACE "-dev$" "" library ${package})
  install(FILES /usr/share/doc/${package}/copyright
          DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${library} OPTIONAL)
endforeach()

set(CPACK_PACKAGE_CONTACT "The hubward authors <authors@hubward.invalid>"
    CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "GitHub for AI agents, behind one policy")
set(CPACK_PACKAGE_DESCRIPTION "\
hubward is an MCP server and a shell hook. It lets an AI agent work on GitHub
without being able to wreck a repository, leak a private one or expose a
token. Tools and shell commands share one policy, one queue of approvals and
one audit log.")
string(TOLOWER hubward-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-layout.cmake)

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION vcs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, bubblewrap, git (>= 1:2.31), ripgrep")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS gh)
include(CPack)
