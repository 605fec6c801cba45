#include "lint/raw_bytes.h"

namespace ki {

std::string rawBytes(const Input& input) {
  if (input.bytes) return *input.bytes;
  if (!input.spool) return readFile(input.name);
  std::string bytes(input.spool->size(), '\0');
  bytes.resize(input.spool->readAt(0, bytes.data(), bytes.size()));
  return bytes;
}

}  // namespace ki
