txsc_add_tester(adder LIBRARY SOURCES ${PROJECT_SOURCE_DIR}/examples/Adder/Adder.txs)
txsc_add_tester(small_models LIBRARY SOURCES Inputs/small-models.txs)
txsc_unit_tests(embed adder small_models)
target_include_directories(embed_test PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(embed_test PRIVATE ADDER_SYSTEM="$<TARGET_FILE:adder_system>")
add_dependencies(embed_test adder_system)

# The benchmarks compile these themselves. Here they are only kept building.
add_library(in_process_benchmark OBJECT ${PROJECT_SOURCE_DIR}/tools/benchmarks/in_process.cpp)
target_link_libraries(in_process_benchmark PRIVATE adder)
set(features ${PROJECT_SOURCE_DIR}/tools/benchmarks/features)
txsc_add_tester(model LIBRARY SOURCES ${features}/lift.txs ${features}/connection.txs)
add_library(features_benchmark OBJECT ${features}.cpp)
target_link_libraries(features_benchmark PRIVATE model)
