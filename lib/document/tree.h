#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "base/problem.h"
#include "document/node.h"

namespace ki {

/// Whole numbers become integers, so that JSON Schema's "integer" takes 1.0 and 1e3.
Json numberValue(double number);

/// A Node is read-only. The owner of its Tree may change the value through this.
inline Json& editable(Node node) {
  return const_cast<Json&>(node.json());
}

/// The documents of one text, and the memory that they live in. Reusing a Tree saves allocations.
class Tree {
 public:
  Tree();

  /// Drops the documents, and every Node into them.
  void clear();

  /// A copy of `text` that lasts until clear(), with zeros after it for RapidJSON's SIMD code to read.
  char* keepPadded(std::string_view text);
  std::string_view keep(std::string_view text);

  JsonMemory& memory() { return *memory_; }
  std::vector<Json>& documents() { return documents_; }
  /// The first document.
  Node root() const { return documents_.empty() ? Node() : Node(documents_.front()); }

 private:
  struct Block;
  std::shared_ptr<Block> firstBlock_;
  std::unique_ptr<JsonMemory> memory_;
  std::vector<Json> documents_;
};

/// Adds a problem for each key that an object repeats, up to a FaultBudget.
void findRepeatedKeys(std::span<const Json> documents, uint32_t firstPart, Problems& problems);

Problem tooDeep(size_t offset);

}  // namespace ki
