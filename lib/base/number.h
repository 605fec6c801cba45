#pragma once

#include <string>
#include <string_view>
#include "base/figure.h"

namespace ki {

/// The largest whole number that every JSON reader keeps exactly: 2^53 - 1.
constexpr double kMaxSafeInteger = 9007199254740991.0;

/// The double nearest to a well-formed decimal number. Underflow gives 0, and overflow infinity.
double parseDecimal(std::string_view text);

/// A finite number in decimal or scientific notation, with nothing else around it.
Figure readNumber(std::string_view text);

bool isSafeInteger(double value);

/// Appends a finite number as ECMAScript prints it, which is its RFC 8785 form.
void appendNumber(std::string& out, double value);
std::string formatNumber(double value);

}  // namespace ki
