find_package(rapidcheck REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# Optimising the tests' own code would only slow the build.
add_compile_options(-O0)
mergedesk_precompiled_header(test HEADERS ${CORE_HEADERS} QProcess QTemporaryDir QTest
                             USES Qt6::Network Qt6::Test)

function(mergedesk_ctest name label)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 600)
endfunction()

# Each *_test.cpp in a folder is a program and a test of that name. The other files there are the library
# mergedesk_FOLDER_support, which those programs link.
function(mergedesk_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "NO_CTEST" "PCH" "USES;LAUNCHER")
    mergedesk_glob(sources ${folder})
    set(tests ${sources})
    list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
    list(REMOVE_ITEM sources ${tests})
    mergedesk_library(${folder}_support PCH ${arg_PCH} SOURCES ${sources} USES mergedesk_support ${arg_USES})
    foreach(file IN LISTS tests)
        cmake_path(GET file STEM name)
        mergedesk_program(${name} FOLDER tests PCH ${arg_PCH} SOURCES "${file}"
                          USES mergedesk_${folder}_support test_language)
        if(NOT arg_NO_CTEST)
            mergedesk_ctest(${name} ${folder} ${arg_LAUNCHER} $<TARGET_FILE:${name}>)
        endif()
    endforeach()
endfunction()

mergedesk_glob(sources support)
mergedesk_library(support PCH test SOURCES ${sources} USES mergedesk_db Qt6::Test)
target_compile_definitions(mergedesk_support PUBLIC
    MERGEDESK_CLI_PATH="${PROJECT_BINARY_DIR}/bin/mergedesk-cli" MERGEDESK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(test_language OBJECT language.cpp)
target_link_libraries(test_language PRIVATE mergedesk_system)

mergedesk_tests(unit PCH test USES mergedesk_engine rapidcheck ${CSV_LIBRARY})
set_tests_properties(model_test PROPERTIES TIMEOUT 0) # Qt Test's own limit holds, but for a long run that is asked for.
mergedesk_tests(cli PCH test)
add_dependencies(mergedesk_cli_support mergedesk-cli)

mergedesk_tests(fuzz PCH test USES mergedesk_services)
if(MERGEDESK_SANITIZE MATCHES fuzzer)
    mergedesk_program(fuzzer FOLDER tests PCH test SOURCES "${EMPTY_SOURCE}" USES mergedesk_fuzz_support)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

# The command line with a library loaded into it that cuts its connections, fills its disk, stops it or kills it.
add_library(injector MODULE injector/injector.cpp)
target_link_libraries(injector PRIVATE ${CMAKE_DL_LIBS})
mergedesk_tests(faults PCH test)
add_dependencies(mergedesk_faults_support mergedesk-cli injector)
target_compile_definitions(mergedesk_faults_support PRIVATE MERGEDESK_INJECTOR_PATH="$<TARGET_FILE:injector>")

# A test for each folder of scenarios, so that they run side by side.
mergedesk_tests(scenarios PCH test NO_CTEST)
add_dependencies(mergedesk_scenarios_support mergedesk-cli)
file(GLOB topics CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/scenarios" scenarios/*)
list(FILTER topics EXCLUDE REGEX "\\.")
foreach(topic IN LISTS topics)
    mergedesk_ctest(scenarios_${topic} scenarios env "MERGEDESK_SCENARIOS=^${topic}/" $<TARGET_FILE:scenarios_test>)
endforeach()

# What is shipped beside the programs: the schema, the translations and the installed files.
mergedesk_tests(shipped PCH test USES mergedesk_engine mergedesk_scenarios_support)
add_dependencies(mergedesk_shipped_support mergedesk)
target_compile_definitions(install_test PRIVATE MERGEDESK_BUILD_DIR="${PROJECT_BINARY_DIR}")
find_program(LUPDATE_PROGRAM lupdate HINTS "${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS}" REQUIRED)
mergedesk_ctest(translations shipped "${PROJECT_SOURCE_DIR}/translations/update" --check --lupdate "${LUPDATE_PROGRAM}")

# The dialects whose servers cannot be installed. The label "tools" marks what needs dialects/install-tools.
mergedesk_tests(dialects PCH test NO_CTEST USES mergedesk_engine mergedesk_scenarios_support)
mergedesk_ctest(freetds_test dialects $<TARGET_FILE:freetds_test>)
mergedesk_ctest(syntax_test tools $<TARGET_FILE:syntax_test>)
mergedesk_ctest(script_syntax_test tools $<TARGET_FILE:script_syntax_test>)
foreach(dialect sqlserver oracle snowflake)
    mergedesk_ctest(stand_in_${dialect} tools env MERGEDESK_DIALECT=${dialect} $<TARGET_FILE:stand_ins_test>)
endforeach()
# sqlfluff takes minutes over all the statements.
set_tests_properties(stand_in_snowflake PROPERTIES TIMEOUT 1200 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=900000)

if(TARGET mergedesk_ui)
    mergedesk_precompiled_header(window_test HEADERS ${WIDGET_HEADERS} QTest USES Qt6::Network Qt6::Test Qt6::Widgets)
    mergedesk_tests(window PCH window_test USES mergedesk_ui
                    LAUNCHER env QT_QPA_PLATFORM=xcb xvfb-run --auto-servernum "--server-args=-screen 0 1920x1200x24")
    # ThreadSanitizer would see the copies and frees inside Qt, but not the locks around them.
    set_tests_properties(history_window_test PROPERTIES
                         ENVIRONMENT_MODIFICATION "TSAN_OPTIONS=string_append::ignore_interceptors_accesses=1")
    mergedesk_program(window_bench FOLDER tests PCH window_test SOURCES bench/window_bench.cpp
                      USES mergedesk_window_support)
endif()
