# A folder uses only the folders above it. timer/ needs the CUDA Toolkit, and is added with kiverify.
ki_library(base PUBLIC ${KITOOLS_FMT} system::expected Threads::Threads)
ki_library(document PUBLIC ki_base system::rapidjson PRIVATE system::csv system::yaml system::zstd)
ki_library(schema PUBLIC ki_document PRIVATE system::valijson)
ki_library(identity PUBLIC ki_schema PRIVATE OpenSSL::Crypto)
# OpenSSL 3 prefers EVP to these functions, which run the same code. But EVP loads its configuration and
# providers first, and that takes longer than checking a record.
target_compile_definitions(ki_identity PRIVATE OPENSSL_API_COMPAT=10101)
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
ki_library(survey PUBLIC ki_lint)
ki_library(report/common PUBLIC ki_gate)
foreach(tool IN ITEMS kilint kidigest kicompare kiimport)
  ki_library(report/${tool} PUBLIC ki_report_common)
endforeach()
ki_library(report/kireport PUBLIC ki_report_common ki_survey)
if(TARGET system::seccomp)
  ki_library(rerun EXCEPT worker PUBLIC ki_gate PRIVATE system::seccomp)
  ki_library(report/kiverify PUBLIC ki_report_common ki_rerun)
endif()

file(GLOB embedded CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/schemas/*.json" "${PROJECT_SOURCE_DIR}/data/*"
  "${PROJECT_SOURCE_DIR}/docs/workflows/records.yml" "${PROJECT_SOURCE_DIR}/docs/workflows/leaderboard.yml"
  sources/*/*.json sources/*/*.tsv report/kireport/page/*)
ki_embed_files(ki_base ${embedded})
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS "KITOOLS_VERSION=\"${PROJECT_VERSION}\"")
