txsc_component(explore PUBLIC txsc_run PRIVATE txsc_report)

# The viewer's page travels inside every tester.
file(READ viewer.html page)
file(CONFIGURE OUTPUT viewer_page.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS viewer.html)
target_include_directories(txsc_explore PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
