# A folder uses only the folders above it.
ki_library(base PUBLIC fmt::fmt Threads::Threads)
ki_library(document PUBLIC ki_base system::rapidjson PRIVATE system::yaml system::zstd)
ki_library(schema PUBLIC ki_document PRIVATE system::valijson)
ki_library(identity PUBLIC ki_schema PRIVATE OpenSSL::Crypto)
ki_library(catalog PUBLIC ki_identity)


file(GLOB embedded CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/schemas/*.json" "${PROJECT_SOURCE_DIR}/data/*")
ki_embed_files(ki_base ${embedded})
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS "KITOOLS_VERSION=\"${PROJECT_VERSION}\"")
