#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "catalog/contents.h"
#include "document/parse.h"

namespace ki {

/// What one thread keeps from one document to the next.
struct Workbench {
  std::shared_ptr<SymbolPool> pool = std::make_shared<SymbolPool>();
  Tree tree;
  std::string bytes;
  SharedRecords shared;
  Keeping keep;
};

/// One parsed document, and where it stands.
struct Document {
  uint32_t file = 0;
  uint32_t part = 0;
  bool linted = true;
  Node root;
  /// The whole text that it was parsed from, and the outcome.
  std::string_view text;
  const Parsed* parsed = nullptr;

  /// The parser's problems that lie in this document.
  std::span<const Problem> parserProblems() const;
};

/// What the reader of a form works with. Every pointer is from the document's root.
class Intake {
 public:
  Intake(const Document& document, Workbench& bench, Contents& out, FaultBudget& budget);

  Node root() const { return document_.root; }
  const Document& document() const { return document_; }
  /// The tree's memory lasts as long as the document.
  Tree& tree() { return bench_.tree; }
  SymbolPool& pool() { return *bench_.pool; }
  Contents& out() { return out_; }
  void setForm(Form form) { form_ = form; }

  /// Validates, normalises in place, hashes and keeps a manifest. Null means that it was rejected, and why
  /// was reported.
  const Record* manifest(Node node, std::string_view pointer, KindSet allowed = KindSet::all());

  /// Reports a problem of this document. `lost` are the kinds of manifest that it keeps from being read.
  void report(Problem problem, KindSet lost = {});
  /// Notes what the registry would refuse in this document, unless no manifest of it could be read.
  void refuse(std::string pointer, std::string message, std::string help);
  /// Whether the file has too many faults to go on. A loop over its values stops then, and the loader says
  /// so.
  bool givenUp() const { return budget_.exhausted(); }

  Origin origin(std::string_view pointer) { return {document_.file, document_.part, pool().intern(pointer)}; }
  Place place(std::string pointer) const { return {document_.file, document_.part, std::move(pointer)}; }

 private:
  std::optional<InputRule> check(Node node, std::string_view pointer, KindSet allowed);
  std::optional<InputRule> faultAround(std::string_view pointer) const;
  bool exceedsSizeLimit(std::string_view pointer, Node node);
  void noteArtifacts(const Record& record, Node spec, const Origin& origin);

  const Document& document_;
  Workbench& bench_;
  Contents& out_;
  FaultBudget& budget_;
  size_t firstOccurrence_;
  Form form_ = Form::manifest;
  /// The parser's errors in this document, by pointer.
  std::map<std::string_view, InputRule> faults_;
};

}  // namespace ki
