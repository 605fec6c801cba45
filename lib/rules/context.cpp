#include "rules/context.h"

#include "rules/input/problems.h"

namespace ki {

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
  return findings_.emplace_back(
      Finding{rule_, selection_.at(rule_), std::move(place), subject, std::move(message), std::move(help)});
}

void Context::note(const Origin& origin, std::string_view field, std::string text) {
  findings_.back().note = std::make_shared<Note>(Note{std::move(text), catalog_.placeOf(origin, field)});
}

}  // namespace ki
