#include "identity/tree_digest.h"

#include <algorithm>

#include "base/strings.h"

namespace ki {
namespace {

constexpr std::string_view kBundlePrefix = "bundle-";
constexpr size_t kDigestDigits = 64;

std::optional<Digest> digestOfDigits(std::string_view digits) {
  return Digest::parse(std::string(Digest::kPrefix).append(digits));
}

}  // namespace

bool isBundledPath(std::string_view path) {
  const auto isOdd = [](unsigned char letter) { return letter < ' ' || letter == '\\' || letter == 0x7F; };
  const auto leadsElsewhere = [](std::string_view part) {
    return part.empty() || part == "." || part == ".." || lowercase(part) == ".git";
  };
  return !path.empty() && path != kChecksumsFile && !path.ends_with('/') &&
         std::ranges::none_of(path, isOdd) && std::ranges::none_of(split(path, '/'), leadsElsewhere);
}

std::string checksumsText(const FileDigests& files) {
  std::string text;
  for (const auto& [path, digest] : files)
    text.append(digest.text(), Digest::kPrefix.size()).append("  ").append(path).append("\n");
  return text;
}

std::optional<FileDigests> readChecksums(std::string_view text) {
  FileDigests files;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = takeLine(rest);
    const std::optional<Digest> digest = digestOfDigits(line.substr(0, kDigestDigits));
    const std::string_view path = line.substr(std::min(line.size(), kDigestDigits + 2));
    if (!digest || !isBundledPath(path)) return {};
    files.emplace(path, *digest);
  }
  return checksumsText(files) == text ? std::optional(files) : std::nullopt;
}

std::string bundleFolder(const Digest& tree) {
  return std::string(kBundlePrefix).append(tree.text(), Digest::kPrefix.size());
}

std::optional<Digest> treeOfUri(std::string_view uri) {
  if (!takePrefix(uri, kBundlePrefix) || uri.find('/') != kDigestDigits) return {};
  return digestOfDigits(uri.substr(0, kDigestDigits));
}

}  // namespace ki
