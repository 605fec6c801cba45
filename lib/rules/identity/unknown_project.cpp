#include <set>

#include "base/wording.h"
#include "model/slug.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkUnknownProject(Context& context) {
  const std::vector<Symbol>* projects = nullptr;
  std::set<std::string, std::less<>> slugs;
  for (const ProjectLink& link : context.contents().projectLinks) {
    if (!context.catalog().isLinted(link.origin.file) || !context.canCheck(link.projects != nullptr))
      continue;
    if (projects != link.projects.get()) {
      projects = link.projects.get();
      slugs.clear();
      for (const Symbol name : *projects) slugs.insert(slugOf(name));
    }
    if (slugs.contains(link.slug.view())) continue;
    constexpr size_t kMostSuggested = 100;
    std::vector<std::string_view> known;
    if (slugs.size() <= kMostSuggested) known.assign(slugs.begin(), slugs.end());
    const std::string guess = didYouMean(link.slug, known);
    context.report(context.catalog().placeOf(link.origin), link.implementation,
                   fmt::format("{} is not the slug of a project in this submission", quote(link.slug)),
                   guess.empty()
                       ? "add its SoftwareProject under \"projects\"; the slug is made from metadata.name"
                       : guess);
  }
}

}  // namespace

extern const Rule kUnknownProject = {
    "unknown-project",
    Severity::error,
    "An implementation's projectSlug names no project of its submission",
    R"(The registry looks the slug up among the submission's own projects, and refuses the submission without
it. A project's slug is its metadata.name with each run of characters outside a-z and 0-9 as one hyphen, none
at either end, cut at 100.)",
    "The project is named my_kernels, so its slug is my-kernels, but projectSlug says my_kernels.",
    checkUnknownProject};

}  // namespace ki
