#include "report/kiverify/privacy.h"

#include "base/strings.h"

namespace ki {
namespace {

std::string withoutWord(std::string text, std::string_view word) {
  constexpr std::string_view kMask = "HOST";
  const auto isInWord = [&](size_t at) {
    return at < text.size() &&
           (isLower(text[at]) || isUpper(text[at]) || isDigit(text[at]) || text[at] == '-');
  };
  for (size_t at = word.empty() ? std::string::npos : text.find(word); at != std::string::npos;
       at = text.find(word, at + 1)) {
    if (!isInWord(at - 1) && !isInWord(at + word.size())) text.replace(at, word.size(), kMask);
  }
  return text;
}

/// Leaves only the last part of each path that starts with "/" or "../".
std::string withoutOuterPaths(std::string_view text) {
  constexpr std::string_view kBounds = " \t\r\n\"'`()[]{}<>=,;:";
  std::string kept;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, std::max<size_t>(text.find_first_of(kBounds), 1));
    text.remove_prefix(word.size());
    const bool isOuter = word.size() > 1 && (word.starts_with("../") || (word[0] == '/' && word[1] != '/'));
    kept += isOuter ? "…/" + normalPath(word).filename().string() : word;
  }
  return kept;
}

void makePublic(Judgement& judgement, const Privacy& privacy) {
  for (std::string* text : {&judgement.outcome.message, &judgement.outcome.log}) *text = privacy.of(*text);
  for (std::string& note : judgement.notes) note = privacy.of(note);
}

}  // namespace

std::string Privacy::of(std::string text) const {
  if (names.here.top.has_relative_path()) text = replaceAll(text, names.here.top.string() + "/", "");
  for (const std::string& folder : folders) {
    const bool isOuter = folder.starts_with('/') || folder.starts_with("../");
    if (isOuter && folder.size() > 1)
      text = replaceAll(text, folder, folder.ends_with('/') ? "/folder/" : "/folder");
  }
  if (!uuid.empty()) text = replaceAll(text, uuid, "UUID");
  return withoutWord(withoutWord(withoutOuterPaths(text), hostName), hostName.substr(0, hostName.find('.')));
}

RunResult Privacy::of(RunResult result) const {
  makePublic(result.judgement, *this);
  if (auto& audit = result.measured.audit) {
    for (std::string* text : {&audit->message, &audit->log}) *text = of(*text);
    for (Caveat& caveat : audit->caveats) caveat.message = of(caveat.message);
  }
  if (result.plan.job) result.plan.job->code.path = names.of(result.plan.job->code.path);
  // What has no job and no digest is named by a file.
  if (!result.plan.job && !result.plan.run) result.plan.name = names.of(result.plan.name);
  return result;
}

PairResult Privacy::of(PairResult result) const {
  makePublic(result.judgement, *this);
  return result;
}

}  // namespace ki
