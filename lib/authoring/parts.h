#pragma once

#include "authoring/draft.h"
#include "model/gpus.h"

// The plain manifests that several sources and kiverify make alike.

namespace ki {

/// How code is called. Only the language must be given.
struct CallableDescription {
  std::string_view language;
  std::string_view symbol;
  std::string_view interface;
};

/// Writes an implementation that states neither its revision nor what it supports, up to its `source`.
JsonWriter beginImplementation(const std::vector<std::string_view>& nameParts, std::string_view title,
                               const Digest& operation, const CallableDescription& callable);
/// Writes an implementation's `source`.
void writeSource(JsonWriter& json, const Digest& content, std::string_view fileName, size_t sizeBytes);

/// A source file that no manifest describes yet.
struct CodeDescription {
  std::string_view fileName;
  std::string_view bytes;
  CallableDescription callable;
};

ManifestRef implementationOf(const CodeDescription& code, std::string_view name, const Digest& operation);

/// An implementation's `source`, for a file with these bytes.
draft::Code codeOf(std::string_view fileName, std::string_view bytes);
draft::Hardware hardwareOf(const Gpu& gpu);

/// For code whose author names no project.
ManifestRef projectNamed(std::string_view name);
/// A library on GitHub. `repository` is "owner/name".
ManifestRef libraryProject(std::string_view slug, std::string_view name, std::string_view repository);

/// Writes an environment's `hardware`.
void writeHardware(JsonWriter& json, const Gpu& gpu);
/// An environment that states its GPU and nothing else.
ManifestRef environmentOf(const Gpu& gpu, const std::vector<std::string_view>& nameParts,
                          std::string_view title);

/// Writes the field `name` of a workload's `scalars`.
void writeScalar(JsonWriter& json, std::string_view name, std::string_view dtype, double value);
/// Writes the `shape` and the `dtype` of one of a workload's tensors.
void writeShape(JsonWriter& json, const std::vector<int64_t>& shape, std::string_view dtype);

}  // namespace ki
