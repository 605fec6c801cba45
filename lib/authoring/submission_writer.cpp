#include "authoring/submission_writer.h"

#include "authoring/destination.h"
#include "base/error.h"
#include "base/strings.h"
#include "document/json.h"
#include "document/yaml_writer.h"
#include "model/slug.h"

namespace ki {
namespace {

std::string bundleJson(const Submission::Bundle& bundle) {
  return fmt::format(R"({{"run":{},"protocol":{},"environment":{}}})", bundle.run->json,
                     bundle.protocol->json, bundle.environment->json);
}

std::string streamOf(const Submission& submission) {
  std::string lines;
  for (const ManifestRef& project : submission.projects()) lines += project->json + "\n";
  for (const auto* group : {&submission.operations, &submission.workloads, &submission.implementations}) {
    for (const ManifestRef& manifest : *group) lines += manifest->json + "\n";
  }
  for (const Submission::Bundle& bundle : submission.runs) lines += bundleJson(bundle) + "\n";
  return lines;
}

std::string submissionJson(const Submission& submission) {
  JsonWriter json;
  json.beginObject().key("projects").beginArray();
  for (const ManifestRef& project : submission.projects()) json.raw(project->json);
  json.end();
  if (!submission.operations.empty()) {
    json.key("operations").beginArray();
    for (const ManifestRef& operation : submission.operations) json.raw(operation->json);
    json.end();
  }
  json.key("workloads").beginArray();
  for (const ManifestRef& workload : submission.workloads) json.raw(workload->json);
  json.end().key("implementations").beginArray();
  for (const ManifestRef& implementation : submission.implementations) {
    const auto other = submission.otherProjects.find(implementation->digest);
    const ManifestRef& project = other == submission.otherProjects.end() ? submission.project : other->second;
    json.beginObject().key("projectSlug").string(slugOf(project->name));
    json.key("manifest").raw(implementation->json).end();
  }
  json.end().key("runs").beginArray();
  for (const Submission::Bundle& bundle : submission.runs) json.raw(bundleJson(bundle));
  return json.finish();
}

std::string laidOut(std::string_view json, Extension extension) {
  Tree tree;
  const Node root = parseTrustedJson(json, tree);
  return extension == Extension::yaml ? toYaml(root)
                                      : JsonWriter(JsonWriter::Style::indented).value(root).finish();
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

std::string manifestText(const MadeManifest& manifest) {
  return laidOut(manifest.json, Extension::json);
}

std::string submissionText(const Submission& submission, Extension extension) {
  return laidOut(submissionJson(submission), extension);
}

size_t writeSubmission(const Submission& submission, const std::string& path, bool force) {
  if (path.empty() || path == "-" || lowercase(path).ends_with(".zst")) {
    throw Error("--out takes a directory, or a file that ends in .jsonl, .json or .yaml, and not \"{}\"",
                path);
  }
  const Extension extension = extensionOf(path);
  std::map<std::string, std::string> files = submission.artifacts;
  if (extension == Extension::other || extension == Extension::text) {
    files.merge(filesOf(submission));
    writeNewFiles(path, std::move(files), force);
    return 0;
  }
  const bool isStream = extension == Extension::jsonLines;
  std::string text = isStream ? streamOf(submission) : submissionText(submission, extension);
  const size_t size = isStream ? 0 : text.size();
  writeNewFile(path, std::move(text), std::move(files), force);
  return size;
}

}  // namespace ki
