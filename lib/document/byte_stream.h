#pragma once

#include <memory>
#include <string>

#include "document/input.h"
#include "document/obstacle.h"

struct ZSTD_DCtx_s;

namespace ki {

/// The content of an input from its start, decompressed if it is zstd.
class ByteStream {
 public:
  explicit ByteStream(const Input& input);

  /// Appends up to `count` bytes to `out`, and fewer only at the end.
  void read(std::string& out, size_t count);

  bool ended() const { return ended_; }
  bool compressed() const { return zstd_ != nullptr; }
  /// The obstacle, if a zstd stream ended early.
  const OrObstacle<>& whole() const { return whole_; }

 private:
  void readRaw(std::string& out, size_t count);
  void decompress(std::string& out, size_t count);

  std::shared_ptr<const File> file_;
  std::shared_ptr<const std::string> bytes_;
  uint64_t size_ = 0;
  uint64_t offset_ = 0;
  bool ended_ = false;

  std::shared_ptr<ZSTD_DCtx_s> zstd_;
  std::string packed_;
  size_t packedUsed_ = 0;
  bool insideFrame_ = false;
  OrObstacle<> whole_;
};

}  // namespace ki
