# What several components use. A dependency that is private to one is found in that component's folder.

# Stops with the name of the Debian package to install unless `variable` says that it was found.
function(txsc_require variable package)
  if(NOT ${variable})
    message(FATAL_ERROR "txsc needs the Debian package ${package}, or its equivalent on this system")
  endif()
endfunction()

find_package(Threads REQUIRED)
# Debian ships fmt only as a shared library, which a tester may not need, and its header-only form is slow to compile.
find_path(FMT_INCLUDE_DIR fmt/format-inl.h)
txsc_require(FMT_INCLUDE_DIR libfmt-dev)
add_library(txsc_fmt STATIC ${CMAKE_CURRENT_LIST_DIR}/static_fmt.cpp)
target_include_directories(txsc_fmt SYSTEM PUBLIC ${FMT_INCLUDE_DIR})
find_package(Boost 1.81 QUIET)
txsc_require(Boost_FOUND libboost1.81-dev)
find_library(ZSTD_ARCHIVE libzstd.a)
txsc_require(ZSTD_ARCHIVE libzstd-dev)
if(TXSC_TESTS)
  find_package(GTest QUIET)
  txsc_require(GTest_FOUND libgtest-dev)
endif()
