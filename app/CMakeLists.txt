# A library for each folder, linked to the folders and libraries that it may use.
function(mergedesk_layer name)
    mergedesk_glob(sources ${name})
    mergedesk_library(${name} PCH core SOURCES ${sources} USES ${ARGN})

    # All folders share one include root, so links alone would let a header of any other through.
    set(reach ${name})
    foreach(used IN LISTS ARGN)
        if(used MATCHES "^mergedesk_(.+)")
            list(APPEND reach ${reach_${CMAKE_MATCH_1}})
        endif()
    endforeach()
    list(REMOVE_DUPLICATES reach)
    set(reach_${name} ${reach} PARENT_SCOPE)
    foreach(file IN LISTS sources)
        file(STRINGS "${file}" includes REGEX "^#include \".*/")
        list(JOIN reach "|" allowed)
        list(FILTER includes EXCLUDE REGEX "\"(${allowed})/")
        if(includes)
            message(SEND_ERROR "${file} may use only ${allowed}, but has ${includes}")
        endif()
    endforeach()
endfunction()

mergedesk_layer(system Qt6::Core)
mergedesk_layer(values mergedesk_system Qt6::Core nlohmann_json::nlohmann_json simdjson::simdjson)
mergedesk_layer(sql mergedesk_values)
mergedesk_layer(job mergedesk_sql)
mergedesk_layer(plan mergedesk_job mergedesk_sql)
mergedesk_layer(db mergedesk_sql Qt6::Network Qt6::Sql
                PkgConfig::libpq PkgConfig::mariadb PkgConfig::odbc PkgConfig::odbcinst PkgConfig::sqlite3)
mergedesk_layer(source mergedesk_job mergedesk_db EXPAT::EXPAT simdjson::simdjson QuaZip::QuaZip)
mergedesk_layer(results mergedesk_values QuaZip::QuaZip ${XLSXWRITER_LIBRARY})
mergedesk_layer(run mergedesk_plan mergedesk_source mergedesk_results PkgConfig::xxhash)
mergedesk_layer(export mergedesk_run)
mergedesk_layer(history mergedesk_export)

# The keychain is a module that is loaded where it is installed, so that the command line needs nothing of a desktop.
add_library(keychain MODULE keychain/module.cpp)
set_target_properties(keychain PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/mergedesk/modules")
target_include_directories(keychain PRIVATE .)
target_link_libraries(keychain PRIVATE Qt6Keychain::Qt6Keychain)
add_library(mergedesk_keychain INTERFACE)
add_dependencies(mergedesk_keychain keychain)
set(reach_keychain keychain)
mergedesk_layer(profiles mergedesk_db mergedesk_keychain)

mergedesk_embed(mergedesk_run ${ENGINE_RESOURCES})

add_library(mergedesk_engine INTERFACE)
target_link_libraries(mergedesk_engine INTERFACE mergedesk_run mergedesk_export mergedesk_history mergedesk_profiles)

mergedesk_glob(sources cli)
if(sources MATCHES "\\.cpp")
    mergedesk_program(mergedesk-cli PCH core SOURCES ${sources} USES mergedesk_engine CLI11::CLI11)
endif()
