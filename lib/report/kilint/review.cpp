#include "report/kilint/review.h"

#include <span>

#include "base/wording.h"

namespace ki {
namespace {

std::string describeNamed(const std::optional<Review::NamedRun>& run) {
  return run ? fmt::format("{} ({})", run->name, run->value) : "no run";
}

std::string describeMove(const Review::Move& move) {
  std::vector<std::string> changes;
  if (move.before != move.after)
    changes.push_back(fmt::format("goes from {} to {}", move.before, move.after));
  if (move.wasRanked != move.isRanked)
    changes.emplace_back(move.isRanked ? "returns to the rankings" : "leaves the rankings");
  return fmt::format("{} {}: {}", move.run.name, changes.empty() ? "stays unranked" : listOf(changes),
                     move.reason);
}

void writeNamed(JsonWriter& out, std::string_view key, const std::optional<Review::NamedRun>& run) {
  run ? out.beginObject(key).field("digest", run->digest.text()).field("name", run->name).end()
      : out.key(key).null();
}

}  // namespace

std::vector<ReviewSection> sectionsOf(const Review& review) {
  std::vector<ReviewSection> sections;
  const auto add = [&](std::string_view heading, const auto& items, const auto& describe) {
    if (items.empty()) return;
    ReviewSection& section = sections.emplace_back(ReviewSection{heading});
    for (const auto& item : items) section.lines.push_back(describe(item));
  };
  add("Standings that change", review.standings, describeMove);
  add("New, and so the start of a cohort or a board", review.novelties,
      [](const Review::Novelty& one) { return fmt::format("the {} {}", one.kind, one.name); });
  add("First places that change hands", review.firstPlaces, [](const Review::Takeover& one) {
    return fmt::format("the {} {}: from {} to {}", one.kind, one.title, describeNamed(one.before),
                       describeNamed(one.after));
  });
  add("Slower than their project's last run", review.regressions, [](const Review::Regression& one) {
    return fmt::format("{} takes {} the time of {}, on the board {}", describeNamed(one.run),
                       formatFactor(one.slowdown), describeNamed(one.last), one.board);
  });
  return sections;
}

std::string renderReview(const Review& review, size_t shown) {
  std::string out;
  for (const auto& [heading, lines] : sectionsOf(review)) {
    out += fmt::format("{}:\n", heading);
    for (const std::string& line : std::span(lines).first(std::min(shown, lines.size())))
      out += fmt::format("  {}\n", printable(line));
    if (lines.size() > shown)
      out += fmt::format("… and {} more. Pass --show-all to see them.\n", grouped(lines.size() - shown));
    out += "\n";
  }
  return out;
}

void writeReview(JsonWriter& out, const Review& review) {
  out.beginArray("standingChanges");
  for (const Review::Move& move : review.standings) {
    out.beginObject().field("digest", move.run.digest.text()).field("name", move.run.name);
    out.field("before", move.before).field("after", move.after).key("wasRanked").boolean(move.wasRanked);
    out.key("isRanked").boolean(move.isRanked).field("reason", move.reason).end();
  }
  out.end().beginArray("novelties");
  for (const Review::Novelty& one : review.novelties)
    out.beginObject()
        .field("kind", one.kind)
        .field("digest", one.digest.text())
        .field("name", one.name)
        .end();
  out.end().beginArray("firstPlaces");
  for (const Review::Takeover& one : review.firstPlaces) {
    writeNamed(out.beginObject().field("kind", one.kind).field("title", one.title), "before", one.before);
    writeNamed(out, "after", one.after);
    out.end();
  }
  out.end().beginArray("regressions");
  for (const Review::Regression& one : review.regressions) {
    writeNamed(out.beginObject(), "run", one.run);
    writeNamed(out, "last", one.last);
    out.field("project", one.project).field("board", one.board).field("slowdown", one.slowdown).end();
  }
  out.end();
}

}  // namespace ki
