# `cpack` in the build folder makes a Debian package of each component, for the Debian version that it runs on.

set(CPACK_GENERATOR DEB)
# The project has no address, and the format demands one.
set(CPACK_PACKAGE_CONTACT "MergeDesk <mergedesk@mergedesk.invalid>")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "merges a file, a table or a query into a database table")

set(about "MergeDesk makes a database table match its source. It names every bad row
before it writes, and can undo a run.")

# The linked libraries are found by dpkg-shlibdeps. The lists name what is loaded at run time.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_CLI_PACKAGE_NAME mergedesk-cli)
set(CPACK_DEBIAN_CLI_DESCRIPTION "${about}\n\nThis package has the command line and the manual. It needs no display.")
set(CPACK_DEBIAN_CLI_PACKAGE_DEPENDS "libqt6sql6-sqlite, ca-certificates, tzdata")
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS "tdsodbc, odbc-postgresql, bash-completion")

set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME mergedesk)
set(CPACK_DEBIAN_WINDOW_DESCRIPTION "${about}\n\nThis package has the window, and the use of the system's keychain.")
set(svg libqt6svg6)
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.7)
    set(svg qt6-svg-plugins)
endif()
set(CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS
    "mergedesk-cli (= ${PROJECT_VERSION}), qt6-qpa-plugins, ${svg}, breeze-icon-theme, hicolor-icon-theme, libsecret-1-0")
set(CPACK_DEBIAN_WINDOW_PACKAGE_RECOMMENDS "qt6-translations-l10n, qt6-wayland")

include(CPack)
