#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.h"
#include "common/usage.h"
#include "rules/registry.h"
#include "schema/kind.h"

namespace ki {
namespace {

/// The words that an option takes, a space apart, where they are known.
std::string wordsFor(const Usage::Option& option) {
  if (contains(option.value, "|") && option.value == lowercase(option.value))
    return replaceAll(option.value, "|", " ");
  if (option.value == "KIND") return fmt::format("{} config baseline", fmt::join(kindNames(), " "));
  std::vector<std::string_view> rules;
  for (const Rule* rule : allRules()) rules.push_back(rule->name);
  return option.value.starts_with("RULE") ? fmt::format("{}", fmt::join(rules, " ")) : "";
}

bool takesPath(const Usage::Option& option) {
  return contains(option.value, "FILE") || option.value == "PATH" || option.value == "DIR" ||
         option.value == "EXE";
}

constexpr std::string_view kBashScript = R"(# bash completion for {0}
_{0}() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} option=${{COMP_WORDS[COMP_CWORD - 1]}} choices='' listed=''
  # bash splits --option=value into three words.
  [[ $option == = ]] && option=${{COMP_WORDS[COMP_CWORD - 2]}}
  [[ $word == = ]] && word=''
  COMPREPLY=()
  case $option in
{1}    *) [[ $word == -* ]] && choices='{2}' ;;
  esac
  [[ $word == *,* ]] && listed=${{word%,*}},
  [[ -z $choices ]] || mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$choices" -- "${{word##*,}}")
}}
complete -o default -F _{0} {0}
)";

}  // namespace

std::string renderBashCompletion(const Usage& usage) {
  std::string cases;
  std::vector<std::string> names;
  for (const Usage::Option& option : usage.options) {
    if (option.isArgument()) continue;
    names.push_back(option.name);
    if (const std::string words = wordsFor(option); !words.empty())
      cases += fmt::format("    {}) choices='{}' ;;\n", option.name, words);
  }
  return fmt::format(kBashScript, usage.name, cases, fmt::join(names, " "));
}

std::string renderZshCompletion(const Usage& usage) {
  std::string out = fmt::format("#compdef {}\n\n_arguments -S", usage.name);
  for (const Usage::Option& option : usage.options) {
    if (option.isArgument()) continue;
    std::string spec = fmt::format("*{}{}[{}]", option.name, option.value.empty() ? "" : "=",
                                   replaceAll(replaceAll(option.help, "]", "\\]"), ":", "\\:"));
    const std::string words = wordsFor(option);
    const std::string action = option.value == "DIR"         ? "_files -/"
                               : takesPath(option)           ? "_files"
                               : words.empty()               ? " "
                               : contains(option.value, ",") ? "_values -s , rule " + words
                                                             : fmt::format("({})", words);
    if (!option.value.empty()) spec += fmt::format(":{}:{}", option.value, action);
    out += fmt::format(" \\\n  '{}'", replaceAll(spec, "'", "'\\''"));
  }
  return out.append(" \\\n  '*:file:_files'\n");
}

}  // namespace ki
