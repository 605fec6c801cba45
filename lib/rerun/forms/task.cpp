#include "rerun/forms/task.h"

#include <fmt/ranges.h>

#include "base/file.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "document/json_writer.h"
#include "document/locate.h"
#include "document/parse.h"
#include "identity/tree_digest.h"

namespace ki {
namespace {

constexpr std::string_view kSubmissionMark = "@SUBMISSION@";
constexpr std::string_view kTaskEntry = "reference.py";

OrObstacle<> takeFiles(Node root, const Task::Reader& reader, Task& task) {
  for (const Node file : root["files"].items()) {
    const std::string name(file["name"].text());
    const std::string_view source = file["source"].text();
    if (name.empty() || source.empty()) return obstacle("each of its files needs a name and a source");
    if (!isBundledPath(name) || contains(name, "/") || name == kCaseFile)
      return obstacle("the name {} leads out of the task's one folder, or is one that a record cannot hold",
                      quote(name));
    if (source == kSubmissionMark) continue;
    OrObstacle<std::string> bytes = reader(source);
    if (!bytes) return obstacle("its file {} {}", quote(source), bytes.error());
    task.sources.emplace_back(source);
    if (name != kTaskEntry && name == root["config"]["main"].text()) continue;
    if (!task.code.files.emplace(name, std::move(*bytes)).second)
      return obstacle("it has two files named {}", quote(name));
  }
  if (!task.code.files.contains(task.code.entry)) return obstacle("its files have no {}", kTaskEntry);
  return {};
}

OrObstacle<> takeCases(Node root, std::string_view key, std::vector<TaskCase>& cases) {
  if (root[key] && !root[key].isArray() && !root[key].isNull())
    return obstacle("its {} are {}, not a list", key, describe(root[key]));
  for (const Node one : root[key].items()) {
    if (!one.isObject())
      return obstacle("one of its {} is {}, not a mapping of arguments", key, describe(one));
    std::vector<std::string> shown;
    std::map<std::string_view, Node> sorted;
    for (const Field argument : one.fields()) {
      const std::string value = JsonWriter().value(argument.value).finish();
      shown.push_back(fmt::format("{}={}", argument.key, argument.value.text(trim(value))));
      sorted.emplace(argument.key, argument.value);
    }
    JsonWriter json;
    json.beginObject();
    for (const auto& [name, value] : sorted) json.key(name).value(value);
    cases.push_back({fmt::format("{}", fmt::join(shown, " ")), json.finish()});
  }
  return {};
}

/// Tasks share files in the folder above them, and in a repository of tasks anywhere under problems/.
Path topOfTask(const Path& folder) {
  const Path above = folder.parent_path();
  return above.parent_path().filename() == "problems" ? above.parent_path() : above;
}

}  // namespace

Expected<Task> Task::read(const std::string& path) {
  File::open(path);
  const Path folder = canonical(absolute(Path(path)).parent_path());
  return read(path, [&](const Path& source) -> OrObstacle<std::string> {
    std::error_code ignored;
    const Path file = weakly_canonical(folder / source, ignored);
    if (source != Path(path).filename() && (source.is_absolute() || !pathBelow(topOfTask(folder), file)))
      return obstacle("leads out of the folder above the task");
    if (!is_regular_file(file, ignored)) return obstacle("does not exist");
    return readFile(file);
  });
}

Expected<Task> Task::read(const std::string& path, const Reader& reader) {
  const auto refuse = [&](const std::string& why, Reason reason = Reason::invalidRecord) {
    return failWith(reason, fmt::format("{}: {}", path, why));
  };
  const OrObstacle<std::string> bytes = reader(Path(path).filename());
  if (!bytes) return refuse("it " + bytes.error(), Reason::sourceMissing);
  std::string_view text = *bytes;
  takePrefix(text, kUtf8Bom);
  Tree tree;
  const Parsed parsed = parseText(text, Extension::yaml, tree);
  if (parsed.failure || !parsed.problems.empty()) {
    const Problem& problem = parsed.failure ? *parsed.failure : parsed.problems.front();
    Position position;
    locate(Input::fromText("task.yml", std::string(text)), parsed.syntax, {{&problem.place, &position}});
    return refuse(fmt::format("line {}, column {}: {}", position.line, position.column, problem.message));
  }
  const Node root = tree.documents().size() == 1 ? tree.root() : Node();
  if (!root["files"].isArray()) return refuse("it has no list of \"files\", so it is not a task");
  if (root["lang"].text("py") != "py")
    return refuse(fmt::format("its lang is {}, and kiverify runs only \"py\"", quote(root["lang"].text())),
                  Reason::noRunner);
  if (root["multi_gpu"].isTrue())
    return refuse("it needs several GPUs, and kiverify runs on one", Reason::noRunner);
  Task task{.code = {Path(path).replace_filename(kTaskEntry), std::string(kTaskEntry)},
            .sources = {Path(path).filename()},
            .ranking = std::string(root["ranking_by"].text("last"))};
  const OrObstacle<> taken = takeFiles(root, reader, task)
                                 .and_then([&] { return takeCases(root, "tests", task.tests); })
                                 .and_then([&] { return takeCases(root, "benchmarks", task.benchmarks); });
  if (!taken) return refuse(taken.error());
  return task;
}

}  // namespace ki
