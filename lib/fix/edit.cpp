#include "fix/edit.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/number.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "document/pointer.h"
#include "document/spans.h"

namespace ki {
namespace {

using EditGroup = std::vector<ValueEdit*>;
using Wanted = std::map<std::string, std::string_view, std::less<>>;

std::string scalarText(Node node) {
  return node.isNumber() ? formatNumber(*node.figure()) : std::string(node.text());
}

/// The bytes of a scalar itself, without its anchor, tag or quotes. An alias has none.
std::optional<std::string_view> scalarBytes(std::string_view token, Node old) {
  if (token.empty() || token.starts_with('*')) return {};
  if (old.isNumber()) return token.substr(token.find_last_of(kWhitespace) + 1);
  if (contains(old.text(), "\n") || old.text().empty()) return {};
  if (const size_t at = token.rfind(old.text()); at != std::string_view::npos)
    return token.substr(at, old.text().size());
  const bool escaped = token.size() > 2 && token.starts_with('"') && !contains(token, "\n");
  return escaped ? std::optional(token.substr(1, token.size() - 2)) : std::nullopt;
}

/// Whether two documents differ only where a wanted value now stands.
bool differsOnlyAsWanted(Node before, Node after, const Trail& trail, const Wanted& wanted) {
  if (!before || !after) return false;
  if (before.json().GetType() != after.json().GetType()) {
    const auto found = wanted.find(trail.pointer());
    return before.isString() && after.isNumber() && found != wanted.end() &&
           found->second == scalarText(after);
  }
  if (before.items().size() != after.items().size() || before.fields().size() != after.fields().size())
    return false;
  for (size_t index = 0; index < before.items().size(); ++index) {
    if (!differsOnlyAsWanted(before.item(index), after.item(index), {&trail, {}, index}, wanted))
      return false;
  }
  for (size_t index = 0; index < before.fields().size(); ++index) {
    const Field was = before.fields()[index];
    const Field is = after.fields()[index];
    if (was.key != is.key || !differsOnlyAsWanted(was.value, is.value, {&trail, was.key}, wanted))
      return false;
  }
  if (scalarText(before) == scalarText(after)) return true;
  const auto found = wanted.find(trail.pointer());
  return found != wanted.end() && found->second == scalarText(after);
}

/// Edits one piece of text that is parsed by itself: a line of JSON Lines, or a whole file.
class PieceEditor {
 public:
  PieceEditor(std::string_view text, Syntax syntax) : text_(text), syntax_(syntax), before_(text, syntax) {}

  /// Sets each edit's `line`, counted from the start of the piece.
  std::string apply(const EditGroup& edits) {
    std::string result = spliced(edits);
    DocumentParts after(result, syntax_);
    std::map<uint32_t, Wanted> wanted;
    for (const ValueEdit* edit : edits) wanted[partOf(*edit)].emplace(edit->place.pointer, edit->value);
    const uint32_t first = syntax_ == Syntax::jsonLines ? 1 : 0;
    for (uint32_t part = first; before_.rootOf(part) || after.rootOf(part); ++part) {
      if (!differsOnlyAsWanted(before_.rootOf(part), after.rootOf(part), {}, wanted[part]))
        return std::string(text_);
    }
    for (ValueEdit* edit : edits)
      edit->made = scalarText(after.rootOf(partOf(*edit)).at(edit->place.pointer)) == edit->value;
    return result;
  }

 private:
  uint32_t partOf(const ValueEdit& edit) const { return syntax_ == Syntax::jsonLines ? 1 : edit.place.part; }

  std::string spliced(const EditGroup& edits) {
    std::vector<const Place*> places;
    for (const ValueEdit* edit : edits) places.push_back(&edit->place);
    const std::vector<Span> spans = findSpans(text_, syntax_, places);
    std::multimap<size_t, size_t> inOrder;
    for (size_t index = 0; index < edits.size(); ++index) inOrder.emplace(spans[index].begin, index);

    std::string out;
    size_t copied = 0;
    size_t counted = 0;
    size_t line = 1;
    for (const auto& [begin, index] : inOrder) {
      ValueEdit& edit = *edits[index];
      line += std::count(text_.begin() + std::exchange(counted, begin), text_.begin() + begin, '\n');
      edit.line = line;
      const Node old = before_.rootOf(partOf(edit)).at(edit.place.pointer);
      edit.old = scalarText(old);
      const std::string_view token = text_.substr(begin, spans[index].end - begin);
      auto bytes = scalarBytes(token, old);
      if (bytes && edit.asNumber && (token.ends_with('"') || token.ends_with('\'')))
        bytes = token.substr(token.find(token.back()));
      if (!bytes || begin < copied) continue;
      const size_t start = bytes->data() - text_.data();
      out.append(text_.substr(copied, start - copied)).append(edit.value);
      copied = start + bytes->size();
    }
    return out.append(text_.substr(copied));
  }

  std::string_view text_;
  Syntax syntax_;
  DocumentParts before_;
};

}  // namespace

DocumentParts::DocumentParts(std::string_view text, Syntax syntax) : syntax_(syntax) {
  takePrefix(text, kUtf8Bom);
  if (syntax != Syntax::jsonLines) texts_.push_back(text);
  while (syntax == Syntax::jsonLines && !text.empty()) texts_.push_back(takeLine(text));
}

std::string_view DocumentParts::textOf(uint32_t part) const {
  const size_t index = syntax_ == Syntax::jsonLines ? part - size_t{1} : 0;
  return index < texts_.size() ? texts_[index] : std::string_view();
}

Node DocumentParts::rootOf(uint32_t part) {
  const std::string_view text = textOf(part);
  if (trim(text).empty()) return {};
  const bool isLine = syntax_ == Syntax::jsonLines;
  if (std::exchange(parsed_, text.data()) != text.data()) {
    const Extension extension = syntax_ == Syntax::yaml ? Extension::yaml : Extension::json;
    if ((isLine ? parseLine(text, part, tree_) : parseText(text, extension, tree_)).failure) tree_.clear();
  }
  const size_t index = isLine ? 0 : part;
  return index < tree_.documents().size() ? Node(tree_.documents()[index]) : Node();
}

std::string applyEdits(std::string_view text, Syntax syntax, std::vector<ValueEdit>& edits) {
  const DocumentParts parts(text, syntax);
  const bool byLine = syntax == Syntax::jsonLines;
  std::map<uint32_t, EditGroup> pieces;
  for (ValueEdit& edit : edits) pieces[byLine ? edit.place.part : 0].push_back(&edit);

  std::string out;
  size_t copied = 0;
  for (const auto& [part, group] : pieces) {
    const std::string_view piece = parts.textOf(part);
    if (piece.empty()) continue;
    const size_t start = piece.data() - text.data();
    out.append(text.substr(copied, start - copied)).append(PieceEditor(piece, syntax).apply(group));
    copied = start + piece.size();
    for (ValueEdit* edit : group) edit->line = byLine ? part : edit->line;
  }
  return out.append(text.substr(copied));
}

}  // namespace ki
