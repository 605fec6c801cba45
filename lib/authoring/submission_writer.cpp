#include "authoring/submission_writer.h"

#include <utility>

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

std::string laidOut(std::string_view json, Extension extension) {
  Tree tree;
  const Node root = parseTrustedJson(json, tree);
  return extension == Extension::yaml ? toYaml(root)
                                      : JsonWriter(JsonWriter::Style::indented).value(root).finish();
}

/// Lays out the lists of a submission one item at a time.
class SubmissionLayout {
 public:
  SubmissionLayout(Extension extension, const TextSink& sink) : extension_(extension), sink_(sink) {}

  template <typename Items, typename JsonOf>
  void list(std::string_view key, const Items& items, const JsonOf& jsonOf) {
    const bool isYaml = extension_ == Extension::yaml;
    sink_(isYaml ? fmt::format("{}:{}\n", key, items.empty() ? " []" : "")
                 : fmt::format("{}\n  \"{}\": [", std::exchange(beforeList_, ","), key));
    std::string_view beforeItem;
    for (const auto& item : items) {
      if (isYaml) {
        sink_(laidOut(fmt::format("[{}]", jsonOf(item)), extension_));
      } else {
        const std::string text = laidOut(jsonOf(item), extension_);
        sink_(fmt::format("{}\n    {}", std::exchange(beforeItem, ","),
                          replaceAll(trim(text), "\n", "\n    ")));
      }
    }
    if (!isYaml) sink_(items.empty() ? "]" : "\n  ]");
  }

  void finish() const {
    if (extension_ != Extension::yaml) sink_("\n}\n");
  }

 private:
  Extension extension_;
  const TextSink& sink_;
  std::string_view beforeList_ = "{";
};

void layOutSubmission(const Submission& submission, Extension extension, const TextSink& sink) {
  SubmissionLayout layout(extension, sink);
  const auto plain = [](const ManifestRef& manifest) { return manifest->json; };
  layout.list("projects", submission.projects(), plain);
  if (!submission.operations.empty()) layout.list("operations", submission.operations, plain);
  layout.list("workloads", submission.workloads, plain);
  layout.list("implementations", submission.implementations, [&](const ManifestRef& implementation) {
    const auto other = submission.otherProjects.find(implementation->digest);
    const ManifestRef& project = other == submission.otherProjects.end() ? submission.project : other->second;
    JsonWriter json;
    json.beginObject().field("projectSlug", slugOf(project->name));
    return json.key("manifest").raw(implementation->json).finish();
  });
  layout.list("runs", submission.runs, bundleJson);
  layout.finish();
}

NewFiles filesOf(const Submission& submission) {
  NewFiles files;
  for (const ManifestRef& manifest : submission.manifests()) {
    std::string stem = fmt::format("{}.{}", manifest->name, nameOf(manifest->kind));
    if (files.contains(stem + ".json"))
      stem += "." + manifest->digest.text().substr(Digest::kPrefix.size(), 12);
    files[stem + ".json"] = [made = manifest.get()](const TextSink& sink) { sink(manifestText(*made)); };
  }
  return files;
}

}  // namespace

void streamSubmission(const Submission& submission, const TextSink& sink) {
  for (const ManifestRef& project : submission.projects()) sink(project->json + "\n");
  for (const auto* group : {&submission.operations, &submission.workloads, &submission.implementations}) {
    for (const ManifestRef& manifest : *group) sink(manifest->json + "\n");
  }
  for (const RunManifests& bundle : submission.runs) sink(bundleJson(bundle) + "\n");
}

std::string manifestText(const MadeManifest& manifest) {
  return laidOut(manifest.json, Extension::json);
}

std::string submissionText(const Submission& submission, Extension extension) {
  std::string text;
  layOutSubmission(submission, extension, [&](std::string_view piece) { text += piece; });
  return text;
}

size_t writeSubmission(const Submission& submission, const std::string& path, bool force,
                       const ReplacementCheck& check) {
  if (path.empty() || lowercase(path).ends_with(".zst")) {
    throw Error("--out takes a directory, or a file that ends in .jsonl, .json or .yaml, and not \"{}\"",
                path);
  }
  const Extension extension = extensionOf(path);
  NewFiles files = newFilesOf(submission.artifacts);
  size_t size = 0;
  const bool isFolder = extension == Extension::other || extension == Extension::text;
  const Path folder = isFolder ? Path(path) : Path(path).parent_path();
  const std::string name = Path(path).filename();
  if (isFolder) {
    files.merge(filesOf(submission));
  } else if (extension == Extension::jsonLines) {
    files[name] = [&](const TextSink& sink) { streamSubmission(submission, sink); };
  } else {
    files[name] = [&](const TextSink& sink) {
      size = 0;
      layOutSubmission(submission, extension, [&](std::string_view piece) {
        size += piece.size();
        sink(piece);
      });
    };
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
  PiecedText text = std::move(files.extract(name).mapped());
  writeNewFile(path, std::move(text), std::move(files), force);
  return size;
}

}  // namespace ki
