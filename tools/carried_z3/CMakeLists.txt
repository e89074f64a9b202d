# Debian ships Z3 only as a shared library. It is compressed here, once, into an object file that a tester can carry.
find_library(Z3_LIBRARY z3)
txsc_require(Z3_LIBRARY libz3-dev)
find_program(ZSTD_PROGRAM zstd)
txsc_require(ZSTD_PROGRAM zstd)

# Level 19 saves a tenth more, and takes thirty times as long.
set(image ${CMAKE_CURRENT_BINARY_DIR}/z3.zst)
file(REAL_PATH ${Z3_LIBRARY} z3)
add_custom_command(OUTPUT ${image} COMMAND ${ZSTD_PROGRAM} -9 --quiet --force ${z3} -o ${image}
  COMMAND ${CMAKE_COMMAND} -E touch ${image} DEPENDS ${z3} COMMENT "Compressing Z3" VERBATIM)

add_executable(txsc_carried_z3 carried_z3.cpp ${image})
set_source_files_properties(carried_z3.cpp PROPERTIES OBJECT_DEPENDS ${image} COMPILE_DEFINITIONS Z3_IMAGE="${image}")
target_link_libraries(txsc_carried_z3 PRIVATE ${ZSTD_ARCHIVE})
txsc_prelink(txsc_carried_z3 solver.o txscOpenCarriedZ3)
