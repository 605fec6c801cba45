#include "sources/kernelbench/python/statements.h"

#include <algorithm>
#include <array>

namespace ki::python {
namespace {

/// What follows the colon of a block's first line.
Tokens afterHeader(Tokens statement) {
  return statement.subspan(std::min(splitAt(statement, ":").front().size() + 1, statement.size()));
}

bool assigns(const Token& token) {
  constexpr std::array<std::string_view, 5> kOthers = {"==", "!=", "<=", ">=", ":="};
  return token.depth == 0 && token.text.ends_with('=') &&
         std::find(kOthers.begin(), kOthers.end(), token.text) == kOthers.end();
}

/// Adds the names of `a, (b, c[i]), d.e`, which are a, b, c and d.
void addTargets(Tokens targets, std::vector<std::string_view>& names) {
  for (size_t i = 0; i < targets.size(); ++i) {
    if (targets[i].kind != Token::Kind::name || (i > 0 && targets[i - 1] == ".")) continue;
    names.push_back(targets[i].text);
    if (i + 1 == targets.size() || targets[i + 1] != "[") continue;
    const uint16_t depth = targets[++i].depth;
    while (i + 1 < targets.size() && targets[i + 1].depth > depth) ++i;
  }
}

void addChangedBy(Tokens statement, std::vector<std::string_view>& names) {
  if (statement.size() < 2) return;
  if (statement[0] == "del") addTargets(statement.subspan(1), names);
  if (statement[1] == ".") names.push_back(statement[0].text);
  const auto last = std::find_if(statement.rbegin(), statement.rend(), assigns);
  addTargets(statement.first(statement.rend() - last), names);
}

bool isMainGuard(Tokens tokens) {
  return tokens.size() > 4 && tokens[0] == "if" && tokens[1] == "__name__" && tokens[2] == "==" &&
         (tokens[3] == "'__main__'" || tokens[3] == "\"__main__\"") && tokens[4] == ":";
}

void addStatements(Tokens tokens, size_t indent, std::vector<Line>& body) {
  for (const Tokens statement : opensBlock(tokens) ? std::vector{tokens} : splitAt(tokens, ";")) {
    if (!statement.empty()) body.push_back({indent, {statement.begin(), statement.end()}});
  }
}

}  // namespace

std::vector<Tokens> splitAt(Tokens tokens, std::string_view separator) {
  std::vector<Tokens> parts;
  size_t start = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].depth > 0 || tokens[i] != separator) continue;
    parts.push_back(tokens.subspan(start, i - start));
    start = i + 1;
  }
  parts.push_back(tokens.subspan(start));
  return parts;
}

bool opensBlock(Tokens statement) {
  constexpr std::array<std::string_view, 12> kKeywords = {
      "if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def", "class", "async"};
  return !statement.empty() &&
         std::find(kKeywords.begin(), kKeywords.end(), statement[0].text) != kKeywords.end();
}

std::vector<std::string_view> namesChangedBy(const Line& line) {
  const Tokens tokens = line.tokens;
  std::vector<std::string_view> names;
  for (size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i - 1] == "as") names.push_back(tokens[i].text);
    if (tokens[i] == ":=") names.push_back(tokens[i - 1].text);
  }
  if (tokens[0] == "for") addTargets(splitAt(tokens.subspan(1), "in").front(), names);
  if (tokens[0] == "from") addTargets(splitAt(tokens, "import").back(), names);
  for (const Tokens statement : splitAt(opensBlock(tokens) ? afterHeader(tokens) : tokens, ";")) {
    addChangedBy(statement, names);
  }
  return names;
}

std::vector<const Line*> linesRunOnImport(const std::vector<Line>& lines) {
  std::vector<const Line*> run;
  const Line* dormant = nullptr;
  for (const Line& line : lines) {
    if (dormant != nullptr && line.indent > dormant->indent) continue;
    const Token& first = line.tokens[0];
    const bool waits = first == "def" || first == "class" || first == "async" || isMainGuard(line.tokens);
    dormant = waits ? &line : nullptr;
    if (!waits) run.push_back(&line);
  }
  return run;
}

std::optional<std::vector<Line>> functionBody(const std::vector<Line>& lines, std::string_view name) {
  const auto header = std::find_if(lines.rbegin(), lines.rend(), [&](const Line& line) {
    return line.indent == 0 && line.tokens.size() > 3 && line.tokens[0] == "def" && line.tokens[1] == name;
  });
  if (header == lines.rend()) return {};
  if (header->tokens[3] != ")") throw Unreadable(header->number(), "{}() takes parameters", name);
  std::vector<Line> body;
  addStatements(afterHeader(header->tokens), 0, body);
  for (auto line = header.base(); line != lines.end() && line->indent > 0; ++line) {
    addStatements(line->tokens, line->indent, body);
  }
  return body;
}

}  // namespace ki::python
