#pragma once

#include <optional>
#include <string>

#include "rerun/job/bundle.h"

namespace ki {

/// The file of an extension's bundle that has its `cflags`, `cuda_cflags` and `ld_flags`.
constexpr std::string_view kBuildFile = "kiverify-build.json";

/// Why a bundle must not be built as an extension, if that is so. PyTorch hands its paths and its options to
/// a shell, and many options of a compiler read, write or run other files.
std::optional<std::string> buildObstacle(const Bundle& code);

}  // namespace ki
