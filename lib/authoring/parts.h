#pragma once

#include "authoring/draft.h"
#include "model/gpus.h"

// The plain manifests that several sources and kiverify make alike.

namespace ki {

/// An implementation's `source`, for a file with these bytes.
draft::Code codeOf(std::string_view fileName, std::string_view bytes);
draft::Hardware hardwareOf(const Gpu& gpu);

/// For code whose author names no project.
ManifestRef projectNamed(std::string_view name);
/// A library on GitHub. `repository` is "owner/name".
ManifestRef libraryProject(std::string_view slug, std::string_view name, std::string_view repository);

}  // namespace ki
