#include "sources/flashinfer/dataset.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "document/foreign_text.h"
#include "document/tool_json.h"

namespace ki::flashinfer {

Node Dataset::readNamed(const std::string& path, std::string_view text, Tree& tree) {
  std::string fault = parseToolJson(text, tree);
  if (fault.empty() && tree.root()["name"].text().empty()) fault = "it has no name";
  if (!fault.empty()) collector_.skip({path, "", fault}, 0);
  return fault.empty() ? tree.root() : Node();
}

void Dataset::addDefinition(const std::string& path, std::string_view text) {
  const Node read = readNamed(path, text, trees_.emplace_back());
  if (!read) return;
  const ManifestRef operation = operationManifest(read);
  if (!operation->fault.empty()) return collector_.skip({path, "", operation->fault}, 0);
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
  for (const auto find : {findWrongEncoding, findGitLeftovers}) {
    if (const auto problem = find(text)) return collector_.skip({path, "", problem->message}, 0);
  }
  Tree tree;
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = takeLine(text);
    if (trim(line).empty()) continue;
    std::string fault = replaceAll(parseToolJson(line, tree), "line 1, ", "");
    if (fault.empty()) fault = addTrace(tree.root(), fmt::format("{}:{}", path, number));
    if (!fault.empty()) collector_.skipLine(path, number, fault);
  }
}

const ManifestRef& Dataset::implementationOf(const Solution& solution, const std::string& revision) {
  ManifestRef& made = implementations_[{&solution, revision}];
  const Definition& definition = definitions_.at(solution.definitionName);
  if (!made) made = solution.implementation(revision, definition.node, definition.operation->digest);
  return made;
}

std::string Dataset::addTrace(Node trace, std::string place) {
  const auto definition = definitions_.find(trace["definition"].text());
  if (definition == definitions_.end()) return "there is no definition " + quote(trace["definition"].text());
  const std::string_view uuid = trace["workload"]["uuid"].text();
  if (uuid.empty()) return "its workload has no uuid";
  auto workload = workloads_.find(uuid);
  if (workload == workloads_.end()) {
    const ManifestRef& operation = definition->second.operation;
    const auto made = workloadManifest(trace["workload"], definition->second.node, operation->digest);
    if (const auto* fault = std::get_if<std::string>(&made)) return *fault;
    workload = workloads_.try_emplace(std::string(uuid), operation, std::get<ManifestRef>(made)).first;
  }
  const auto solution = solutions_.find(trace["solution"].text());
  if (solution == solutions_.end()) return "there is no solution " + quote(trace["solution"].text());
  if (std::string fault = evaluationFault(trace["evaluation"]); !fault.empty()) return fault;

  const Node machine = trace["evaluation"]["environment"];
  ManifestRef& environment = environments_[JsonWriter().value(machine).finish()];
  if (!environment) environment = environmentManifest(machine);
  const auto& [operation, bound] = workload->second;
  RunManifests parts{operation, bound, implementationOf(solution->second, revision_), protocol_, environment};
  parts.run = runManifest(trace, parts);
  if (std::string fault = faultOf(parts); !fault.empty()) return fault;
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
  return "";
}

}  // namespace ki::flashinfer
