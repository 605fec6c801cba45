# A folder uses only the folders above it. timer/ needs the CUDA Toolkit, and is added with kiverify.
ki_library(base PUBLIC fmt::fmt Threads::Threads)
ki_library(document PUBLIC ki_base system::rapidjson PRIVATE system::yaml system::zstd)
ki_library(schema PUBLIC ki_document PRIVATE system::valijson)
ki_library(identity PUBLIC ki_schema PRIVATE OpenSSL::Crypto)
ki_library(catalog PUBLIC ki_identity)
ki_library(sources PUBLIC ki_catalog)
ki_library(rules PUBLIC ki_sources)
ki_library(lint PUBLIC ki_rules)
ki_library(rerun PUBLIC ki_lint)
ki_library(report PUBLIC ki_rerun)

# These are many small files that share their headers.
set_target_properties(ki_sources ki_rules ki_rerun PROPERTIES UNITY_BUILD ON)

file(GLOB embedded CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/schemas/*.json" "${PROJECT_SOURCE_DIR}/data/*")
ki_embed_files(ki_base ${embedded})
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS "KITOOLS_VERSION=\"${PROJECT_VERSION}\"")
