#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/standings.h"

namespace ki {

/// Gives each of the files with these names, or nothing for one that is not there.
using SignatureFinder =
    std::function<std::vector<std::optional<Input>>(const std::vector<std::string>& names)>;

/// Finds plain files only, so that no link leads a reader out of the tree.
std::vector<std::optional<Input>> findOnDisk(const std::vector<std::string>& names);

/// Checks the signature of each file that holds a verification. `signers` may be null. The catalog is linked.
Reruns checkSignatures(const Catalog& catalog, std::shared_ptr<const Signers> signers,
                       const SignatureFinder& find, size_t jobs);

}  // namespace ki
