#include "rules/context.h"

#include "base/error.h"
#include "rules/input/problems.h"

namespace ki {
namespace {

constexpr size_t kBaseFindingBytes = size_t{128} << 20U;
constexpr size_t kFindingBytesPerInput = 4096;

}  // namespace

RuleCounts Context::run(const Rule& rule) {
  rule_ = rule.name;
  counts_ = {};
  rule.check(*this);
  return counts_;
}

bool Context::mayBeRejected(KindSet kinds) {
  if (!rejected_) {
    rejected_ = KindSet();
    for (const Rejection& rejection : contents().rejections) {
      const auto rule = selection_.find(ruleFor(rejection.rule).name);
      const bool reported =
          catalog_.isLinted(rejection.file) && rule != selection_.end() && rule->second == Severity::error;
      if (reported) rejected_->add(rejection.kinds);
    }
  }
  return rejected_->overlaps(kinds);
}

Finding& Context::report(const Record& record, std::string_view field, std::string message,
                         std::string help) {
  return report(catalog_.placeOf(record.origin, field), record.digest, std::move(message), std::move(help));
}

Finding& Context::report(Place place, std::optional<Digest> subject, std::string message, std::string help) {
  ++counts_.findings;
  // Records can be crafted so that a rule has something long to say about each pair of them.
  findingBytes_ += sizeof(Finding) + place.pointer.size() + message.size() + help.size();
  const size_t inputs = contents().occurrences.size() + contents().problems.size();
  if (findingBytes_ > kBaseFindingBytes + inputs * kFindingBytesPerInput) {
    throw Error("{}: too many findings of {} to report; mend or split this file, or ignore the rule",
                catalog_.files()[place.file].input.name, rule_);
  }
  return findings_.emplace_back(
      Finding{rule_, selection_.at(rule_), std::move(place), subject, std::move(message), std::move(help)});
}

void Context::note(const Origin& origin, std::string_view field, std::string text) {
  findings_.back().note = std::make_shared<Note>(Note{std::move(text), catalog_.placeOf(origin, field)});
}

}  // namespace ki
