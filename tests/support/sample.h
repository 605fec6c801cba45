#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ki::test {

using Edits = std::vector<std::pair<std::string, std::string>>;

/// fixtures/rules/sample.yaml, a submission with no finding, with each edit made and its digests sealed.
std::string sample(const Edits& edits = {});

/// Replaces each "@name" in a submission by the digest of its manifest of that name.
std::string sealed(std::string submission);

/// A manifest with this spec, as one line of JSON.
std::string manifestOf(std::string_view kind, std::string_view spec, std::string_view name = "m");

/// An ExecutionEnvironment in YAML that ends inside `spec.software`, with `lines` after it.
std::string yamlEnvironment(std::string_view lines);

}  // namespace ki::test
