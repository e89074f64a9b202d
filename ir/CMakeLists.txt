txsc_component(ir PUBLIC txsc_fmt Boost::headers PRIVATE ${ZSTD_ARCHIVE})
