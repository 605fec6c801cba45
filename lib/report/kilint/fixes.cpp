#include "report/kilint/fixes.h"

#include <algorithm>

#include "base/strings.h"
#include "base/wording.h"
#include "document/pointer.h"

namespace ki {
namespace {

constexpr size_t kContextLines = 3;

/// A file's name as git writes it in a patch.
std::string patchName(std::string_view side, const std::string& path) {
  std::string escaped;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    const bool special =
        byte < ' ' || byte > '~' || c == '"' || c == '\\' || (c == '[' && escaped.ends_with("##"));
    escaped += special ? fmt::format("\\{:03o}", byte) : std::string(1, c);
  }
  if (escaped != path) return fmt::format("\"{}/{}\"", side, escaped);
  return fmt::format("{}/{}{}", side, path, contains(path, " ") ? "\t" : "");
}

/// The differences of two texts with the same number of lines.
class FilePatch {
 public:
  FilePatch(const FixedFile& file, bool exact)
      : before_(split(file.before, '\n')), after_(split(file.after, '\n')), exact_(exact) {
    lines_ = before_.size() - (before_.back().empty() ? 1 : 0);
  }

  std::string hunks() {
    for (size_t line = nextChange(0); line < lines_;) {
      const size_t first = line - std::min(line, kContextLines);
      size_t last = line;
      while ((line = nextChange(last + 1)) < lines_ && line <= last + 2 * kContextLines + 1) last = line;
      addHunk(first, std::min(last + 1 + kContextLines, lines_));
    }
    return std::move(out_);
  }

 private:
  size_t nextChange(size_t line) const {
    while (line < lines_ && before_[line] == after_[line]) ++line;
    return line;
  }

  void addHunk(size_t first, size_t end) {
    out_ += fmt::format("@@ -{0},{1} +{0},{1} @@\n", first + 1, end - first);
    for (size_t line = first; line < end;) {
      const size_t start = line;
      while (line < end && before_[line] != after_[line]) addLine('-', before_, line++);
      for (size_t added = start; added < line; ++added) addLine('+', after_, added);
      if (line == start) addLine(' ', before_, line++);
    }
  }

  void addLine(char mark, const std::vector<std::string_view>& side, size_t line) {
    std::string_view text = side[line];
    out_.append(1, mark).append(exact_ ? std::string(text)
                                       : printable(replaceAll(takeLine(text), "\t", "    ")));
    out_.append(line + 1 == side.size() ? "\n\\ No newline at end of file\n" : "\n");
  }

  std::vector<std::string_view> before_;
  std::vector<std::string_view> after_;
  bool exact_;
  size_t lines_ = 0;
  std::string out_;
};

}  // namespace

std::string renderFixesMade(const FixResult& fixes) {
  if (fixes.made.empty()) return "";
  const auto brief = [](const std::string& value) {
    const auto digest = Digest::parse(value);
    return digest ? digest->brief() : value;
  };
  std::string out;
  for (const Fix& fix : fixes.made) {
    out += printable(fmt::format("{}:{}: fixed {}: {} → {}", fix.path, fix.line, dottedPath(fix.pointer),
                                 brief(fix.old), brief(fix.value)));
    out += "\n";
  }
  return out + fmt::format("Fixed {} in {}.\n\n", counted(fixes.made.size(), "value"),
                           counted(fixes.files.size(), "file"));
}

std::string renderFixesLeft(const FixResult& fixes) {
  std::string out;
  for (const Fix& fix : fixes.left) {
    out += printable(
        fmt::format("{}:{}: cannot fix {}: {}", fix.path, fix.line, dottedPath(fix.pointer), fix.obstacle));
    out += "\n";
  }
  return out;
}

std::string renderPatch(const FixResult& fixes, bool exact) {
  std::vector<const FixedFile*> files;
  files.reserve(fixes.files.size());
  for (const FixedFile& file : fixes.files) files.push_back(&file);
  std::sort(files.begin(), files.end(),
            [](const FixedFile* a, const FixedFile* b) { return a->path < b->path; });
  std::string out;
  for (const FixedFile* file : files) {
    out += fmt::format("--- {}\n+++ {}\n{}", patchName("a", file->path), patchName("b", file->path),
                       FilePatch(*file, exact).hunks());
  }
  return out;
}

}  // namespace ki
