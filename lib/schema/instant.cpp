#include "schema/instant.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "base/strings.h"

namespace ki {
namespace {

/// Takes `lead` and then exactly `count` digits. It gives -1 for anything else.
int takeDatePart(std::string_view& text, std::string_view lead, size_t count) {
  if (!takePrefix(text, lead)) return -1;
  const std::string_view digits = takeDigits(text);
  if (digits.size() != count) return -1;
  int value = 0;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  return value;
}

}  // namespace

std::optional<int64_t> parseInstant(std::string_view text) {
  const int year = takeDatePart(text, "", 4);
  const int month = takeDatePart(text, "-", 2);
  const int day = takeDatePart(text, "-", 2);
  const int hour = takeDatePart(text, "T", 2);
  const int minute = takeDatePart(text, ":", 2);
  int second = 0;
  int millisecond = 0;
  if (text.starts_with(':')) {
    second = takeDatePart(text, ":", 2);
    if (takePrefix(text, ".")) {
      const std::string_view fraction = takeDigits(text);
      if (fraction.empty()) return {};
      for (size_t i = 0; i < 3; ++i)
        millisecond = millisecond * 10 + (i < fraction.size() ? fraction[i] - '0' : 0);
    }
  }
  if (text != "Z" || std::min({year, month, day, hour, minute, second}) < 0 || hour > 23 || minute > 59 ||
      second > 59)
    return {};
  const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
  if (!date.ok()) return {};
  const int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
  return (((days * 24 + hour) * 60 + minute) * 60 + second) * 1000 + millisecond;
}

std::optional<ToolTime> ToolTime::parse(std::string_view text) {
  constexpr size_t kDateSize = 10;
  if (text.size() <= kDateSize) return {};
  const size_t zoneStart = std::min(text.find_first_of("Z+-", kDateSize), text.size());
  std::string local(text.substr(0, zoneStart));
  if (local[kDateSize] == ' ') local[kDateSize] = 'T';
  std::optional<int64_t> instant = parseInstant(local + "Z");
  const std::string zone = replaceAll(text.substr(zoneStart), ":", "");
  if (instant && !zone.empty() && zone != "Z") {
    std::string_view rest = std::string_view(zone).substr(1);
    const int64_t offset = takeDatePart(rest, "", 4);
    if (zone[0] == 'Z' || offset < 0 || !rest.empty()) return {};
    *instant += (zone[0] == '+' ? -1 : 1) * (offset / 100 * 60 + offset % 100) * 60000;
  }
  if (!instant || *instant < 0) return {};
  return ToolTime{fmt::format("{:.20}{:03}Z", formatInstant(*instant / 1000), *instant % 1000),
                  !zone.empty()};
}

std::string formatInstant(std::time_t seconds) {
  std::tm time{};
  ::gmtime_r(&seconds, &time);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.000Z", time.tm_year + 1900, time.tm_mon + 1,
                     time.tm_mday, time.tm_hour, time.tm_min, time.tm_sec);
}

}  // namespace ki
