#include "rerun/forms/solution.h"

#include "base/file.h"
#include "base/paths.h"
#include "base/strings.h"
#include "base/wording.h"
#include "document/json_writer.h"
#include "document/tool_json.h"
#include "identity/tree_digest.h"
#include "rerun/job/build_options.h"

namespace ki {
namespace {

/// SOL-ExecBench takes a source that has no content from the Solution's folder.
OrObstacle<std::string> contentOf(Node source, const Path& folder, const std::string& path) {
  const std::string_view content = source["content"].text();
  std::error_code missing;
  const Path file = canonical(folder / path, missing);
  if (!content.empty() || missing || !is_regular_file(file)) {
    if (source["content"].isString()) return std::string(content);
    return obstacle("its source {} has no content, and no such file lies beside it", quote(path));
  }
  if (!pathBelow(canonical(folder), file)) return obstacle("{} is a link that leads out of its folder", path);
  return readFile(file);
}

OrObstacle<Files> sourcesOf(Node solution, const Path& folder) {
  Files files;
  for (const Node source : solution["sources"].items()) {
    const std::string_view given = source["path"].text();
    const std::string path = Path(given).lexically_normal();
    if (given.empty()) return obstacle("each of its sources needs a path");
    if (!isBundledPath(path) || path == kBuildFile)
      return obstacle("the path {} leads out of the solution, or has a name that a record cannot hold",
                      quote(given));
    OrObstacle<std::string> content = contentOf(source, folder, path);
    if (!content) return tl::unexpected(content.error());
    if (!files.emplace(path, std::move(*content)).second)
      return obstacle("it has two sources named {}", quote(path));
  }
  for (const auto& [path, bytes] : files) {
    if (const auto below = files.lower_bound(path + "/");
        below != files.end() && below->first.starts_with(path + "/"))
      return obstacle("{} is both a file and a folder", quote(path));
  }
  return files;
}

/// SOL-ExecBench fills in these two lists only where a solution has options at all.
std::string buildFileOf(Node options) {
  JsonWriter json(JsonWriter::Style::indented);
  json.beginObject();
  for (const auto& [key, usual] : {std::pair{"cflags", "[]"},
                                   {"cuda_cflags", R"(["-O3", "--use_fast_math"])"},
                                   {"ld_flags", R"(["-lcuda"])"}}) {
    options[key] ? json.key(key).value(options[key]) : json.key(key).raw(options.isObject() ? usual : "[]");
  }
  return json.finish();
}

}  // namespace

Expected<PackedSolution> PackedSolution::read(const std::string& path) {
  const auto refuse = [&](const std::string& why, Reason reason = Reason::invalidRecord) {
    return failWith(reason, fmt::format("{}: {}", path, why));
  };
  Tree tree;
  const OrObstacle<Node> root = parseToolJson(readFile(path), tree);
  if (!root) return refuse(root.error());
  const Node spec = (*root)["spec"];
  const std::string_view entry = spec["entry_point"].text();
  const size_t mark = entry.rfind("::");
  if (mark == std::string_view::npos || mark + 2 == entry.size())
    return refuse("a Solution needs a spec.entry_point of the form FILE::FUNCTION");
  OrObstacle<Files> files = sourcesOf(*root, absolute(Path(path)).parent_path());
  if (!files) return refuse(files.error());
  const std::string main = Path(entry.substr(0, mark)).lexically_normal();
  if (!files->contains(main))
    return refuse(fmt::format("its entry point {} is not among its sources", quote(main)));
  const Node style = spec["destination_passing_style"];
  if (style && !style.isBool())
    return refuse(fmt::format("its destination_passing_style is {}, not true or false", describe(style)));

  PackedSolution solution{.name = std::string((*root)["name"].text()),
                          .code = {path + "/" + main, main, std::move(*files)},
                          .symbol = std::string(entry.substr(mark + 2)),
                          .isExtension = !main.ends_with(".py"),
                          .passesDestinations = !style || style.isTrue()};
  if (!solution.isExtension) return solution;
  // Only FlashInfer-Bench states one `language`, and it has another default.
  const std::string_view binding = spec["binding"].text(spec["language"] ? "tvm-ffi" : "torch");
  if (binding != "torch") {
    return refuse(fmt::format("its binding is {}{}, and kiverify builds only the torch binding",
                              quote(binding), spec["binding"].isString() ? "" : " by default"),
                  Reason::noRunner);
  }
  solution.code.files[std::string(kBuildFile)] = buildFileOf(spec["compile_options"]);
  if (const auto why = buildObstacle(solution.code)) return refuse(*why, Reason::noRunner);
  return solution;
}

}  // namespace ki
