#include "common/command_line.h"

#include <fmt/ranges.h>

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "base/version.h"
#include "base/wording.h"
#include "common/console.h"
#include "common/usage.h"

namespace ki {
namespace {

/// Reads a number whatever the locale, and with nothing after it.
template <typename Number>
std::function<void(const std::string&)> numberReader(const std::string& name, std::optional<Number>& target) {
  return [name, &target](const std::string& text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() ||
        !std::isfinite(static_cast<double>(value))) {
      throw Error("{} takes a {}number, not {}", name, std::is_integral_v<Number> ? "whole " : "",
                  quote(text));
    }
    target = value;
  };
}

void addChoice(CLI::App& app, const std::string& name, const std::vector<std::string>& choices,
               std::string& target, const std::string& help) {
  const auto read = [name, choices, &target](const std::string& text) {
    if (std::find(choices.begin(), choices.end(), text) == choices.end())
      throw Error("{} takes {}, not {}", name, listOf(choices, "or"), quote(text));
    target = text;
  };
  app.add_option_function<std::string>(name, read, help)
      ->option_text(fmt::format("{}", fmt::join(choices, "|")))
      ->take_last();
}

std::string generatedDocument(const CLI::App& app, std::string_view kind) {
  Usage usage{app.get_name(), app.get_description(), app.get_footer()};
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group().empty()) continue;
    usage.options.push_back(
        {option->get_name(), std::string(trim(option->get_option_text())), option->get_description()});
  }
  if (kind == "man") return renderManPage(usage);
  return kind == "bash" ? renderBashCompletion(usage) : renderZshCompletion(usage);
}

}  // namespace

CommandLine::CommandLine(const std::string& name, const std::string& about, const std::string& examples,
                         const std::vector<std::string>& formats)
    : app_(std::make_unique<CLI::App>(about, name)), format_(formats.front()) {
  app_->footer(examples);
  app_->allow_extras();
  app_->set_help_flag("-h,--help", "Print this help");
  app_->set_version_flag("--version", fmt::format("{} {}", name, version()), "Print the version");
  addChoice(*app_, "--format", formats, format_, "How to write the results");
  addChoice(*app_, "--color", {"auto", "always", "never"}, color_, "When to use colour; auto obeys NO_COLOR");
  addChoice(*app_, "--generate", {"man", "bash", "zsh"}, generate_, "");
  app_->get_option("--generate")->group("");
}

CommandLine::~CommandLine() = default;

void CommandLine::arguments(const std::string& name, std::vector<std::string>& target,
                            const std::string& help) {
  // CLI11 splits a value such as "[a,b]" when it may take several, and a path must stay as it is.
  // Told not to, it gives this option only the first, and parse() adds the others.
  arguments_ = &target;
  app_->add_option(name, target, help)->option_text(" ")->allow_extra_args(false)->expected(1, 1 << 24);
}

void CommandLine::flag(const std::string& name, bool& target, const std::string& help) {
  app_->add_flag(name, target, help);
}

void CommandLine::option(const std::string& name, const std::string& value, std::string& target,
                         const std::string& help) {
  const auto read = [name, &target](const std::string& text) {
    if (text.empty()) throw Error("{} was given an empty value", name);
    target = text;
  };
  app_->add_option_function<std::string>(name, read, help)->option_text(value);
}

void CommandLine::option(const std::string& name, const std::string& value, std::optional<double>& target,
                         const std::string& help) {
  app_->add_option_function<std::string>(name, numberReader(name, target), help)->option_text(value);
}

void CommandLine::option(const std::string& name, const std::string& value, std::optional<uint64_t>& target,
                         const std::string& help) {
  app_->add_option_function<std::string>(name, numberReader(name, target), help)->option_text(value);
}

void CommandLine::repeatable(const std::string& name, const std::string& value,
                             std::vector<std::string>& target, const std::string& help, char separator) {
  const auto read = [name, separator, &target](const CLI::results_t& texts) {
    for (const std::string& text : texts) {
      if (text.empty() && separator == '\0') throw Error("{} was given an empty value", name);
      for (const std::string_view part : split(text, separator))
        target.emplace_back(separator == '\0' ? part : trim(part));
    }
    return true;
  };
  app_->add_option(name, CLI::callback_t(read), help)->option_text(value)->take_all();
}

void CommandLine::acceptJobs() {
  option("--jobs", "N", jobs_, "Threads to use (default: one a processor)");
}

void CommandLine::exclusive(const std::string& first, const std::string& second) {
  app_->get_option(first)->excludes(second);
}

bool CommandLine::parse(int argc, const char* const* argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::CallForVersion& answer) {
    writeOutput(fmt::format("{}\n", answer.what()));
    return false;
  } catch (const CLI::CallForHelp&) {
    writeOutput(app_->help());
    return false;
  } catch (const CLI::ParseError& error) {
    throw Error("{}; see {} --help", error.what(), app_->get_name());
  }
  bool optionsEnded = false;
  for (const std::string& extra : app_->remaining()) {
    if (extra == "--" && !std::exchange(optionsEnded, true)) continue;
    if (arguments_ != nullptr && (optionsEnded || extra == "-" || !extra.starts_with('-'))) {
      arguments_->push_back(extra);
      continue;
    }
    std::vector<std::string> names;
    for (const CLI::Option* known : app_->get_options()) names.push_back(known->get_name());
    const std::string guess = didYouMean(extra.substr(0, extra.find('=')),
                                         std::vector<std::string_view>(names.begin(), names.end()));
    throw Error("unknown argument {}; {}", quote(extra),
                guess.empty() ? fmt::format("see {} --help", app_->get_name()) : guess);
  }
  if (jobs_ == 0U) throw Error("--jobs takes a number from 1");
  if (!generate_.empty()) writeOutput(generatedDocument(*app_, generate_));
  return generate_.empty();
}

std::vector<std::string> CommandLine::givenOptions() const {
  std::vector<std::string> names;
  for (const CLI::Option* option : app_->parse_order()) names.push_back(option->get_name());
  return names;
}

size_t CommandLine::jobs() const {
  constexpr uint64_t kMostJobs = 256;
  return std::min(jobs_.value_or(defaultJobs()), kMostJobs);
}

Palette CommandLine::palette(int descriptor) const {
  const bool terminal = ::isatty(descriptor) == 1 && environmentVariable("TERM") != "dumb";
  return Palette(color_ == "always" || (color_ == "auto" && terminal && !environmentVariable("NO_COLOR")));
}

}  // namespace ki
