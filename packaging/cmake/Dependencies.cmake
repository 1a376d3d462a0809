# The libraries that MergeDesk stands on. packaging/packages.sh names their Debian packages.

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Sql Test Widgets)
find_package(Qt6Keychain REQUIRED)
find_package(QuaZip-Qt6 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq)
pkg_check_modules(mariadb REQUIRED IMPORTED_TARGET libmariadb)
pkg_check_modules(odbc REQUIRED IMPORTED_TARGET odbc)
pkg_check_modules(odbcinst REQUIRED IMPORTED_TARGET odbcinst)
pkg_check_modules(sqlite3 REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
