#include "sources/flashinfer/dataset.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "document/foreign_text.h"
#include "document/tool_json.h"

namespace ki::flashinfer {

Node Dataset::readNamed(const std::string& path, std::string_view text, Tree& tree) {
  const OrObstacle<Node> root = parseToolJson(text, tree);
  if (root && !(*root)["name"].text().empty()) return *root;
  collector_.skip({path, "", root ? "it has no name" : root.error()}, 0);
  return {};
}

void Dataset::addDefinition(const std::string& path, std::string_view text) {
  const Node read = readNamed(path, text, trees_.emplace_back());
  if (!read) return;
  const ManifestRef operation = operationManifest(read);
  if (operation->fault) return collector_.skip({path, "", *operation->fault}, 0);
  definitions_[std::string(read["name"].text())] = {read, operation};
}

void Dataset::addSolution(const std::string& path, std::string_view text) {
  Tree tree;
  const Node read = readNamed(path, text, tree);
  if (!read) return;
  Solution solution(read);
  if (!definitions_.contains(solution.definitionName))
    return collector_.skip(
        {path, "", fmt::format("there is no definition {}", quote(solution.definitionName))}, 0);
  solutions_.insert_or_assign(std::string(read["name"].text()), std::move(solution));
}

void Dataset::addTraces(const std::string& path, std::string_view text) {
  takePrefix(text, kUtf8Bom);
  if (const auto problem = findForeignText(text)) return collector_.skip({path, "", problem->message}, 0);
  Tree tree;
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = takeLine(text);
    if (trim(line).empty()) continue;
    const OrObstacle<Node> trace = parseToolJson(line, tree);
    const OrObstacle<> added = trace ? addTrace(*trace, fmt::format("{}:{}", path, number))
                                     : tl::unexpected(replaceAll(trace.error(), "line 1, ", ""));
    if (!added) collector_.skipLine(path, number, added.error());
  }
}

const ManifestRef& Dataset::implementationOf(const Solution& solution, const std::string& revision) {
  ManifestRef& made = implementations_[{&solution, revision}];
  const Definition& definition = definitions_.at(solution.definitionName);
  if (!made) made = solution.implementation(revision, definition.node, definition.operation->digest);
  return made;
}

OrObstacle<> Dataset::addTrace(Node trace, std::string place) {
  const auto definition = definitions_.find(trace["definition"].text());
  if (definition == definitions_.end())
    return obstacle("there is no definition {}", quote(trace["definition"].text()));
  const std::string_view uuid = trace["workload"]["uuid"].text();
  if (uuid.empty()) return obstacle("its workload has no uuid");
  auto workload = workloads_.find(uuid);
  if (workload == workloads_.end()) {
    const ManifestRef& operation = definition->second.operation;
    const auto made = workloadManifest(trace["workload"], definition->second.node, operation->digest);
    if (!made) return tl::unexpected(made.error());
    workload = workloads_.try_emplace(std::string(uuid), operation, *made).first;
  }
  const auto solution = solutions_.find(trace["solution"].text());
  if (solution == solutions_.end())
    return obstacle("there is no solution {}", quote(trace["solution"].text()));
  if (auto checked = checkEvaluation(trace["evaluation"]); !checked) return checked;

  const Node machine = trace["evaluation"]["environment"];
  OrObstacle<ManifestRef>& environment = environments_[JsonWriter().value(machine).finish()];
  if (environment && !*environment) environment = environmentManifest(machine);
  if (!environment) return tl::unexpected(environment.error());
  const auto& [operation, bound] = workload->second;
  RunManifests parts{operation, bound, implementationOf(solution->second, revision_), protocol_,
                     *environment};
  parts.run = runManifest(trace, parts);
  if (auto valid = parts.checkValid(); !valid) return valid;
  if (solution->second.definitionName != definition->first) {
    collector_.note(
        fmt::format("traces of {} name the solution {}, which is of {}; the registry joins them all the same",
                    definition->first, solution->first, solution->second.definitionName));
  }
  if (operation->digest != definition->second.operation->digest) {
    collector_.note(fmt::format(
        "traces of {} have a workload whose uuid was first used for {}; the registry takes that one",
        definition->first, operation->name));
  }
  traces_.push_back({std::move(place), &solution->second, std::move(parts)});
  return {};
}

}  // namespace ki::flashinfer
