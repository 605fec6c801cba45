#include "base/symbol.h"

namespace ki {

Symbol SymbolPool::intern(std::string_view text) {
  if (text.empty()) return {};
  Symbol& recent = recent_[std::hash<std::string_view>()(text) % recent_.size()];
  if (recent != text) recent = store(text);
  return recent;
}

Symbol SymbolPool::store(std::string_view text) {
  if (text.empty()) return {};
  const auto size = static_cast<uint32_t>(text.size());
  char* block = static_cast<char*>(memory_.allocate(sizeof size + size, 1));
  std::memcpy(block, &size, sizeof size);
  text.copy(block + sizeof size, size);
  return Symbol(block + sizeof size);
}

}  // namespace ki
