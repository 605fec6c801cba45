#pragma once

#include <optional>
#include <string>

#include "base/problem.h"
#include "document/byte_stream.h"

namespace ki {

/// Whole lines of a JSON Lines stream.
struct Chunk {
  uint32_t firstLine = 1;
  std::string text;
  /// What is wrong with the stream just after these lines.
  std::optional<Problem> problem;
};

/// Opens an input, tells JSON Lines from other text, and hands it out within the limits, without its BOM.
class Reader {
 public:
  explicit Reader(const Input& input);

  bool isJsonLines() const { return jsonLines_; }
  bool compressed() const { return stream_.compressed(); }
  /// Whether the rest of the input is already in memory.
  bool buffered() const { return stream_.ended(); }

  /// Before anything is taken: all of the input as it is stored, if that is what is in memory.
  std::optional<std::string_view> stored() const;

  /// For anything but JSON Lines: puts all of the text in `text`, or says why it cannot be had.
  std::optional<Problem> readAll(std::string& text);

  /// For JSON Lines: fills `chunk` with the next lines. False at the end.
  bool nextChunk(Chunk& chunk);

 private:
  Problem skipLongLine();
  Problem damaged() const;

  ByteStream stream_;
  std::string pending_;
  bool hadBom_ = false;
  bool jsonLines_ = false;
  bool finished_ = false;
  uint32_t line_ = 1;
};

Problem lineTooLong(uint32_t line);

}  // namespace ki
