# A folder uses only the folders above it. timer/ needs the CUDA Toolkit, and is added with kiverify.
ki_library(base PUBLIC fmt::fmt Threads::Threads)
ki_library(document PUBLIC ki_base system::rapidjson PRIVATE system::yaml system::zstd)
ki_library(schema PUBLIC ki_document PRIVATE system::valijson)
ki_library(identity PUBLIC ki_schema PRIVATE OpenSSL::Crypto)
ki_library(model PUBLIC ki_identity PRIVATE system::boost)
ki_library(authoring PUBLIC ki_model)
ki_library(catalog PUBLIC ki_model)
ki_library(analysis PUBLIC ki_catalog)
ki_library(git PUBLIC ki_identity)
ki_library(sources PUBLIC ki_analysis ki_authoring ki_git)
ki_library(rules PUBLIC ki_sources)
ki_library(lint PUBLIC ki_rules)
ki_library(fix PUBLIC ki_lint)
ki_library(gate PUBLIC ki_fix)
ki_library(rerun EXCEPT worker PUBLIC ki_gate)
ki_library(report/common PUBLIC ki_gate)
foreach(tool IN ITEMS kilint kidigest kicompare kiimport)
  ki_library(report/${tool} PUBLIC ki_report_common)
endforeach()
ki_library(report/kiverify PUBLIC ki_report_common ki_rerun)

# These are many small files that share their headers.
set_target_properties(ki_authoring ki_analysis ki_sources ki_rules ki_lint ki_fix ki_gate ki_rerun ki_report_kilint
  ki_report_kiverify PROPERTIES UNITY_BUILD ON)

file(GLOB embedded CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/schemas/*.json" "${PROJECT_SOURCE_DIR}/data/*" sources/*/*.json)
ki_embed_files(ki_base ${embedded})
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS "KITOOLS_VERSION=\"${PROJECT_VERSION}\"")
