#include "rules/context.h"

#include <algorithm>
#include <iterator>

#include "analysis/additions.h"
#include "base/error.h"
#include "base/parallel.h"
#include "rules/history/evidence.h"
#include "rules/input/problems.h"

namespace ki {
namespace {

constexpr size_t kBaseFindingBytes = size_t{128} << 20U;
constexpr size_t kFindingBytesPerInput = 4096;

}  // namespace

const Catalog* Evidence::base() const {
  return history ? history->base : nullptr;
}

RuleResult Context::run(const Rule& rule) {
  rule_ = rule.name;
  result_ = {};
  rule.check(*this);
  return std::move(result_);
}

std::vector<RuleResult> Context::runAll(std::span<const Rule* const> rules, size_t jobs) {
  std::vector<RuleResult> results(rules.size());
  std::vector<std::vector<Finding>> found(rules.size());
  parallelFor(rules.size(), jobs, [&](size_t index, size_t /*worker*/) {
    Context own(catalog_, evidence_, selection_, reach_);
    own.common_ = common_;
    results[index] = own.run(*rules[index]);
    found[index] = std::move(own.findings_);
  });
  size_t total = findings_.size();
  for (const std::vector<Finding>& some : found) total += some.size();
  findings_.reserve(total);
  for (std::vector<Finding>& some : found) {
    std::move(some.begin(), some.end(), std::back_inserter(findings_));
    some = std::vector<Finding>();
  }
  return results;
}

Context::Analysis& Context::analysis(std::type_index type) {
  const std::scoped_lock lock(common_->mutex);
  return common_->analyses[type];
}

bool Context::isNew(const Record& record) const {
  return evidence_.base() != nullptr && isAddedTo(*evidence_.base(), record);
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
  return report(record.origin, field, record.digest, std::move(message), std::move(help));
}

Finding& Context::report(const Origin& origin, std::string_view field, std::optional<Digest> subject,
                         std::string message, std::string help) {
  return report(catalog_.placeOf(origin, field), subject, std::move(message), std::move(help));
}

Finding& Context::report(Place place, std::optional<Digest> subject, std::string message, std::string help) {
  ++result_.findings;
  if (const Record* record = subject ? catalog_.find(*subject) : nullptr)
    outcomes().note(*record, RuleOutcome::failed);
  // Records can be crafted so that a rule has something long to say about each pair of them.
  const size_t bytes = common_->findingBytes +=
      sizeof(Finding) + place.pointer.size() + message.size() + help.size();
  const size_t inputs = contents().occurrences.size() + contents().problems.size();
  if (bytes > kBaseFindingBytes + inputs * kFindingBytesPerInput) {
    throw Error("{}: too many findings of {} to report; mend or split this file, or ignore the rule",
                catalog_.files()[place.file].input.name, rule_);
  }
  return findings_.emplace_back(
      Finding{rule_, selection_.at(rule_), std::move(place), subject, std::move(message), std::move(help)});
}

Finding& Context::reportPath(std::string path, std::optional<Digest> subject, std::string message,
                             std::string help) {
  ++result_.findings;
  Finding finding{rule_, selection_.at(rule_), {}, subject, std::move(message), std::move(help)};
  finding.path = std::move(path);
  return findings_.emplace_back(std::move(finding));
}

void Context::note(const Origin& origin, std::string_view field, std::string text) {
  findings_.back().note = std::make_shared<Note>(Note{std::move(text), catalog_.placeOf(origin, field)});
}

}  // namespace ki
