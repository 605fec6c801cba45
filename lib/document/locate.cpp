#include "document/locate.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "base/strings.h"
#include "base/unicode.h"
#include "document/reader.h"
#include "document/spans.h"

namespace ki {
namespace {

constexpr size_t kWindowBefore = 48;
constexpr size_t kWindowMarked = 80;
constexpr size_t kWindowAfter = 32;
constexpr size_t kWindowWhole = 132;

size_t startOfCodePoint(std::string_view text, size_t offset) {
  for (int steps = 0; steps < 3 && offset > 0 && offset < text.size() && isContinuationByte(text[offset]);
       ++steps)
    --offset;
  return offset;
}

/// Cuts the line around a span into the three parts of a position. It never looks far along a long line.
void cutExcerpt(std::string_view text, size_t lineStart, Span span, Position& position) {
  std::string_view rest = text.substr(span.begin, kWindowWhole + 4);
  rest = rest.substr(0, rest.find_first_of("\r\n"));
  const bool fits = span.begin - lineStart + rest.size() <= kWindowWhole;

  const size_t from = fits || span.begin - lineStart <= kWindowBefore
                          ? lineStart
                          : startOfCodePoint(text, span.begin - kWindowBefore);
  size_t markedSize = std::min({std::max<size_t>(span.end - span.begin, 1), rest.size(), kWindowMarked});
  while (markedSize < rest.size() && isContinuationByte(rest[markedSize])) ++markedSize;
  const size_t shown =
      fits ? rest.size() : startOfCodePoint(rest, std::min(rest.size(), markedSize + kWindowAfter));

  position.before.assign(from > lineStart ? "…" : "").append(text.substr(from, span.begin - from));
  position.marked = rest.substr(0, markedSize);
  position.after.assign(rest.substr(markedSize, std::max(shown, markedSize) - markedSize))
      .append(shown < rest.size() ? "…" : "");
  position.endColumn = position.column + countCodePoints(position.marked);
}

void locateInText(std::string_view text, Syntax syntax, size_t firstLine,
                  std::span<const PositionRequest> requests) {
  std::vector<const Place*> places;
  for (const PositionRequest& request : requests) places.push_back(request.place);
  const std::vector<Span> spans = findSpans(text, syntax, places);
  std::vector<size_t> order(spans.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](size_t a, size_t b) { return spans[a].begin < spans[b].begin; });

  const bool binary = contains(text.substr(0, 4), std::string_view("\0", 1));
  size_t offset = 0;
  size_t lineStart = 0;
  size_t line = firstLine;
  size_t column = 1;
  for (const size_t index : order) {
    const size_t begin = std::min(spans[index].begin, text.size());
    for (; offset < begin; ++offset) {
      if (text[offset] == '\n') {
        ++line;
        column = 1;
        lineStart = offset + 1;
      } else if (!isContinuationByte(text[offset])) {
        ++column;
      }
    }
    Position& position = *requests[index].position;
    position = {line, column, column};
    if (!binary) cutExcerpt(text, lineStart, {begin, std::max(begin, spans[index].end)}, position);
  }
}

void locateInLines(Reader& reader, std::span<PositionRequest> requests) {
  std::sort(requests.begin(), requests.end(),
            [](const auto& a, const auto& b) { return a.place->part < b.place->part; });
  // A line that cannot be read again still has its number.
  for (const PositionRequest& request : requests) request.position->line = std::max(1U, request.place->part);

  Chunk chunk;
  while (!requests.empty() && reader.nextChunk(chunk)) {
    std::string_view rest = chunk.text;
    for (uint32_t number = chunk.firstLine; !rest.empty() && !requests.empty(); ++number) {
      const std::string_view line = takeLine(rest);
      while (!requests.empty() && requests.front().place->part < number) requests = requests.subspan(1);
      size_t count = 0;
      while (count < requests.size() && requests[count].place->part == number) ++count;
      if (count > 0) locateInText(line, Syntax::jsonLines, number, requests.first(count));
      requests = requests.subspan(count);
    }
  }
}

}  // namespace

void locate(const Input& input, Syntax syntax, std::vector<PositionRequest> requests) {
  Reader reader(input);
  if (reader.isJsonLines()) return locateInLines(reader, requests);
  std::string text;
  if (!reader.readAll(text)) locateInText(text, syntax, 1, requests);
}

}  // namespace ki
