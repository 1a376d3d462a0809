mergedesk_glob(sources "${CMAKE_CURRENT_SOURCE_DIR}")
if(NOT sources)
    return()
endif()
include(SyntaxHighlighting)

# Everything but main() is a library, so that tests drive the real window.
set(main "${CMAKE_CURRENT_SOURCE_DIR}/main.cpp")
list(REMOVE_ITEM sources "${main}")
mergedesk_library(ui PCH widgets SOURCES ${sources} USES mergedesk_engine Qt6::Widgets ${SYNTAX_HIGHLIGHTING})
mergedesk_embed(mergedesk_ui ${WINDOW_RESOURCES})

if(EXISTS "${main}")
    mergedesk_program(mergedesk PCH widgets SOURCES "${main}" USES mergedesk_ui)
endif()
