#include "authoring/submission_writer.h"

#include <fstream>

#include "authoring/destination.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/strings.h"
#include "document/json.h"
#include "document/yaml_writer.h"
#include "model/slug.h"

namespace ki {
namespace {

std::string bundleJson(const RunManifests& bundle) {
  return fmt::format(R"({{"run":{},"protocol":{},"environment":{}}})", bundle.run->json,
                     bundle.protocol->json, bundle.environment->json);
}

std::string submissionJson(const Submission& submission) {
  JsonWriter json;
  const auto list = [&](std::string_view key, const std::vector<ManifestRef>& manifests) {
    json.beginArray(key);
    for (const ManifestRef& manifest : manifests) json.raw(manifest->json);
    json.end();
  };
  json.beginObject();
  list("projects", submission.projects());
  if (!submission.operations.empty()) list("operations", submission.operations);
  list("workloads", submission.workloads);
  json.beginArray("implementations");
  for (const ManifestRef& implementation : submission.implementations) {
    const auto other = submission.otherProjects.find(implementation->digest);
    const ManifestRef& project = other == submission.otherProjects.end() ? submission.project : other->second;
    json.beginObject()
        .field("projectSlug", slugOf(project->name))
        .key("manifest")
        .raw(implementation->json)
        .end();
  }
  json.end().beginArray("runs");
  for (const RunManifests& bundle : submission.runs) json.raw(bundleJson(bundle));
  return json.finish();
}

std::string laidOut(std::string_view json, Extension extension) {
  Tree tree;
  const Node root = parseTrustedJson(json, tree);
  return extension == Extension::yaml ? toYaml(root)
                                      : JsonWriter(JsonWriter::Style::indented).value(root).finish();
}

/// Reads past File, so that a ReadLog does not take the file for an input.
bool holdsText(const Path& file, const std::string& text) {
  std::ifstream stream(file, std::ios::binary);
  return std::equal(text.begin(), text.end(), std::istreambuf_iterator(stream),
                    std::istreambuf_iterator<char>());
}

std::map<std::string, std::string> filesOf(const Submission& submission) {
  std::map<std::string, std::string> files;
  for (const ManifestRef& manifest : submission.manifests()) {
    std::string stem = fmt::format("{}.{}", manifest->name, nameOf(manifest->kind));
    if (files.contains(stem + ".json"))
      stem += "." + manifest->digest.text().substr(Digest::kPrefix.size(), 12);
    files[stem + ".json"] = manifestText(*manifest);
  }
  return files;
}

}  // namespace

std::string streamOf(const Submission& submission) {
  std::string lines;
  for (const ManifestRef& project : submission.projects()) lines += project->json + "\n";
  for (const auto* group : {&submission.operations, &submission.workloads, &submission.implementations}) {
    for (const ManifestRef& manifest : *group) lines += manifest->json + "\n";
  }
  for (const RunManifests& bundle : submission.runs) lines += bundleJson(bundle) + "\n";
  return lines;
}

std::string manifestText(const MadeManifest& manifest) {
  return laidOut(manifest.json, Extension::json);
}

std::string submissionText(const Submission& submission, Extension extension) {
  return laidOut(submissionJson(submission), extension);
}

size_t writeSubmission(const Submission& submission, const std::string& path, bool force,
                       const ReplacementCheck& check) {
  if (path.empty() || lowercase(path).ends_with(".zst")) {
    throw Error("--out takes a directory, or a file that ends in .jsonl, .json or .yaml, and not \"{}\"",
                path);
  }
  const Extension extension = extensionOf(path);
  std::map<std::string, std::string> files = submission.artifacts;
  const bool isFolder = extension == Extension::other || extension == Extension::text;
  const Path folder = isFolder ? Path(path) : Path(path).parent_path();
  const std::string name = Path(path).filename();
  if (isFolder) {
    files.merge(filesOf(submission));
  } else {
    files[name] =
        extension == Extension::jsonLines ? streamOf(submission) : submissionText(submission, extension);
  }
  std::vector<std::string> changed;
  for (const auto& [file, text] : files) {
    const Path old = folder / file;
    if (is_regular_file(old) && ((force && isReadOnly(old)) || !holdsText(old, text))) changed.push_back(old);
  }
  check(changed);
  std::error_code ignored;  // The write names the cause.
  create_directories(normalPath(path).parent_path(), ignored);
  if (isFolder) {
    writeNewFiles(path, std::move(files), force);
    return 0;
  }
  std::string text = std::move(files.extract(name).mapped());
  const size_t size = extension == Extension::jsonLines ? 0 : text.size();
  writeNewFile(path, std::move(text), std::move(files), force);
  return size;
}

}  // namespace ki
