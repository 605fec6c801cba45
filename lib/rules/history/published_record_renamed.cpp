#include <set>

#include "analysis/code.h"
#include "base/wording.h"
#include "rules/context.h"

namespace ki {
namespace {

constexpr const char* kCreditHelp = "keep it as it was published, or have a maintainer review it";

void compareNames(Context& context, const Catalog& base) {
  std::vector<const Record*> renamed;
  for (const Record* now : context.catalog().records()) {
    if (!now->linted || (now->as<AnyRun>() == nullptr && now->kind != Kind::implementation)) continue;
    const Record* before = base.find(now->digest);
    if (before == nullptr || !before->linted) continue;
    context.checked();
    if (before->name != now->name) renamed.push_back(now);
  }
  if (renamed.empty()) return;
  // Copies may have had several names, and a move changes which of them comes first.
  std::set<std::pair<Digest, std::string_view>> published;
  for (const Occurrence& at : base.contents().occurrences) published.emplace(at.record->digest, at.name);
  for (const Record* now : renamed) {
    if (published.contains({now->digest, now->name})) continue;
    context.report(*now, "/metadata/name",
                   fmt::format("the published {} {} is now called {}",
                               now->kind == Kind::implementation ? "implementation" : "run",
                               quote(base.find(now->digest)->name), quote(now->name)),
                   kCreditHelp);
  }
}

void compareProjects(Context& context, const Catalog& base) {
  const Projects published(base);
  for (const ProjectLink& link : context.contents().projectLinks) {
    if (!context.catalog().isLinted(link.origin.file) || published.has(link.implementation, link.slug))
      continue;
    const std::string owner = published.of(link.implementation);
    if (owner.empty()) continue;
    context.report(link.origin, "", link.implementation,
                   fmt::format("this gives the published implementation {}, and its runs, to the project {}; "
                               "it belongs to {}",
                               quote(base.find(link.implementation)->name), quote(link.slug), quote(owner)),
                   kCreditHelp);
  }
}

void checkPublishedRecordRenamed(Context& context) {
  const Catalog* base = context.evidence().base();
  if (base == nullptr) return context.skipped(context.linted<AnyRun>().size());
  compareNames(context, *base);
  compareProjects(context, *base);
}

}  // namespace

extern const Rule kPublishedRecordRenamed = {
    "published-record-renamed",
    Severity::warning,
    "With --base: a published run or implementation has another name or project",
    R"(Names and projects are outside the digests, so a change can take the credit for a first place and break
no other rule. A copy counts too, if it names another project, or comes first in path order and so gives the
name that reports show.)",
    "A pull request changes the projectSlug of the fastest implementation to its author's own.",
    checkPublishedRecordRenamed};

}  // namespace ki
