#include "document/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "base/strings.h"
#include "base/unicode.h"
#include "document/json.h"
#include "document/limits.h"

namespace ki {
namespace {

constexpr size_t kChunkBytes = size_t{128} << 10U;

std::string_view takeFilledLine(std::string_view& text) {
  std::string_view line;
  while (line.empty() && !text.empty()) line = trim(takeLine(text));
  return line;
}

bool startsCollection(std::string_view line) {
  return line.starts_with('{') || line.starts_with('[');
}

bool isWholeJson(std::string_view line) {
  return startsCollection(line) && scanJson(line) == line.size();
}

bool holdsTwoLines(std::string_view head) {
  takeFilledLine(head);
  takeFilledLine(head);
  return !head.empty();
}

bool looksLikeJsonLines(std::string_view head, Extension extension) {
  if (head.substr(0, 4).find('\0') != std::string_view::npos) return false;  // UTF-16 or UTF-32
  const std::string_view first = takeFilledLine(head);
  const std::string_view second = takeFilledLine(head);
  // The name settles what a damaged first line would hide, unless the content is plainly something else.
  if (extension == Extension::jsonLines) {
    if (first.empty() || first == "{" || first == "[") return false;
    return startsCollection(first) || startsCollection(second) || first.size() > kMaxManifestBytes;
  }
  if (!startsCollection(second)) return false;
  return isWholeJson(first) ||
         (first.starts_with("{\"") && !first.ends_with('[') && !first.ends_with(':') && isWholeJson(second));
}

uint32_t countLineFeeds(std::string_view text) {
  uint32_t count = 0;
  for (size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) ++count;
  return count;
}

}  // namespace

Reader::Reader(const Input& input) : stream_(input) {
  stream_.read(pending_, kChunkBytes);
  hadBom_ = pending_.starts_with(kUtf8Bom);
  if (hadBom_) pending_.erase(0, kUtf8Bom.size());
  while (!stream_.ended() && pending_.size() <= 2 * kMaxManifestBytes && !holdsTwoLines(pending_)) {
    stream_.read(pending_, kChunkBytes);
  }
  jsonLines_ = looksLikeJsonLines(pending_, extensionOf(input.name));
}

std::optional<std::string_view> Reader::stored() const {
  if (!buffered() || compressed() || hadBom_) return {};
  return pending_;
}

std::optional<Problem> Reader::readAll(std::string& text) {
  text.clear();
  while (!stream_.ended() && pending_.size() <= kMaxFileBytes) stream_.read(pending_, kChunkBytes);
  if (pending_.size() > kMaxFileBytes) {
    return problemAt(InputRule::limitExceeded, 0, "the file is over 64 MiB",
                     "write it as JSON Lines, which has no limit");
  }
  if (!stream_.whole()) return damaged();
  text.swap(pending_);
  return {};
}

bool Reader::nextChunk(Chunk& chunk) {
  if (finished_) return false;
  chunk.firstLine = line_;
  chunk.problem.reset();
  chunk.text.assign(pending_);
  pending_.clear();

  size_t lastBreak = std::string::npos;
  do {
    stream_.read(chunk.text, kChunkBytes);
    lastBreak = chunk.text.rfind('\n');
  } while (lastBreak == std::string::npos && !stream_.ended() && chunk.text.size() <= kMaxManifestBytes + 1);

  finished_ = stream_.ended();
  if (finished_ && stream_.whole()) return true;
  const size_t whole = lastBreak + 1;
  pending_.assign(chunk.text, whole);
  chunk.text.resize(whole);
  line_ += countLineFeeds(chunk.text);
  if (finished_) {
    chunk.problem = damaged();
  } else if (whole == 0) {
    chunk.problem = skipLongLine();
  }
  return true;
}

Problem Reader::skipLongLine() {
  Problem problem = lineTooLong(line_++);
  for (size_t skipped = 0; skipped < kMaxFileBytes; skipped += kChunkBytes) {
    pending_.clear();
    stream_.read(pending_, kChunkBytes);
    const size_t end = pending_.find('\n');
    if (end == std::string::npos && !stream_.ended()) continue;
    pending_.erase(0, end == std::string::npos ? end : end + 1);
    return problem;
  }
  finished_ = true;
  problem.message += ", and has no end within 64 MiB, so the rest of the file was not read";
  return problem;
}

Problem Reader::damaged() const {
  Problem problem =
      problemAt(InputRule::syntax, 0, fmt::format("the zstd stream is broken: {}", stream_.whole().error()),
                "copy or compress the file again; nothing from here on was checked");
  problem.place.part = jsonLines_ ? line_ : 0;
  return problem;
}

Problem lineTooLong(uint32_t line) {
  Problem problem = problemAt(InputRule::limitExceeded, 0, "this line is over 1 MiB",
                              "put one manifest, run bundle or export row on each line");
  problem.place.part = line;
  return problem;
}

}  // namespace ki
